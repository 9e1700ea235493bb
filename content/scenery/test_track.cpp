#include <random>

#include "crumple/content.h"
#include "kit/modelling.h"

namespace crumple::content {
namespace {

using authoring::Material;
using authoring::Model;

/// Light and dark grains, to be multiplied by a material's colour.
authoring::Image grain_image(unsigned contrast) {
  constexpr int side = 256;
  authoring::Pixels pixels{side, side, {}};
  std::minstd_rand random(contrast);
  for (int pixel = 0; pixel < side * side; ++pixel) {
    const auto shade = static_cast<std::uint8_t>(255 - random() % contrast - random() % contrast);
    pixels.rgba.insert(pixels.rgba.end(), {shade, shade, shade, 255});
  }
  return authoring::encode_png(pixels);
}

/// One grainy material on `mesh`, projected along each face's normal and repeating every `tile` m.
Model grainy(Mesh mesh, Material material, unsigned contrast, float tile) {
  authoring::Attribute& coordinates =
      mesh.attributes.emplace_back(authoring::Attribute{"TEXCOORD_0", 2, {}});
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const Vec3 p = mesh.positions[i] / tile;
    const bool is_level = std::abs(mesh.normals[i].y) > 0.7F;
    coordinates.values.insert(coordinates.values.end(),
                              {is_level ? p.x : p.x + p.z, is_level ? p.z : p.y});
  }
  material.colour_map.texture = 0;
  return {{std::move(mesh)}, {std::move(material)}, {{0}}, {grain_image(contrast)}};
}

}  // namespace

Model ground_model() {
  // In tiles, since a rasteriser loses precision across one huge triangle.
  Mesh sheet{{"ground"}};
  constexpr std::array stops{-400.0F, -60.0F, -15.0F, 0.0F, 15.0F, 60.0F, 400.0F};
  constexpr auto row = static_cast<std::uint32_t>(stops.size());
  for (std::uint32_t i = 0; i < row * row; ++i) {
    sheet.positions.emplace_back(stops[i % row], 0.0F, stops[i / row]);
    sheet.normals.emplace_back(0.0F, 1.0F, 0.0F);
    if (i % row + 1 == row || i / row + 1 == row) continue;
    sheet.indices.insert(sheet.indices.end(), {i, i + row, i + 1, i + 1, i + row, i + row + 1});
  }
  return grainy(std::move(sheet),
                {.name = "asphalt", .colour = {0.11F, 0.11F, 0.112F, 1}, .roughness = 1.0F}, 40,
                1.6F);
}

Model wall_model(Vec3 size) {
  return grainy(rounded_box(size, 0.02F),
                {.name = "concrete", .colour = {0.3F, 0.29F, 0.27F, 1}, .roughness = 0.9F}, 18,
                3.0F);
}

Model pole_model(float diameter, float height) {
  Model model{
      .materials = {{.name = "yellow", .colour = {0.8F, 0.52F, 0.02F, 1}, .roughness = 0.4F},
                    {.name = "black", .colour = {0.02F, 0.02F, 0.02F, 1}, .roughness = 0.4F}}};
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

}  // namespace crumple::content
