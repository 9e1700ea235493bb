#include "render/sky.h"

#include <array>
#include <glm/vec2.hpp>
#include <vector>

namespace crumple::app {
namespace {

constexpr int side = 256;

float random_at(glm::ivec2 cell) {
  auto bits = static_cast<std::uint32_t>(cell.x) * 374761393U +
              static_cast<std::uint32_t>(cell.y) * 668265263U;
  bits = (bits ^ bits >> 13U) * 1274126177U;
  return static_cast<float>(bits >> 16U) / 65535.0F;
}

/// From 0 to 1, with detail at five sizes.
float billows(glm::vec2 place) {
  float sum = 0.0F;
  float weight = 0.52F;
  for (int octave = 0; octave < 5; ++octave, weight *= 0.5F, place = place * 2.1F + 17.0F) {
    const glm::ivec2 cell(glm::floor(place));
    const glm::vec2 t = glm::smoothstep(0.0F, 1.0F, glm::fract(place));
    const auto along_x = [&](int y) {
      return glm::mix(random_at(cell + glm::ivec2(0, y)), random_at(cell + glm::ivec2(1, y)), t.x);
    };
    sum += weight * glm::mix(along_x(0), along_x(1), t.y);
  }
  return sum;
}

Vec3 radiance(Vec3 direction) {
  const glm::vec2 bearing(direction.x, direction.z);
  if (direction.y < 0.0F) {
    // Paler patches of concrete give a door something to reflect.
    const float patch =
        glm::smoothstep(0.35F, 0.7F, billows(bearing * (0.9F / (0.15F - direction.y))));
    return glm::mix(Vec3(0.1F, 0.11F, 0.115F), Vec3(0.34F, 0.33F, 0.31F),
                    patch * glm::smoothstep(0.02F, 0.15F, -direction.y));
  }
  const Vec3 clear =
      glm::mix(Vec3(1.15F, 1.22F, 1.3F), Vec3(0.2F, 0.38F, 0.8F), std::pow(direction.y, 0.5F));
  const float cloud = billows(bearing * (1.1F / (direction.y + 0.22F)) + 3.0F);
  const Vec3 sky =
      glm::mix(clear, Vec3(2.6F, 2.55F, 2.45F),
               glm::smoothstep(0.52F, 0.66F, cloud) * glm::smoothstep(0.02F, 0.25F, direction.y));
  if (direction.y > 0.15F) return sky;
  const float trees = 0.11F * billows(bearing * 6.0F) - 0.005F;
  return glm::mix(Vec3(0.09F, 0.125F, 0.12F), sky,
                  glm::smoothstep(trees - 0.014F, trees + 0.014F, direction.y));
}

Vec3 direction_of(int face, int column, int row) {
  const glm::vec2 at = (glm::vec2(column, row) + 0.5F) * (2.0F / side) - 1.0F;
  const std::array<Vec3, 6> faces{{{1, -at.y, -at.x},
                                   {-1, -at.y, at.x},
                                   {at.x, 1, at.y},
                                   {at.x, -1, -at.y},
                                   {at.x, -at.y, 1},
                                   {-at.x, -at.y, -1}}};
  return glm::normalize(faces[static_cast<std::size_t>(face)]);
}

}  // namespace

GlName make_sky() {
  GlName sky = GlName::texture();
  glBindTexture(GL_TEXTURE_CUBE_MAP, sky);
  for (int face = 0; face < 6; ++face) {
    std::vector<Vec3> texels;
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column)
        texels.push_back(radiance(direction_of(face, column, row)));
    }
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(face), 0, GL_RGBA16F, side,
                 side, 0, GL_RGB, GL_FLOAT, texels.data());
  }
  glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  return sky;
}

}  // namespace crumple::app
