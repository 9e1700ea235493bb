// Draws a dent with the game's own OpenGL material, from a vertex buffer that never changes.

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <array>
#include <cstdio>

#include "crumple/opengl.h"

namespace {

namespace gl = crumple::opengl;

// The mesh is the car's side, a grid of 90 by 24 squares, seen square on.
constexpr std::string_view vertex_main = R"(
uniform sampler2DArray atlas;
uniform vec4 slot_constants[3];
out vec3 rest;
out CrumpleDent dent;
void main() {
  int strip = gl_InstanceID + gl_VertexID % 2;
  rest = vec3(0.9, 0.2 + 0.05 * float(strip), 0.05 * float(gl_VertexID / 2 - 45));
  CrumpleSlot slot = crumple_slot(slot_constants);
  dent = crumple_dent(atlas, slot, rest);
  vec3 position = crumple_position(atlas, slot, rest);
  gl_Position = vec4(position.z / 2.4, (0.8 - position.y) / 0.8, 0.0, 1.0);
})";

constexpr std::string_view fragment_main = R"(
in vec3 rest;
in CrumpleDent dent;
out vec4 colour;
void main() {
  CrumpleSurface surface = crumple_surface(dent, rest, vec3(1, 0, 0), 1.0);
  float light = 0.2 + 0.8 * max(dot(surface.normal, normalize(vec3(1, 0.6, 0.6))), 0.0);
  colour = vec4(vec3(0.9, 0.2, 0.1) * light * surface.occlusion, 1.0);
})";

constexpr int width = 720;
constexpr int height = 240;

void add_stage(GLuint program, GLenum stage, std::string_view include, std::string_view own) {
  const std::string text =
      std::string("#version 330 core\n").append(gl::common_source()).append(include).append(own);
  const char* start = text.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &start, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

/// The game has a window. This has none.
bool start_opengl() {
  EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  eglBindAPI(EGL_OPENGL_API);
  const std::array version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  EGLContext context = eglCreateContext(display, nullptr, nullptr, version.data());
  if (eglMakeCurrent(display, nullptr, nullptr, context) == EGL_FALSE) return false;
  GLuint name = 0;
  glGenVertexArrays(1, &name);
  glBindVertexArray(name);
  glGenFramebuffers(1, &name);
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  glGenRenderbuffers(1, &name);
  glBindRenderbuffer(GL_RENDERBUFFER, name);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGB8, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name);
  glViewport(0, 0, width, height);
  return true;
}

}  // namespace

int main() {
  if (!start_opengl()) return 1;
  const GLuint program = glCreateProgram();
  add_stage(program, GL_VERTEX_SHADER, gl::vertex_source(), vertex_main);
  add_stage(program, GL_FRAGMENT_SHADER, gl::fragment_source(), fragment_main);
  glLinkProgram(program);
  glUseProgram(program);

  const crumple::Box box{{-0.9F, 0.2F, -2.25F}, {0.9F, 1.4F, 2.25F}};
  crumple::Body body(
      crumple::BodyDefinition::create({.collision = {crumple::CollisionShape::box(box)}}).value());
  crumple::Atlas atlas = crumple::Atlas::create().value();
  const gl::AtlasTexture texture(atlas);

  const auto draw_frame = [&] {
    // A `World` makes these two calls for all its bodies, in `update_atlas`.
    atlas.begin_frame();
    if (!atlas.update(1, body)) std::puts("the atlas is full");
    texture.upload(atlas);
    gl::set_slot(glGetUniformLocation(program, "slot_constants"), atlas.constants(1));
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * 91, 24);
    std::vector<char> pixels(std::size_t{3} * width * height);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
  };
  const std::vector<char> whole = draw_frame();
  if (!body.hit({{0.9F, 0.7F, 0.3F}, {-1, 0, 0}, 12, {}, crumple::ContactFace::pole(0.2F)}))
    return 1;
  const std::vector<char> dented = draw_frame();

  std::FILE* file = std::fopen("dent.ppm", "wb");
  if (file == nullptr) return 1;
  std::fprintf(file, "P6 %d %d 255\n", width, height);
  std::fwrite(dented.data(), 1, dented.size(), file);
  return std::fclose(file) == 0 && dented != whole ? 0 : 1;
}
