// Small pictures of instances, foliage and cracks, on a real OpenGL driver.

#include "render/renderer.h"

#include <glm/gtc/matrix_transform.hpp>

#include "crumple/content.h"
#include "crumple/opengl.h"
#include "render/context.h"
#include "support/bodies.h"

namespace crumple::testing {
namespace {

class Rendering : public ::testing::Test {
 protected:
  static authoring::Model tree(std::string_view name) {
    return content::tree_model(name, true).value_or(authoring::Model{});
  }

  static glm::mat4 standing_at(Vec3 place, float yaw = 0, float scale = 1) {
    return glm::scale(glm::rotate(glm::translate(glm::mat4(1.0F), place), yaw, {0, 1, 0}),
                      Vec3(scale));
  }

  /// Every mesh of `model` as `look` says.
  static void add(std::vector<app::Draw>& draws, const app::GpuModel& model, app::Draw look) {
    look.model = &model;
    for (look.mesh = 0; look.mesh < model.mesh_count(); ++look.mesh) draws.push_back(look);
  }

  /// With the ground.
  authoring::Pixels picture(std::vector<app::Draw> draws, GLuint atlas = 0) {
    draws.push_back({.model = &ground, .ground_layer = 0});
    return renderer.photograph(draws, atlas, view, 200, 200);
  }

  static int pixels_unlike(const authoring::Pixels& one, const authoring::Pixels& other) {
    int count = 0;
    for (std::size_t green = 1; green < one.rgba.size(); green += 4)
      count += std::abs(one.rgba[green] - other.rgba[green]) > 8 ? 1 : 0;
    return count;
  }

  app::HeadlessContext context;
  app::Renderer renderer{app::Quality::low};
  app::GpuModel ground{content::ground_model()};
  app::View view{.eye = {0, 6, 24}, .target = {0, 4, 0}, .sun = {0.6F, 0.8F, 0}, .reach = 20};
};

TEST_F(Rendering, InstancesLookLikeSeparateDraws) {
  const app::GpuModel birch(tree("birch"));
  // The third is out of sight but for its shadow, and the last is behind the camera.
  const std::vector<app::Instance> instances{{standing_at({-3, 0, 0})},
                                             {standing_at({2, 0, 4}, 2, 0.6F)},
                                             {standing_at({11, 0, -3}, 1)},
                                             {standing_at({0, 0, 90})}};
  std::vector<app::Draw> together;
  add(together, birch, {.to_world = standing_at({0, 50, 0}), .instances = instances});
  std::vector<app::Draw> apart;
  for (const app::Instance& instance : instances)
    add(apart, birch, {.to_world = instance.to_world});
  EXPECT_LT(pixels_unlike(picture(together), picture(apart)), 20);
  EXPECT_GT(pixels_unlike(picture(together), picture({})), 4000);
}

TEST_F(Rendering, AnInstanceThatBendsIntoThePictureIsDrawn) {
  const app::GpuModel post(tree("lamp_post"));
  std::array instance{app::Instance{standing_at({-9, 0, 0}), Vec3(0.0F), 0.1F, 0.35F}};
  std::vector<app::Draw> draws;
  add(draws, post, {.casts_shadow = false, .instances = instance});
  EXPECT_EQ(pixels_unlike(picture(draws), picture({})), 0);
  instance[0].bend = {1.2F, 0, 0};
  EXPECT_GT(pixels_unlike(picture(draws), picture({})), 30);
}

TEST_F(Rendering, TheSunShinesThroughTheGapsBetweenLeaves) {
  authoring::Model model = tree("birch");
  const app::GpuModel leafy(model);
  for (authoring::Material& material : model.materials) material.alpha_cutoff = -1.0F;
  const app::GpuModel solid(model);
  view = {.eye = {-5, 12, 0}, .target = {-5, 0, 0}, .up = {0, 0, 1}, .sun = {0.8F, 0.6F, 0}};
  const auto shadow_of = [&](const app::GpuModel& birch) {
    std::vector<app::Draw> draws;
    add(draws, birch, {.to_world = standing_at({3, 0, 0})});
    return pixels_unlike(picture(draws), picture({}));
  };
  EXPECT_GT(shadow_of(leafy), 4000);
  EXPECT_LT(shadow_of(leafy), shadow_of(solid) * 85 / 100);
}

TEST_F(Rendering, CracksShowOnClearOpaqueAndDamagedGlass) {
  Body body(box_definition());
  must(body.hit(wall_hit(5)));
  must(body.fill(dirt_channels[0], 0.2F));
  Atlas atlas = must(Atlas::create());
  const opengl::AtlasTexture texture(atlas);
  atlas.begin_frame();
  must(atlas.update(1, body));
  texture.upload(atlas);

  authoring::Model model = content::prop_model("window").value_or(authoring::Model{});
  const app::GpuModel clear(model);
  model.materials.at(0).alpha = authoring::Material::Alpha::opaque;
  const app::GpuModel opaque(model);
  view = {.eye = {0, 1.5F, 3}, .target = {0, 1, 0}, .sun = {0, 0.8F, 0.6F}};
  for (app::Draw pane : {app::Draw{.model = &clear}, app::Draw{.model = &opaque},
                         app::Draw{.model = &clear, .slot = atlas.constants(1)}}) {
    const authoring::Pixels whole = picture({pane}, texture.name());
    pane.crack = Vec3(0, 1, 0);
    EXPECT_GT(pixels_unlike(picture({pane}, texture.name()), whole), 600);
    pane.crack = Vec3(0, 4, 0);
    EXPECT_EQ(pixels_unlike(picture({pane}, texture.name()), whole), 0);
  }
}

TEST(TreeModels, KeepToTheirHeightsAndBudgetsWithNoLeafInACarsWay) {
  for (const auto& [name, height] :
       {std::pair{"birch", 9.0F}, {"oak", 12.0F}, {"lamp_post", 7.0F}}) {
    for (const bool coarse : {false, true}) {
      const authoring::Model model = content::tree_model(name, coarse).value_or(authoring::Model{});
      EXPECT_NEAR(model.bounds().max.y, height, 0.6F) << name;
      EXPECT_LE(model.triangle_count(), coarse ? 300U : 4200U) << name;
      for (const authoring::Mesh& mesh : model.meshes) {
        EXPECT_TRUE(std::ranges::all_of(mesh.normals, is_finite)) << name;
        EXPECT_TRUE(mesh.name() != "leaves" || mesh.bounds().min.y >= 2.2F) << name;
      }
    }
  }
  EXPECT_FALSE(content::tree_model("baobab"));
}

}  // namespace
}  // namespace crumple::testing
