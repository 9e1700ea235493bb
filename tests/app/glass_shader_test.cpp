// Draws the crack masks over a flat pane, on a real OpenGL driver.

#include <gtest/gtest.h>

#include <glm/gtc/constants.hpp>

#include "crumple/opengl.h"
#include "render/canvas.h"
#include "render/context.h"

namespace crumple::testing {
namespace {

class GlassShader : public ::testing::Test {
 protected:
  enum Mask : std::size_t { line, crushed, tilt };
  static constexpr float pane_side = 3.0F;
  static constexpr Vec3 hit{0.2F, -0.1F, 0};

  /// The pane is square, about the origin, at Z = 0.
  authoring::Pixels draw(float seed, int side = 750, Vec3 origin = hit, float facing = 1) const {
    const app::Canvas canvas(side, side, 0);
    canvas.bind();
    glViewport(0, 0, side, side);
    program.use();
    program.set("origin", origin);
    program.set("normal", Vec3(0, 0, facing));
    program.set("seed", seed);
    glBindVertexArray(no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return canvas.pixels();
  }

  static float mask_at(const authoring::Pixels& pixels, Mask mask, float radius, float angle) {
    const glm::vec2 point = glm::vec2(hit) + radius * glm::vec2(std::cos(angle), std::sin(angle));
    const glm::ivec2 at((glm::vec2(point.x, -point.y) / pane_side + 0.5F) *
                        static_cast<float>(pixels.width));
    return pixels.rgba[4 * static_cast<std::size_t>(at.x + at.y * pixels.width) + mask] / 255.0F;
  }

  /// The mean of `value(angle)` around a circle.
  static float around(const auto& value) {
    constexpr int steps = 1500;
    float sum = 0.0F;
    for (int step = 0; step < steps; ++step)
      sum += value(glm::two_pi<float>() * static_cast<float>(step) / steps);
    return sum / steps;
  }

  static float cover_at(const authoring::Pixels& pixels, Mask mask, float radius) {
    return around([&](float angle) { return mask_at(pixels, mask, radius, angle); });
  }

  app::HeadlessContext context;
  app::Program program{{R"(
    out vec3 rest;
    void main() {
      gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
      rest = 1.5 * gl_Position.xyz;
    })"},
                       {opengl::common_source(), opengl::coat_source(), opengl::glass_source(), R"(
    uniform vec3 origin, normal;
    uniform float seed;
    in vec3 rest;
    out vec4 pixel;
    void main() {
      CrumpleCracks cracks = crumple_cracks(rest, normal, origin, seed, crumple_footprint(rest));
      pixel = vec4(cracks.line, cracks.crushed, 10.0 * length(cracks.slope), 1.0);
    })"}};
  app::GlName no_vertices = app::GlName::vertex_array();
};

TEST_F(GlassShader, CracksRunOutFromThePointHitAndEndWithinReach) {
  for (const float seed : {0.0F, 17.0F, 65535.0F}) {
    const authoring::Pixels masks = draw(seed);
    constexpr float step = 0.012F;
    float outwards = 0.0F;
    float sideways = 0.0F;
    for (const float radius : {0.3F, 0.4F, 0.5F, 0.6F}) {
      const auto goes_on = [&](float further, float turned) {
        return around([&](float angle) {
          return mask_at(masks, line, radius, angle) *
                 mask_at(masks, line, radius + further, angle + turned);
        });
      };
      outwards += goes_on(step, 0);
      sideways += goes_on(0, step / radius);
    }
    EXPECT_GT(outwards, 3 * sideways) << seed;
    EXPECT_GT(cover_at(masks, line, 0.1F), 2 * cover_at(masks, line, 0.5F));
    EXPECT_GT(cover_at(masks, line, 0.5F), 0.004F);
    EXPECT_GT(cover_at(masks, crushed, 0.005F), 0.7F);
    EXPECT_EQ(cover_at(masks, crushed, 0.25F), 0.0F);
    EXPECT_GT(cover_at(masks, tilt, 0.1F), 0.2F);
    for (const Mask mask : {line, crushed, tilt}) EXPECT_EQ(cover_at(masks, mask, 1.12F), 0.0F);
  }
}

TEST_F(GlassShader, TheSeedChoosesThePatternAndBothFacesShareIt) {
  EXPECT_TRUE(draw(3, 200).rgba != draw(4, 200).rgba);
  EXPECT_TRUE(draw(3, 200).rgba == draw(3, 200, hit, -1).rgba);
}

TEST_F(GlassShader, APaneBehindTheOneThatWasHitStaysWhole) {
  const authoring::Pixels masks = draw(3, 200, hit + Vec3(0, 0, 0.6F));
  for (const float radius : {0.01F, 0.2F, 0.6F}) EXPECT_EQ(cover_at(masks, line, radius), 0.0F);
}

TEST_F(GlassShader, CracksDoNotFadeAwayWhenAPixelIsWiderThanThey) {
  EXPECT_GT(cover_at(draw(3, 300), line, 0.3F), cover_at(draw(3, 1500), line, 0.3F));
}

}  // namespace
}  // namespace crumple::testing
