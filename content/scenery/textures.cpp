#include "scenery/textures.h"

#include <random>

namespace crumple::content {
namespace {

constexpr int image_side = 256;

float cell_value(glm::ivec2 cell, glm::ivec2 cells) {
  const glm::uvec2 wrapped((cell % cells + cells) % cells);
  std::uint32_t bits = wrapped.x * 374761393U + wrapped.y * 668265263U +
                       static_cast<std::uint32_t>(cells.x) * 2246822519U;
  bits = (bits ^ bits >> 13U) * 1274126177U;
  return static_cast<float>(bits >> 16U) / 65535.0F;
}

authoring::Image image_of(const std::function<Vec3(glm::vec2)>& shares_at) {
  authoring::Pixels pixels{image_side, image_side, {}};
  for (int y = 0; y < image_side; ++y) {
    for (int x = 0; x < image_side; ++x) {
      const glm::vec<3, std::uint8_t> bytes(
          glm::clamp(shares_at(glm::vec2(x, y) / float{image_side}), 0.0F, 1.0F) * 255.0F + 0.5F);
      pixels.rgba.insert(pixels.rgba.end(), {bytes.x, bytes.y, bytes.z, 255});
    }
  }
  return authoring::encode_png(pixels);
}

}  // namespace

float repeating_noise(glm::vec2 place, glm::ivec2 cells, int octaves) {
  float sum = 0.0F;
  float total = 0.0F;
  float weight = 1.0F;
  for (int octave = 0; octave < octaves; ++octave, weight *= 0.55F, cells *= 2) {
    const glm::vec2 at = place * glm::vec2(cells);
    const glm::ivec2 cell(glm::floor(at));
    const glm::vec2 t = glm::smoothstep(0.0F, 1.0F, glm::fract(at));
    const auto along_x = [&](int y) {
      return glm::mix(cell_value(cell + glm::ivec2(0, y), cells),
                      cell_value(cell + glm::ivec2(1, y), cells), t.x);
    };
    sum += weight * glm::mix(along_x(0), along_x(1), t.y);
    total += weight;
  }
  return sum / total;
}

authoring::Image colour_image(const std::function<Vec3(glm::vec2)>& colour_at) {
  return image_of([&](glm::vec2 place) { return glm::pow(colour_at(place), Vec3(1.0F / 2.2F)); });
}

authoring::Image normal_image(const std::function<float(glm::vec2)>& height_at) {
  return image_of([&](glm::vec2 place) {
    constexpr float step = 1.0F / image_side;
    const float here = height_at(place);
    const Vec3 normal{here - height_at(place + glm::vec2(step, 0)),
                      height_at(place + glm::vec2(0, step)) - here, step};
    return 0.5F + 0.5F * glm::normalize(normal);
  });
}

void project_texture(Mesh& mesh, float tile) {
  authoring::Attribute& coordinates =
      mesh.attributes.emplace_back(authoring::Attribute{"TEXCOORD_0", 2, {}});
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const Vec3 p = mesh.positions[i] / tile;
    const bool is_level = std::abs(mesh.normals[i].y) > 0.7F;
    coordinates.values.insert(coordinates.values.end(),
                              {is_level ? p.x : p.x + p.z, is_level ? p.z : p.y});
  }
}

authoring::Model grainy(Mesh mesh, authoring::Material material, unsigned contrast, float tile) {
  std::minstd_rand random(contrast);
  const auto grain = [&](glm::vec2 /*place*/) {
    return Vec3(static_cast<float>(255 - random() % contrast - random() % contrast) / 255.0F);
  };
  project_texture(mesh, tile);
  material.colour_map.texture = 0;
  return {{std::move(mesh)}, {std::move(material)}, {{0}}, {image_of(grain)}};
}

}  // namespace crumple::content
