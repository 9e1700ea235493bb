// Runs the shader includes on a real OpenGL driver.

#include "crumple/opengl.h"
#include "render/context.h"
#include "render/gl_objects.h"
#include "support/bodies.h"

namespace crumple::testing {
namespace {

struct Captured {
  Vec3 position;
  Vec3 normal;
  Vec3 previous;
  Vec3 tangent;
};

std::vector<Captured> run_vertex_stage(const opengl::AtlasTexture& texture,
                                       const SlotConstants& slot,
                                       const std::vector<Vertex>& vertices) {
  const app::Program program({opengl::common_source(), opengl::vertex_source(), R"(
    layout(location = 0) in vec3 rest;
    layout(location = 1) in vec3 authored;
    uniform sampler2DArray atlas;
    uniform vec4 constants[3];
    out vec3 position, normal, previous, tangent;
    void main() {
      CrumpleSlot slot = crumple_slot(constants);
      CrumpleDent dent = crumple_dent(atlas, slot, rest);
      position = crumple_position(atlas, slot, rest);
      previous = crumple_previous_position(atlas, slot, rest);
      normal = crumple_normal(dent, rest, authored);
      tangent = crumple_tangent(dent, authored.yzx, normal);
    })"},
                             {"void main() {}"}, {"position", "normal", "previous", "tangent"});
  program.use();
  program.bind("atlas", 0, GL_TEXTURE_2D_ARRAY, texture.name());
  opengl::set_slot(program.location("constants"), slot);

  const app::GlName framebuffer = app::GlName::framebuffer();
  const app::GlName pixel = app::GlName::renderbuffer();
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glBindRenderbuffer(GL_RENDERBUFFER, pixel);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixel);

  const app::GlName array = app::GlName::vertex_array();
  const std::array inputs{app::GlName::buffer(), app::GlName::buffer()};
  glBindVertexArray(array);
  for (GLuint location = 0; location < 2; ++location) {
    std::vector<Vec3> values(vertices.size());
    std::ranges::transform(vertices, values.begin(),
                           location == 0 ? &Vertex::position : &Vertex::normal);
    glBindBuffer(GL_ARRAY_BUFFER, inputs[location]);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(values.size() * sizeof(Vec3)),
                 values.data(), GL_STATIC_DRAW);
    glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(location);
  }
  std::vector<Captured> results(vertices.size());
  const auto bytes = static_cast<GLsizeiptr>(results.size() * sizeof(Captured));
  const app::GlName output = app::GlName::buffer();
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, output);
  glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STATIC_READ);
  glEnable(GL_RASTERIZER_DISCARD);
  glBeginTransformFeedback(GL_POINTS);
  glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(vertices.size()));
  glEndTransformFeedback();
  glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, results.data());
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  return results;
}

TEST(Gpu, AgreesWithTheCpuWithinAMillimetreAndKeepsLastFramesPositions) {
  const app::HeadlessContext context;
  Atlas atlas = must(Atlas::create());
  const opengl::AtlasTexture texture(atlas);
  std::vector<Body> bodies;
  for (unsigned seed = 0; seed < 4; ++seed) {
    Profile profile = deep_profile();
    if (seed == 3) profile.resolution = {20, 4, 12};
    batter(bodies.emplace_back(box_definition(profile)), 12, seed);
  }
  const auto draw_frame = [&] {
    atlas.begin_frame();
    for (std::size_t key = 0; key < bodies.size(); ++key) must(atlas.update(key, bodies[key]));
    texture.upload(atlas);
  };
  std::vector<Vertex> rest = box_vertices(40);
  rest.push_back({{1.5F, 3, -4}, {0, 1, 0}});  // Beyond the lattice.

  draw_frame();
  for (std::size_t key = 0; key < bodies.size(); ++key) {
    const std::vector<Vertex> cpu = deformed(bodies[key], rest);
    const std::vector<Captured> gpu = run_vertex_stage(texture, atlas.constants(key), rest);
    std::size_t alike = 0;
    for (std::size_t i = 0; i < rest.size(); ++i) {
      ASSERT_LT(glm::distance(gpu[i].position, cpu[i].position), 0.001F);
      ASSERT_NEAR(glm::dot(gpu[i].normal, gpu[i].tangent), 0, 0.01F);
      alike += glm::distance(gpu[i].normal, cpu[i].normal) < 0.03F ? 1 : 0;
    }
    // A vertex right on a fold's ridge may take either side.
    EXPECT_GT(alike, rest.size() * 99 / 100);
  }

  const Vec3 before = bodies[0].displacement_at(nose);
  must(bodies[0].repair({.share = 0.5F}));
  for (const float share : {0.5F, 0.0F}) {
    draw_frame();
    const Captured vertex = run_vertex_stage(texture, atlas.constants(0), {{nose, {0, 0, 1}}})[0];
    EXPECT_LT(glm::distance(vertex.previous - vertex.position, before * share), 0.001F);
  }
  EXPECT_GT(glm::length(before), 0.01F);
  EXPECT_EQ(run_vertex_stage(texture, atlas.constants(99), {{nose, {0, 0, 1}}})[0].position, nose);
}

TEST(Gpu, ANewTextureHasTheDentsOfItsFirstFrame) {
  const app::HeadlessContext context;
  Body body(box_definition());
  must(body.hit(wall_hit(9)));
  ASSERT_GT(depth_at(body, nose), 0.05F);
  Atlas atlas = must(Atlas::create());
  must(atlas.update(1, body));
  const opengl::AtlasTexture texture(atlas);
  const Captured vertex = run_vertex_stage(texture, atlas.constants(1), {{nose, {0, 0, 1}}})[0];
  EXPECT_LT(glm::distance(vertex.position, deformed(body, {{nose, {0, 0, 1}}})[0].position),
            0.001F);
}

}  // namespace
}  // namespace crumple::testing
