#include "body/lattice.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "base/hash.h"

namespace crumple {
namespace {

/// Newton's method from `guess`, with steps shortened until they help: a collapsed cell has
/// slopes near zero, and a full step from it would fly off.
Vec3 refine(const Lattice& lattice, Vec3 target, Vec3 guess) {
  const Grid& grid = lattice.grid();
  float miss = glm::distance(lattice.warp(guess), target);
  for (int round = 0; round < 12 && miss > 2e-4F; ++round) {
    const Vec3 here = lattice.warp(guess);
    Mat3 slopes(1.0F);
    for (int axis = 0; axis < 3; ++axis) {
      Vec3 nudge(0.0F);
      nudge[axis] = grid.cell[axis] * (guess[axis] > grid.bounds.centre()[axis] ? -0.02F : 0.02F);
      slopes[axis] = (lattice.warp(guess + nudge) - here) / nudge[axis];
    }
    if (glm::determinant(slopes) < 1e-4F) slopes = Mat3(1.0F);
    Vec3 step = glm::inverse(slopes) * (target - here);
    const float before = miss;
    for (int halving = 0; halving < 6 && miss == before; ++halving, step *= 0.5F) {
      const Vec3 trial = glm::clamp(guess + step, grid.bounds.min, grid.bounds.max);
      const float trial_miss = glm::distance(lattice.warp(trial), target);
      if (trial_miss < miss) {
        miss = trial_miss;
        guess = trial;
      }
    }
    if (miss == before) break;
  }
  return guess;
}

}  // namespace

Vec3 Lattice::unwarp(Vec3 point) const {
  const Vec3 clamped = glm::clamp(point, grid_->bounds.min, grid_->bounds.max);
  if (!allocated()) return clamped;
  const Vec3 first = refine(*this, point, clamped);
  const float first_miss = glm::distance(warp(first), point);
  if (first_miss < 1e-3F) return first;

  // Folded metal can trap the search, so try again from the node that lies nearest.
  std::size_t nearest = 0;
  float least = std::numeric_limits<float>::max();
  for (std::size_t node = 0; node < grid_->node_count; ++node) {
    const Vec3 gap = grid_->rest_position(node) + displacement(node) - point;
    if (glm::dot(gap, gap) < least) {
      least = glm::dot(gap, gap);
      nearest = node;
    }
  }
  const Vec3 second = refine(*this, point, grid_->rest_position(nearest));
  return glm::distance(warp(second), point) < first_miss ? second : first;
}

bool Lattice::is_dented() const {
  return std::ranges::any_of(steps_, [](std::int16_t step) { return step != 0; });
}

std::uint64_t Lattice::hash() const {
  Hash hash;
  for (std::size_t node = 0; allocated() && node < grid_->node_count; ++node) {
    const glm::vec<3, std::uint64_t> bits(glm::vec<3, std::uint16_t>(steps(node)));
    const std::uint64_t packed = bits.x | bits.y << 16U | bits.z << 32U;
    if (packed == 0) continue;  // So that a lattice of zeros equals one never allocated.
    hash.add(node);
    hash.add(packed);
  }
  return hash.value();
}

float Lattice::max_displacement() const {
  float squared = 0.0F;
  for (std::size_t node = 0; allocated() && node < grid_->node_count; ++node) {
    squared = std::max(squared, glm::dot(displacement(node), displacement(node)));
  }
  return std::sqrt(squared);
}

float Lattice::min_cell_volume() const {
  float least = 1.0F;
  for (std::size_t cell = 0; allocated() && cell < grid_->node_count; ++cell) {
    if (grid_->is_cell[cell] == 0.0F) continue;
    for (std::size_t corner = 0; corner < 8; ++corner) {
      Mat3 edges(1.0F);
      for (int axis = 0; axis < 3; ++axis) {
        const std::size_t bit = std::size_t{1} << static_cast<unsigned>(axis);
        edges[axis] += (displacement(cell + grid_->corner_offsets[corner | bit]) -
                        displacement(cell + grid_->corner_offsets[corner & ~bit])) /
                       grid_->cell[axis];
      }
      least = std::min(least, glm::determinant(edges));
    }
  }
  return least;
}

}  // namespace crumple
