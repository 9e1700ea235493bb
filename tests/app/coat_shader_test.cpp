// Draws the paint and dirt masks over the left side of a body, on a real OpenGL driver.

#include <fmt/core.h>

#include "crumple/opengl.h"
#include "render/canvas.h"
#include "render/context.h"
#include "support/bodies.h"

namespace crumple::testing {
namespace {

class CoatShader : public ::testing::Test {
 protected:
  /// `masks` is a GLSL vec3, drawn over 1 m by 1 m, with Z across and Y up.
  authoring::Pixels draw(const Body& body, const std::string& masks, int side = 400) {
    atlas.begin_frame();
    must(atlas.update(1, body));
    texture.upload(atlas);
    const std::string fragment = R"(
      uniform sampler2DArray atlas;
      uniform vec4 constants[3];
      in vec3 rest;
      out vec4 pixel;
      void main() {
        CrumpleCoat coat = crumple_coat(atlas, crumple_slot(constants), rest);
        CrumpleWear wear = crumple_wear(coat, rest, vec3(1, 0, 0), 0.0, crumple_footprint(rest));
        CrumpleDirt dirt = crumple_dirt(coat, rest, vec3(1, 0, 0), crumple_footprint(rest));
        pixel = vec4()" + masks + ", 1.0); }";
    const app::Program program({R"(
      out vec3 rest;
      void main() {
        gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
        rest = vec3(0.9, 0.8 + 0.5 * gl_Position.y, 0.5 * gl_Position.x);
      })"},
                               {opengl::common_source(), opengl::coat_source(), fragment});
    const app::Canvas canvas(side, side, 0);
    canvas.bind();
    glViewport(0, 0, side, side);
    program.use();
    program.bind("atlas", 0, GL_TEXTURE_2D_ARRAY, texture.name());
    opengl::set_slot(program.location("constants"), atlas.constants(1));
    glBindVertexArray(no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return canvas.pixels();
  }

  static float mean_of(const authoring::Pixels& pixels, std::size_t part) {
    double sum = 0;
    for (std::size_t at = part; at < pixels.rgba.size(); at += 4) sum += pixels.rgba[at];
    return static_cast<float>(4 * sum / 255 / static_cast<double>(pixels.rgba.size()));
  }

  /// How much the first mask changes over a few pixels to the right and up.
  static double change_along(const authoring::Pixels& pixels, int right, int up) {
    const auto at = [&](int x, int y) {
      return pixels.rgba[4 * static_cast<std::size_t>(x + y * pixels.width)];
    };
    double sum = 0;
    for (int y = 4; y < pixels.height - 4; ++y) {
      for (int x = 4; x < pixels.width - 4; ++x) sum += std::abs(at(x + right, y - up) - at(x, y));
    }
    return sum;
  }

  static Body scraped(Vec3 way) {
    Body body(box_definition());
    must(body.scrape({{0.9F, 0.8F, 0}, way * 10.0F, 2.0F, {0.3F, 0.6F, 1}}));
    return body;
  }

  app::HeadlessContext context;
  Atlas atlas = must(Atlas::create());
  opengl::AtlasTexture texture{atlas};
  app::GlName no_vertices = app::GlName::vertex_array();
};

TEST_F(CoatShader, ScratchesAreLinesAlongTheSlide) {
  for (const auto& [right, up] : {std::pair{2, 0}, {0, 2}, {2, 2}, {2, -2}}) {
    const authoring::Pixels lines = draw(scraped(Vec3(0, up, right)), "wear.scratch, 0, 0");
    EXPECT_GT(change_along(lines, -up, right), 5 * change_along(lines, right, up)) << right << up;
  }
}

TEST_F(CoatShader, ChipsCoverAboutTheWearNearAndFar) {
  const Body body = scraped({0, 0, 1});
  const std::string masks = "wear.primer, wear.metal, wear.scratch";
  const authoring::Pixels near = draw(body, masks);
  const authoring::Pixels far = draw(body, masks, 25);
  EXPECT_NEAR(mean_of(near, 0), 0.2F, 0.06F);
  EXPECT_NEAR(mean_of(near, 1), 0.1F, 0.04F);
  for (std::size_t part = 0; part < 3; ++part)
    EXPECT_NEAR(mean_of(far, part), mean_of(near, part), 0.03F) << part;
}

TEST_F(CoatShader, OnlyDentsDeeperThanThreeCentimetresCrackThePaint) {
  for (const auto& [speed, cracks] : {std::pair{1.3F, false}, {7.0F, true}}) {
    Body body(box_definition({.abrasion_start = 5}));
    must(body.hit(wall_hit(speed, {0.9F, 0.8F, 0}, {-1, 0, 0})));
    const authoring::Pixels masks = draw(body, "wear.crack, wear.primer, 0");
    EXPECT_EQ(mean_of(masks, 0) > 0.001F, cracks);
    EXPECT_EQ(mean_of(masks, 1), 0.0F);
  }
}

TEST_F(CoatShader, EachChannelCoversMoreAsItFillsAndShowsInNoOtherMask) {
  for (std::size_t index = 0; index < dirt_channels.size(); ++index) {
    Body body(box_definition({.dents = false}));
    const std::string mask = "dirt." + std::string(dirt_channel_names[index]);
    const std::string it_and_the_rest =
        fmt::format("{0}, dirt.dust + dirt.mud + dirt.snow + dirt.wet - {0}, 0", mask);
    float before = 0.02F;
    for (const float amount : {0.1F, 0.4F, 1.0F}) {
      must(body.fill(dirt_channels[index], amount));
      const authoring::Pixels masks = draw(body, it_and_the_rest, 200);
      EXPECT_GT(mean_of(masks, 0), std::exchange(before, mean_of(masks, 0))) << mask << amount;
      EXPECT_EQ(mean_of(masks, 1), 0.0F) << mask;
    }
    EXPECT_GT(before, 0.9F) << mask;
  }
}

TEST_F(CoatShader, TheAtlasHoldsTheDirtWhereTheBodyHasIt) {
  Body body(box_definition());
  must(body.hit(wall_hit(5)));
  draw(body, "0, 0, 0", 4);
  draw(body, "0, 0, 0", 4);
  must(body.soil(std::array{Spray{{0.8F, 0, 0.6F}, 0.3F, false, {.mud = 0.8F}}}));
  const authoring::Pixels amounts = draw(body, "coat.dirt.y, 0, 0", 10);
  ASSERT_EQ(atlas.uploads().size(), 1U);
  EXPECT_EQ(atlas.uploads()[0].layer_count, 1);
  for (std::size_t pixel = 0; pixel < 100; ++pixel) {
    const std::size_t row = pixel / 10;
    const Vec3 point{0.9F, 1.25F - 0.1F * static_cast<float>(row),
                     0.1F * static_cast<float>(pixel % 10) - 0.45F};
    EXPECT_NEAR(amounts.rgba[4 * pixel] / 255.0, body.dirt_at(point).mud, 0.01);
  }
  EXPECT_GT(mean_of(amounts, 0), 0.1F);
}

}  // namespace
}  // namespace crumple::testing
