#include "body/node_shape.h"

#include <algorithm>
#include <glm/matrix.hpp>

namespace crumple {
namespace {

/// The loss of length at which folds reach their full height.
constexpr float full_squeeze = 0.25F;

Mat3 slopes_at(const Lattice& lattice, glm::ivec3 node) {
  const Grid& grid = lattice.grid();
  Mat3 slopes(1.0F);
  for (int axis = 0; axis < 3; ++axis) {
    glm::ivec3 low = node;
    glm::ivec3 high = node;
    low[axis] = std::max(node[axis] - 1, 0);
    high[axis] = std::min(node[axis] + 1, grid.counts[axis] - 1);
    const Vec3 rise(lattice.steps(grid.index_of(high)) - lattice.steps(grid.index_of(low)));
    const float per_span = high[axis] - low[axis] == 2 ? 0.5F : 1.0F;
    slopes[axis] += rise * (metres_per_step * grid.cells_per_metre[axis] * per_span);
  }
  return slopes;
}

/// Folds rise out of the skin, across the squeeze and never along it, so a pressed face stays flat.
Vec3 crease_of(const Mat3& slopes, Vec3 outward) {
  const Vec3 squeeze = glm::max(1.0F - Vec3(slopes[0].x, slopes[1].y, slopes[2].z), 0.0F);
  const float most = std::max({squeeze.x, squeeze.y, squeeze.z});
  if (most < 1e-4F) return Vec3(0.0F);
  const Vec3 free = 1.0F - squeeze * squeeze / (most * most);
  const Vec3 rise = slopes * (outward * Vec3(2.2F, 1.0F, 2.2F) * free);
  // The pattern's ridges run across the body, so they suit a squeeze along it far better than one
  // from the side, which they would drape like a curtain.
  const float suited = 0.35F + 0.65F * squeeze.z / most;
  return rise * (suited * std::min(most / full_squeeze, 1.0F) / std::max(glm::length(rise), 1.0F));
}

float strain_of(const Mat3& slopes) {
  const Mat3 distortion = glm::transpose(slopes) * slopes - Mat3(1.0F);
  float squared = 0.0F;
  for (int axis = 0; axis < 3; ++axis) squared += glm::dot(distortion[axis], distortion[axis]);
  return std::min(1.3F * std::sqrt(squared), 1.0F);
}

}  // namespace

NodeShape node_shape(const Lattice& lattice, glm::ivec3 node, float crease_depth) {
  const std::size_t index = lattice.grid().index_of(node);
  if (lattice.steps(index) == glm::ivec3(0)) return {};
  const Mat3 slopes = slopes_at(lattice, node);
  const Vec3 displacement = lattice.displacement(index);
  // A node that has barely moved barely folds, however its neighbours have.
  const float depth = std::min(crease_depth, glm::length(displacement));

  // Only directions matter, so a stretched cell's matrix is scaled into the atlas's range.
  Mat3 normal_matrix = cofactors(slopes);
  const Vec3 largest = glm::max(glm::max(glm::abs(normal_matrix[0]), glm::abs(normal_matrix[1])),
                                glm::abs(normal_matrix[2]));
  normal_matrix /= std::max({largest.x / 3.0F, largest.y / 3.0F, largest.z / 3.0F, 1.0F});
  return {displacement, crease_of(slopes, lattice.grid().outward_at(index)) * depth, normal_matrix,
          strain_of(slopes)};
}

}  // namespace crumple
