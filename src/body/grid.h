#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "crumple/memory.h"
#include "crumple/profile.h"

namespace crumple {

/// Displacement is stored in whole steps. A power of two converts without rounding.
inline constexpr float steps_per_metre = 2048.0F;
inline constexpr float metres_per_step = 1.0F / steps_per_metre;

/// The widest vector that a kernel uses. Node counts are multiples of it.
inline constexpr std::size_t max_lanes = 16;

/// A point as a cell, named by its lowest node, and shares of the way across it.
struct CellPoint {
  std::size_t cell = 0;
  Vec3 fraction{0.0F};

  /// The trilinear weight of a corner. Bits 0, 1 and 2 of `corner` choose the far X, Y and Z.
  float weight(std::size_t corner) const {
    return ((corner & 1U) != 0 ? fraction.x : 1.0F - fraction.x) *
           ((corner & 2U) != 0 ? fraction.y : 1.0F - fraction.y) *
           ((corner & 4U) != 0 ? fraction.z : 1.0F - fraction.z);
  }
};

/// The cells between two nodes.
struct CellBox {
  glm::ivec3 low{0};
  glm::ivec3 high{0};
};

/// Where the nodes of an undented lattice are. X runs fastest and Z slowest, so the commonest hits,
/// to nose and tail, touch one short run of nodes.
struct GridLayout {
  GridLayout(const Box& lattice_bounds, glm::ivec3 node_counts);

  std::size_t index_of(glm::ivec3 node) const {
    const int index = node.x + counts.x * (node.y + counts.y * node.z);
    return static_cast<std::size_t>(index);
  }
  glm::ivec3 node_at(std::size_t index) const {
    const int i = static_cast<int>(index);
    return {i % counts.x, i / counts.x % counts.y, i / (counts.x * counts.y)};
  }
  /// A node's place in the atlas's order, in which Z runs fastest and X slowest.
  std::size_t texel_of(std::size_t index) const {
    const glm::ivec3 node = node_at(index);
    const int texel = node.z + counts.z * (node.y + counts.y * node.x);
    return static_cast<std::size_t>(texel);
  }
  /// In cells from the lowest corner, clamped to the lattice.
  Vec3 coordinates_of(Vec3 point) const {
    const Vec3 free = (point - bounds.min) * cells_per_metre;
    return glm::min(glm::max(Vec3(0.0F), free), Vec3(counts - 1));  // This order turns NaN into 0.
  }
  CellPoint locate(Vec3 point) const {
    const Vec3 coordinates = coordinates_of(point);
    const glm::ivec3 node = glm::min(glm::ivec3(coordinates), counts - 2);
    return {index_of(node), coordinates - Vec3(node)};
  }
  /// The cells that `box` touches.
  CellBox cells_around(const Box& box) const {
    return {glm::floor(coordinates_of(box.min)), glm::ceil(coordinates_of(box.max))};
  }
  /// Calls `use(index, node)` for each node of `cells`, in the lattice's order.
  template <typename Use>
  void for_each_node(const CellBox& cells, const Use& use) const {
    for (int z = cells.low.z; z <= cells.high.z; ++z) {
      for (int y = cells.low.y; y <= cells.high.y; ++y) {
        for (int x = cells.low.x; x <= cells.high.x; ++x)
          use(index_of({x, y, z}), glm::ivec3(x, y, z));
      }
    }
  }
  /// The trilinear blend at a point of what `value_of` gives for each node.
  template <typename ValueOf>
  auto blend(Vec3 point, const ValueOf& value_of) const {
    const CellPoint place = locate(point);
    auto sum = value_of(place.cell) * place.weight(0);
    for (std::size_t corner = 1; corner < 8; ++corner) {
      sum = sum + value_of(place.cell + corner_offsets[corner]) * place.weight(corner);
    }
    return sum;
  }
  /// The width of a cell along a unit direction.
  float cell_along(Vec3 direction) const { return glm::length(direction * cell); }

  Box bounds;
  glm::ivec3 counts;
  Vec3 cell;
  Vec3 cells_per_metre;
  std::size_t node_count;
  /// From a cell's lowest node to each of its corners.
  std::array<std::size_t, 8> corner_offsets{};
};

/// The undented lattice, with what denting needs to know of each node.
struct Grid : GridLayout {
  Grid(const Profile& profile, const Box& lattice_bounds, const Box& skin, Memory memory);

  Vec3 rest_position(std::size_t node) const {
    return {rest[0][node], rest[1][node], rest[2][node]};
  }
  Vec3 outward_at(std::size_t node) const {
    return {outward[0][node], outward[1][node], outward[2][node]};
  }
  /// How much of a change within a sphere a node takes. A radius of zero means everywhere.
  float share_within(std::size_t node, Vec3 centre, float radius) const;

  Box skin_bounds;
  std::array<std::pmr::vector<float>, 3> rest;
  /// The way that squeezed metal escapes: away from the middle, never down, at most unit length.
  std::array<std::pmr::vector<float>, 3> outward;
  std::pmr::vector<float> compliance;  ///< 1 / stiffness.
  std::pmr::vector<float> is_cell;     ///< 1 where a cell has this node as its lowest, else 0.
};

}  // namespace crumple
