#include "body/folds.h"

#include <algorithm>
#include <array>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "base/hash.h"

namespace crumple {
namespace {

/// From metres to the pattern's own grid, skewed so that no ridge lines up with the body's axes
/// and squashed so that ridges run mostly across the body.
const Mat3 to_pattern{{2.9F, -1.1F, 0.9F}, {1.3F, 3.6F, -1.4F}, {-1.9F, 2.3F, 5.6F}};

/// Waves bend that grid, since straight ridges and flat facets read as cut glass.
constexpr Vec3 waves{2.1F, 1.3F, 2.6F};
constexpr float cross_waves = 0.9F;
constexpr float wander = 0.27F;

Vec3 next_axes(Vec3 v) { return {v.y, v.z, v.x}; }

float height_of(glm::ivec3 corner) {
  const glm::uvec3 bits(corner);
  const std::uint32_t hash = scramble(bits.x * 73856093U ^ bits.y * 19349663U ^ bits.z * 83492791U);
  // Layers alternate between ridge and valley, as a concertina does.
  const float size = 0.25F + 0.75F * static_cast<float>(hash >> 16U) / 65535.0F;
  const bool is_ridge = ((bits.z & 1U) != 0) != ((hash & 7U) == 0);
  return is_ridge ? size : -size;
}

}  // namespace

Fold fold_at(Vec3 point) {
  // Heights are linear over each of the six tetrahedra of a grid cube.
  const Vec3 straight = to_pattern * point;
  const Vec3 phase = next_axes(straight) * waves + next_axes(next_axes(straight)) * cross_waves;
  const Vec3 place = straight + wander * glm::sin(phase);
  glm::ivec3 corner(glm::floor(place));
  const Vec3 fraction = place - Vec3(corner);
  std::array axes{0, 1, 2};
  std::ranges::sort(axes, [&](int a, int b) { return fraction[a] > fraction[b]; });

  float previous = height_of(corner);
  Fold fold{previous, Vec3(0.0F)};
  for (const int axis : axes) {
    ++corner[axis];
    const float next = height_of(corner);
    fold.gradient[axis] = next - previous;
    previous = next;
  }
  fold.height += glm::dot(fold.gradient, fraction);
  const Vec3 bend = fold.gradient * wander * glm::cos(phase);
  fold.gradient += next_axes(next_axes(bend * waves)) + next_axes(bend) * cross_waves;

  // Sheet steel bends over a radius, so the highest crests are rounded off.
  const float squared = fold.height * fold.height;
  return {fold.height * (1.5F - 0.5F * squared),
          glm::transpose(to_pattern) * fold.gradient * (1.5F - 1.5F * squared)};
}

}  // namespace crumple
