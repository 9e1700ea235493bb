#pragma once

#include "body/grid.h"

namespace crumple {

/// Nodes from `first` up to, but not including, `last`.
struct NodeRange {
  std::size_t first = 0;
  std::size_t last = 0;
  bool empty() const { return first >= last; }
};

/// Every node's displacement, in steps. It holds no memory until it is first dented.
class Lattice {
 public:
  Lattice(const Grid& grid, Memory memory) : grid_(&grid), steps_(memory) {}

  const Grid& grid() const { return *grid_; }
  Memory memory() const { return steps_.get_allocator().resource(); }
  bool allocated() const { return !steps_.empty(); }
  void allocate() { steps_.resize(3 * stride()); }
  /// Back to untouched, memory included.
  void release() { std::pmr::vector<std::int16_t>(steps_.get_allocator()).swap(steps_); }
  void swap(Lattice& other) noexcept { steps_.swap(other.steps_); }

  /// One array for each axis, for the kernels. They may read a little past the last node.
  std::array<const std::int16_t*, 3> axes() const {
    return {steps_.data(), steps_.data() + stride(), steps_.data() + 2 * stride()};
  }
  std::array<std::int16_t*, 3> axes() {
    return {steps_.data(), steps_.data() + stride(), steps_.data() + 2 * stride()};
  }

  glm::ivec3 steps(std::size_t node) const {
    if (!allocated()) return glm::ivec3(0);
    return {steps_[node], steps_[node + stride()], steps_[node + 2 * stride()]};
  }
  void set_steps(std::size_t node, glm::ivec3 steps) {
    steps_[node] = static_cast<std::int16_t>(steps.x);
    steps_[node + stride()] = static_cast<std::int16_t>(steps.y);
    steps_[node + 2 * stride()] = static_cast<std::int16_t>(steps.z);
  }
  Vec3 displacement(std::size_t node) const { return Vec3(steps(node)) * metres_per_step; }

  Vec3 displacement_at(const CellPoint& point) const {
    std::array<Vec3, 4> edges;
    for (std::size_t edge = 0; edge < 4; ++edge) {
      const std::size_t node = point.cell + grid_->corner_offsets[2 * edge];
      edges[edge] = glm::mix(Vec3(steps(node)), Vec3(steps(node + 1)), point.fraction.x);
    }
    const Vec3 near = glm::mix(edges[0], edges[1], point.fraction.y);
    const Vec3 far = glm::mix(edges[2], edges[3], point.fraction.y);
    return glm::mix(near, far, point.fraction.z) * metres_per_step;
  }
  /// Where a point of the undented body is now.
  Vec3 warp(Vec3 point) const { return point + displacement_at(grid_->locate(point)); }
  /// The point of the undented lattice that is now at `point`, or comes nearest to it.
  Vec3 unwarp(Vec3 point) const;

  bool is_dented() const;
  std::uint64_t hash() const;
  float max_displacement() const;
  float min_cell_volume() const;

 private:
  /// Room for a row and a vector after each array.
  std::size_t stride() const {
    return grid_->node_count +
           (static_cast<std::size_t>(grid_->counts.x) / max_lanes + 2) * max_lanes;
  }

  const Grid* grid_;
  std::pmr::vector<std::int16_t> steps_;
};

}  // namespace crumple
