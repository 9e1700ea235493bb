#include "render/renderer.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>
#include <utility>

#include "crumple/opengl.h"
#include "failure.h"
#include "render/sky.h"

namespace crumple::app {
namespace {

constexpr std::string_view surface_vertex =
#include "surface.vert.inc"
    ;
constexpr std::string_view surface_fragment =
#include "surface.frag.inc"
    ;
constexpr std::string_view lighting =
#include "lighting.glsl.inc"
    ;
constexpr std::string_view backdrop_vertex =
#include "backdrop.vert.inc"
    ;
constexpr std::string_view backdrop_fragment =
#include "backdrop.frag.inc"
    ;

void draw_mesh(const Draw& draw, const Program& program) {
  program.set("to_world", draw.to_world);
  opengl::set_slot(program.location("slot_constants"), draw.slot);
  draw.model->draw(draw.mesh);
}

GlName attach_renderbuffer(GLenum attachment, GLenum format, int samples, int width, int height) {
  GlName buffer = GlName::renderbuffer();
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  return buffer;
}

std::vector<Draw> far_to_near(std::span<const Draw> draws, Vec3 eye) {
  std::vector<Draw> ordered(draws.begin(), draws.end());
  std::ranges::stable_sort(ordered, std::greater(), [&](const Draw& draw) {
    return glm::distance(Vec3(draw.to_world * glm::vec4(draw.model->centre(draw.mesh), 1)), eye);
  });
  return ordered;
}

}  // namespace

Renderer::ShadowMap::ShadowMap(int texels) : side(texels) {
  glBindTexture(GL_TEXTURE_2D, depths);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
               nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths, 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Renderer::Renderer()
    : depth_({opengl::common_source(), opengl::vertex_source(), surface_vertex},
             {"void main() {}"}),
      backdrop_({backdrop_vertex}, {lighting, backdrop_fragment}),
      sky_(make_sky()) {}

const Program& Renderer::program_for(const Draw& draw) {
  const std::string definitions = fmt::format(
      "#define DENTED {:d}\n#define CUT_OUT {:d}\n#define MAPS {}\n", draw.slot.active != 0.0F,
      draw.model->is_cut_out(draw.mesh), static_cast<int>(draw.model->maps_of(draw.mesh)));
  return surfaces_
      .try_emplace(
          definitions,
          Program::Sources{opengl::common_source(), opengl::vertex_source(), surface_vertex},
          Program::Sources{definitions, opengl::common_source(), opengl::fragment_source(),
                           lighting, surface_fragment})
      .first->second;
}

void Renderer::draw_depths(std::span<const Draw> draws, GLuint atlas, const glm::mat4& to_clip,
                           bool for_shadow) const {
  glClear(GL_DEPTH_BUFFER_BIT);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  depth_.use();
  depth_.set("to_clip", to_clip);
  depth_.bind("atlas", 0, GL_TEXTURE_2D_ARRAY, atlas);
  for (const Draw& draw : draws) {
    const bool blocks = for_shadow ? draw.casts_shadow : !draw.model->is_cut_out(draw.mesh);
    if (blocks && !draw.model->is_see_through(draw.mesh)) draw_mesh(draw, depth_);
  }
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

glm::mat4 Renderer::fill(const ShadowMap& map, std::span<const Draw> draws, GLuint atlas,
                         const View& view, Vec3 light) const {
  const float reach = view.reach;
  const glm::mat4 to_clip = glm::ortho(-reach, reach, -reach, reach, -3.0F * reach, 3.0F * reach) *
                            glm::lookAt(view.target, view.target - light, any_across(light));
  glBindFramebuffer(GL_FRAMEBUFFER, map.framebuffer);
  glViewport(0, 0, map.side, map.side);
  draw_depths(draws, atlas, to_clip, true);
  return glm::scale(glm::translate(glm::mat4(1.0F), Vec3(0.5F)), Vec3(0.5F)) * to_clip;
}

void Renderer::draw(std::span<const Draw> draws, GLuint atlas, const View& view, int width,
                    int height) {
  GLint target = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  const glm::mat4 to_sun = fill(sun_shadow_, draws, atlas, view, view.sun);
  const glm::mat4 to_sky = fill(sky_shadow_, draws, atlas, view, {0, 1, 0});

  glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(target));
  glViewport(0, 0, width, height);
  const float near_plane = 0.1F * glm::distance(view.eye, view.target);
  const glm::mat4 to_clip =
      glm::perspective(view.field, static_cast<float>(width) / static_cast<float>(height),
                       near_plane, 1000.0F) *
      glm::lookAt(view.eye, view.target, view.up);
  // A car is mostly hidden behind itself, and its depths first save shading all that.
  draw_depths(draws, atlas, to_clip, false);
  backdrop_.use();
  backdrop_.set("from_clip", glm::inverse(to_clip));
  backdrop_.set("eye", view.eye);
  backdrop_.bind("sky", 1, GL_TEXTURE_CUBE_MAP, sky_);
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);

  const Program* in_use = nullptr;
  const auto use = [&](const Program& program) {
    if (std::exchange(in_use, &program) == &program) return;
    program.use();
    program.set("to_clip", to_clip);
    program.set("eye", view.eye);
    program.set("sun", view.sun);
    program.set("reach", view.reach);
    program.set("to_sun_shadow", to_sun);
    program.set("to_sky_shadow", to_sky);
    program.bind("atlas", 0, GL_TEXTURE_2D_ARRAY, atlas);
    program.bind("sky", 1, GL_TEXTURE_CUBE_MAP, sky_);
    program.bind("sun_shadow", 2, GL_TEXTURE_2D, sun_shadow_.depths);
    program.bind("sky_shadow", 3, GL_TEXTURE_2D, sky_shadow_.depths);
  };
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  const std::vector<Draw> ordered = far_to_near(draws, view.eye);
  const auto draw_all = [&](bool see_through) {
    for (const Draw& draw : ordered) {
      if (draw.model->is_see_through(draw.mesh) != see_through) continue;
      const Program& program = program_for(draw);
      use(program);
      draw.model->set_material(draw.mesh, program, 4);
      program.set("wrinkles", draw.wrinkles ? 1.0F : 0.0F);
      draw_mesh(draw, program);
    }
  };
  draw_all(false);

  // One mesh may hold all the windows, and the far ones are those seen from inside.
  glEnable(GL_BLEND);
  glEnable(GL_CULL_FACE);
  glDepthMask(GL_FALSE);
  for (const GLenum culled : {GLenum{GL_FRONT}, GLenum{GL_BACK}}) {
    glCullFace(culled);
    draw_all(true);
  }
  glDisable(GL_CULL_FACE);
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
}

authoring::Pixels Renderer::photograph(std::span<const Draw> draws, GLuint atlas, const View& view,
                                       int width, int height) {
  const GlName resolved = GlName::framebuffer();
  glBindFramebuffer(GL_FRAMEBUFFER, resolved);
  const GlName resolved_colours =
      attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0, width, height);
  const GlName sampled = GlName::framebuffer();
  glBindFramebuffer(GL_FRAMEBUFFER, sampled);
  const GlName colours = attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, 4, width, height);
  const GlName depths =
      attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 4, width, height);
  draw(draws, atlas, view, width, height);

  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, resolved);
  const std::size_t row = 4 * static_cast<std::size_t>(width);
  std::vector<std::uint8_t> upwards(row * static_cast<std::size_t>(height));
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upwards.data());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  if (const GLenum error = glGetError(); error != GL_NO_ERROR)
    throw RunFailed("OpenGL failed with error " + std::to_string(error));

  authoring::Pixels pixels{width, height, {}};
  for (std::size_t end = upwards.size(); end > 0; end -= row) {
    pixels.rgba.insert(pixels.rgba.end(), upwards.data() + end - row, upwards.data() + end);
  }
  return pixels;
}

}  // namespace crumple::app
