#include <glm/gtc/constants.hpp>

#include "scenery/textures.h"
#include "trees/limbs.h"

namespace crumple::content {
namespace {

constexpr float column_top = 6.2F;
constexpr float arm_radius = 0.7F;
constexpr float arm_rise = 8.0F;  ///< Degrees.

/// The column and the arm are one tube.
Limb column_rings(bool coarse) {
  Limb rings;
  const auto add_upright = [&](float height) {
    rings.push_back(
        {{0, height, 0},
         glm::mix(0.08F, 0.04F, height / column_top),
         glm::mix(Vec3(0.62F, 0.58F, 0.52F), Vec3(1.0F), glm::smoothstep(0.0F, 0.7F, height))});
  };
  for (int ring = 0; ring <= 12; ring += coarse ? 2 : 1)
    add_upright(0.05F * static_cast<float>(ring));
  for (int ring = 1; ring < 9; ring += coarse ? 4 : 1)
    add_upright(0.6F + 0.62F * static_cast<float>(ring));
  const int steps = coarse ? 3 : 8;
  for (int step = 0; step <= steps; ++step) {
    const float share = static_cast<float>(step) / static_cast<float>(steps);
    const float angle = glm::radians(90.0F - arm_rise) * share;
    rings.push_back(
        {{0, column_top + arm_radius * std::sin(angle), arm_radius * (1.0F - std::cos(angle))},
         glm::mix(0.04F, 0.031F, share)});
  }
  rings.push_back({rings.back().centre + turn(-arm_rise, {1, 0, 0}) * Vec3(0, 0, 0.55F), 0.029F});
  return rings;
}

/// The plate, its bolts, and the door to the fuses.
Mesh fittings(bool coarse) {
  Mesh mesh{{"fittings"}};
  append(mesh, block({0, 0.011F, 0}, {0.28F, 0.022F, 0.28F}, coarse ? 0.0F : 0.006F));
  if (!coarse) {
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {-1, 1}, {1, -1}, {1, 1}}) {
      const Vec3 at = Vec3(corner.x, 0.3F, corner.y) * 0.103F;
      append(mesh, placed(cylinder(0.02F, 0.02F, 6), at, turn(90, {0, 0, 1})));
      append(mesh, placed(cylinder(0.055F, 0.009F, 6), at, turn(90, {0, 0, 1})));
    }
    append(mesh, block({0, 0.95F, 0.06F}, {0.075F, 0.36F, 0.036F}, 0.008F));
  }
  project_texture(mesh, 0.5F);
  return mesh;
}

/// A shell along Z, flattened and tapering to the back.
Mesh lamp_shell(Vec3 size, bool coarse) {
  const std::vector<glm::vec2> fine{{0, 0},        {0, 0.22F},    {0.12F, 0.27F}, {0.3F, 0.43F},
                                    {0.55F, 0.5F}, {0.8F, 0.45F}, {0.94F, 0.28F}, {1, 0}};
  const std::vector<glm::vec2> few{{0, 0}, {0.35F, 0.5F}, {0.85F, 0.45F}, {1, 0}};
  Mesh shell =
      placed(lathe(coarse ? few : fine, coarse ? 4 : 14), Vec3(0.0F), turn(-90, {0, 1, 0}));
  for (Vec3& point : shell.positions) point *= size;
  for (Vec3& normal : shell.normals) normal = glm::normalize(normal / size);
  return shell;
}

}  // namespace

authoring::Model lamp_post_model(bool coarse) {
  const Limb rings = column_rings(coarse);
  ShadedMesh column("column", 0);
  add_limb(column, rings, coarse ? 5 : 14, {0.5F, 0.5F});

  const Quat rise = turn(-arm_rise, {1, 0, 0});
  const auto on_the_arm = [&](const char* name, std::size_t material, Vec3 size, Vec3 offset) {
    Mesh mesh = placed(lamp_shell(size, coarse), rings.back().centre + rise * offset, rise);
    mesh.path = {name};
    mesh.material = material;
    return mesh;
  };
  const auto spangles = [](glm::vec2 place) {
    const float crystals = std::floor(6.0F * repeating_noise(place, {30, 30}, 2)) / 6.0F;
    return Vec3(0.96F, 1.0F, 1.03F) *
           (0.24F + 0.1F * crystals + 0.12F * repeating_noise(place, {6, 1}, 3));
  };
  return {{std::move(column).finish(), fittings(coarse),
           on_the_arm("head", 1, {0.34F, 0.17F, 0.8F}, {0, 0, -0.08F}),
           on_the_arm("lens", 2, {0.26F, 0.17F, 0.5F}, {0, -0.045F, 0.14F})},
          {{.name = "zinc", .metallic = 0.55F, .roughness = 0.5F, .colour_map = {0}},
           {.name = "housing", .colour = {0.13F, 0.14F, 0.15F, 1}, .roughness = 0.4F},
           {.name = "lens",
            .colour = {0.8F, 0.8F, 0.74F, 1},
            .roughness = 0.15F,
            .emission = {0.3F, 0.29F, 0.24F}}},
          {{0}},
          {colour_image(spangles)}};
}

}  // namespace crumple::content
