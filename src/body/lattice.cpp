#include "body/lattice.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "base/hash.h"

namespace crumple {
namespace {

/// A point of the undented lattice, where it is now, and the Jacobian of that mapping.
struct WarpedPoint {
  WarpedPoint(const Lattice& lattice, Vec3 point, Vec3 target) : rest(point) {
    const Grid& grid = lattice.grid();
    const auto [cell, share] = grid.locate(point);
    std::array<Vec3, 4> along;
    std::array<Vec3, 4> edges;
    for (std::size_t edge = 0; edge < 4; ++edge) {
      const std::size_t node = cell + grid.corner_offsets[2 * edge];
      const Vec3 low(lattice.steps(node));
      along[edge] = Vec3(lattice.steps(node + 1)) - low;
      edges[edge] = low + along[edge] * share.x;
    }
    const Vec3 near = glm::mix(edges[0], edges[1], share.y);
    const Vec3 far = glm::mix(edges[2], edges[3], share.y);
    now = point + glm::mix(near, far, share.z) * metres_per_step;
    miss = glm::distance(now, target);
    const Vec3 scale = grid.cells_per_metre * metres_per_step;
    slopes[0] += scale.x * glm::mix(glm::mix(along[0], along[1], share.y),
                                    glm::mix(along[2], along[3], share.y), share.z);
    slopes[1] += scale.y * glm::mix(edges[1] - edges[0], edges[3] - edges[2], share.z);
    slopes[2] += scale.z * (far - near);
  }

  Vec3 rest;
  Vec3 now;
  float miss;  ///< m from `now` to the target.
  Mat3 slopes{1.0F};
};

/// Newton's method from `start`, with steps shortened until they help: a collapsed cell has
/// slopes near zero, and a full step from it would fly off.
WarpedPoint refine(const Lattice& lattice, Vec3 target, Vec3 start) {
  const Box& bounds = lattice.grid().bounds;
  WarpedPoint best(lattice, start, target);
  for (int round = 0; round < 12 && best.miss > 2e-4F; ++round) {
    Vec3 step = target - best.now;
    if (glm::determinant(best.slopes) >= 1e-4F) step = glm::inverse(best.slopes) * step;
    const float before = best.miss;
    for (int halving = 0; halving < 6 && best.miss == before; ++halving, step *= 0.5F) {
      const WarpedPoint trial(lattice, glm::clamp(best.rest + step, bounds.min, bounds.max),
                              target);
      if (trial.miss < best.miss) best = trial;
    }
    if (best.miss == before) break;
  }
  return best;
}

}  // namespace

Vec3 Lattice::unwarp(Vec3 point) const {
  const Vec3 clamped = glm::clamp(point, grid_->bounds.min, grid_->bounds.max);
  if (!allocated()) return clamped;
  const WarpedPoint first = refine(*this, point, clamped);
  if (first.miss < 1e-3F) return first.rest;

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
  const WarpedPoint second = refine(*this, point, grid_->rest_position(nearest));
  return second.miss < first.miss ? second.rest : first.rest;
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
