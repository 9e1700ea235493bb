#include "crumple/content.h"
#include "scenery/textures.h"

namespace crumple::content {
namespace {

using authoring::Model;

/// A level sheet with a vertex at each pair of stops.
Mesh level_sheet(std::span<const float> along_x, std::span<const float> along_z) {
  Mesh sheet{{"ground"}};
  const auto row = static_cast<std::uint32_t>(along_x.size());
  for (std::uint32_t i = 0; i < row * along_z.size(); ++i) {
    sheet.positions.emplace_back(along_x[i % row], 0.0F, along_z[i / row]);
    sheet.normals.emplace_back(0.0F, 1.0F, 0.0F);
    if (i % row + 1 == row || i / row + 1 == along_z.size()) continue;
    sheet.indices.insert(sheet.indices.end(), {i, i + row, i + 1, i + 1, i + row, i + row + 1});
  }
  return sheet;
}

std::vector<float> stops_across(float length) {
  const int count = std::clamp(static_cast<int>(length / 2.0F), 1, 60);
  std::vector<float> stops(static_cast<std::size_t>(count) + 1);
  for (std::size_t stop = 0; stop < stops.size(); ++stop)
    stops[stop] = length * (static_cast<float>(stop) / static_cast<float>(count) - 0.5F);
  return stops;
}

/// Two colours, mixed by a height that also makes the bumps.
struct GroundLook {
  std::string_view name;
  Vec3 low;
  Vec3 high;
  float roughness;
  glm::ivec2 cells;  ///< Blobs across a tile. Fewer along Z make ruts.
  int octaves;
  float relief;  ///< m.
  float tile;    ///< m.
};

constexpr std::array<GroundLook, 8> ground_looks{{
    {"asphalt", Vec3(0.065F), Vec3(0.095F), 1.0F, {128, 128}, 2, 0.0F, 1.6F},
    {"dirt", {0.1F, 0.058F, 0.028F}, {0.2F, 0.13F, 0.065F}, 1.0F, {14, 8}, 5, 0.09F, 3.0F},
    {"mud", {0.014F, 0.009F, 0.004F}, {0.07F, 0.043F, 0.015F}, 0.55F, {9, 5}, 5, 0.2F, 4.0F},
    {"snow", {0.4F, 0.46F, 0.57F}, {0.6F, 0.63F, 0.68F}, 0.8F, {6, 4}, 5, 0.16F, 4.0F},
    {"water", {0.004F, 0.022F, 0.04F}, {0.007F, 0.035F, 0.055F}, 0.06F, {10, 14}, 3, 0.075F, 5.0F},
    {"grass", {0.02F, 0.05F, 0.008F}, {0.1F, 0.19F, 0.03F}, 1.0F, {32, 32}, 4, 0.04F, 3.0F},
    {"gravel", {0.07F, 0.065F, 0.06F}, {0.4F, 0.37F, 0.32F}, 1.0F, {64, 64}, 2, 0.03F, 2.5F},
    {"", Vec3(0.24F), Vec3(0.32F), 0.9F, {16, 16}, 4, 0.0F, 4.0F},
}};

}  // namespace

Model ground_model() {
  // In tiles, since a rasteriser loses precision across one huge triangle.
  constexpr std::array stops{-600.0F, -120.0F, -36.0F, -12.0F, 12.0F, 36.0F, 120.0F, 600.0F};
  Model model =
      grainy(level_sheet(stops, stops),
             {.name = "asphalt", .colour = {0.11F, 0.11F, 0.112F, 1}, .roughness = 1.0F}, 40, 1.6F);

  // Dashed lines, by which a driver can tell the speed.
  model.materials.push_back({.name = "line", .colour = {0.42F, 0.42F, 0.4F, 1}, .roughness = 1.0F});
  Mesh& lines = model.meshes.emplace_back(Mesh{.material = 1});
  const Mesh dash = level_sheet(std::array{-0.07F, 0.07F}, std::array{-1.5F, 1.5F});
  for (int lane = -8; lane < 8; ++lane) {
    for (int row = -16; row <= 16; ++row) {
      append(lines, placed(dash, {(static_cast<float>(lane) + 0.5F) * ground_repeat / 2, 0.0F,
                                  static_cast<float>(row) * ground_repeat / 3}));
    }
  }
  return model;
}

Model patch_model(std::string_view surface, float width, float length) {
  const GroundLook& look =
      *std::ranges::find(ground_looks.begin(), ground_looks.end() - 1, surface, &GroundLook::name);
  Mesh sheet = level_sheet(stops_across(width), stops_across(length));
  authoring::Attribute shades{"COLOR_0", 3, {}};
  for (Vec3& point : sheet.positions) {
    // Broad shades hide the repeat, and a wandering edge looks less like a carpet.
    const glm::vec2 place = glm::vec2(point.x, point.z) / 200.0F;
    shades.values.insert(shades.values.end(), 3,
                         0.72F + 0.4F * repeating_noise(place, {40, 30}, 2));
    const Vec3 wander{repeating_noise(place, {97, 83}, 1) - 0.5F, 0.0F,
                      repeating_noise(place, {89, 101}, 1) - 0.5F};
    point += wander * std::min({0.35F, 0.1F * width, 0.1F * length});
  }
  project_texture(sheet, look.tile);
  sheet.attributes.push_back(std::move(shades));

  const auto height = [&](glm::vec2 place) {
    return repeating_noise(place, look.cells, look.octaves);
  };
  const auto colour = [&](glm::vec2 place) {
    return glm::mix(look.low, look.high, glm::smoothstep(0.2F, 0.8F, height(place)));
  };
  const auto bump = [&](glm::vec2 place) { return height(place) * look.relief / look.tile; };
  return {{std::move(sheet)},
          {{.name = std::string(surface),
            .roughness = look.roughness,
            .colour_map = {0},
            .normal_map = {1}}},
          {{0}, {1}},
          {colour_image(colour), normal_image(bump)}};
}

}  // namespace crumple::content
