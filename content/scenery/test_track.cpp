#include "crumple/content.h"
#include "scenery/textures.h"

namespace crumple::content {
namespace {

using authoring::Material;
using authoring::Model;

const Material hazard_yellow{
    .name = "yellow", .colour = {0.8F, 0.52F, 0.02F, 1}, .roughness = 0.4F};
const Material hazard_black{.name = "black", .colour = {0.02F, 0.02F, 0.02F, 1}, .roughness = 0.4F};

}  // namespace

Model wall_model(Vec3 size) {
  return grainy(rounded_box(size, 0.02F),
                {.name = "concrete", .colour = {0.3F, 0.29F, 0.27F, 1}, .roughness = 0.9F}, 18,
                3.0F);
}

Model pole_model(float diameter, float height) {
  Model model{.materials = {hazard_yellow, hazard_black}};
  constexpr int bands = 10;
  const float radius = 0.5F * diameter;
  for (int band = 0; band < bands; ++band) {
    const float low = height * (static_cast<float>(band) / bands - 0.5F);
    const float high = low + height / bands;
    const std::array<glm::vec2, 6> profile{
        {{low, 0}, {low, radius}, {low, radius}, {high, radius}, {high, radius}, {high, 0}}};
    model.meshes.push_back(placed(lathe(profile, 32), Vec3(0.0F), turn(90, {0, 0, 1})));
    model.meshes.back().material = band % 2 == 0 ? 1 : 0;
  }
  return model;
}

Model ramp_model(Vec3 size) {
  const Vec3 h = 0.5F * size;
  Mesh wedge;
  append(wedge,
         polygon({{-h.x, -h.y, -h.z}, {-h.x, h.y, h.z}, {h.x, h.y, h.z}, {h.x, -h.y, -h.z}}));
  append(wedge, polygon({{-h.x, -h.y, h.z}, {h.x, -h.y, h.z}, {h.x, h.y, h.z}, {-h.x, h.y, h.z}}));
  const Mesh cheek = polygon({{h.x, -h.y, -h.z}, {h.x, h.y, h.z}, {h.x, -h.y, h.z}});
  append(wedge, cheek);
  append(wedge, mirrored(cheek));
  Model model =
      grainy(std::move(wedge),
             {.name = "concrete", .colour = {0.26F, 0.25F, 0.24F, 1}, .roughness = 0.9F}, 18, 3.0F);

  model.materials.push_back(hazard_yellow);
  Mesh& chevrons = model.meshes.emplace_back(Mesh{.material = 1});
  const auto on_slope = [&](float x, float along) {
    return Vec3(x * h.x, along * h.y + 0.006F, along * h.z);
  };
  for (const float along : {-0.8F, -0.25F, 0.3F}) {
    const Mesh arm = polygon({on_slope(0, along + 0.3F), on_slope(0, along + 0.5F),
                              on_slope(0.7F, along + 0.2F), on_slope(0.7F, along)});
    append(chevrons, arm);
    append(chevrons, mirrored(arm));
  }
  return model;
}

Model rail_model(Vec3 size) {
  const Vec3 h = 0.5F * size;
  const float beam = std::min(0.34F, 0.6F * size.y);
  // A W-beam on each face, from the top down: how far it stands out, as a share of its depth.
  constexpr std::array<float, 9> standing{0.0F, 0.85F, 1.0F, 0.7F, 0.0F, 0.7F, 1.0F, 0.85F, 0.0F};
  const int bays = std::clamp(static_cast<int>(size.z / 3.0F), 1, 400);
  const float bay = size.z / static_cast<float>(bays);
  const auto point = [&](std::size_t row, float z) {
    return Vec3(h.x * (0.45F + 0.55F * standing[row]), h.y - beam * static_cast<float>(row) / 8.0F,
                z);
  };
  Mesh face;
  Mesh posts{.material = 1};
  for (int index = 0; index <= bays; ++index) {
    const float z = bay * static_cast<float>(index) - h.z;
    append(posts, placed(rounded_box({0.8F * h.x, 0.98F * size.y, 0.14F}, 0.0F),
                         {0, -0.01F * size.y,
                          std::clamp(z, 0.07F - h.z, std::max(h.z - 0.07F, 0.07F - h.z))}));
    for (std::size_t row = 0; index < bays && row + 1 < standing.size(); ++row) {
      append(face, polygon({point(row, z), point(row, z + bay), point(row + 1, z + bay),
                            point(row + 1, z)}));
    }
  }
  append(face, mirrored(face));
  return {
      {std::move(face), std::move(posts)},
      {{.name = "zinc", .colour = {0.55F, 0.57F, 0.58F, 1}, .metallic = 0.6F, .roughness = 0.45F},
       {.name = "post", .colour = {0.2F, 0.21F, 0.22F, 1}, .metallic = 0.4F, .roughness = 0.6F}}};
}

}  // namespace crumple::content
