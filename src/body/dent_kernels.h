#pragma once
/// The loops that move nodes and check their cells. No result depends on which nodes share a
/// vector, so it is the same at every vector width.

#include "body/lattice.h"

namespace crumple {

/// The nodes for a kernel to move. `count` is a multiple of `max_lanes`.
struct NodeArrays {
  std::array<const float*, 3> rest;
  std::array<const float*, 3> outward;
  const float* compliance;
  std::array<const std::int16_t*, 3> before;
  std::array<std::int16_t*, 3> after;
  std::size_t count;
};

/// What both kinds of dent need. Lengths are in metres, and "behind" is along `direction`.
struct DentShape {
  Vec3 origin{0.0F};  ///< The point hit, where it is now.
  Vec3 direction{0.0F};
  Vec3 tangent{0.0F};
  Vec3 bitangent{0.0F};
  float depth = 0.0F;
  /// Nodes this far in front of `origin` move in full, and those twice as far not at all.
  float reach = 0.0F;
  /// Nodes in zones stiffer than this move less, in proportion.
  float stiffness = 1.0F;
  float max_displacement = 0.0F;
};

struct PressShape : DentShape {
  /// Past `distance` the face recedes by `shoulder_slope`, and past `shoulder_end` by `slope`.
  struct Edge {
    float distance = 0.0F;
    float shoulder_slope = 0.0F;
    float shoulder_end = 0.0F;
    float slope = 0.0F;
  };
  std::array<Edge, 4> edges{};
  Vec3 anchor{0.0F};          ///< The point hit, on the undented body.
  float shift = 0.0F;         ///< Added to the depth, to make up for the coarseness of the cells.
  float packing = 0.0F;       ///< The share of its rest length that metal on the face keeps.
  float length = 0.0F;        ///< How far behind `origin` the squeeze ends.
  float spread_depth = 0.0F;  ///< The part of the depth that is spread over `length`.
  float most_push = 1e4F;
  float bulge = 0.0F;
};

struct BowlShape : DentShape {
  float half_width = 0.0F;   ///< Along `tangent`.
  float half_height = 0.0F;  ///< Along `bitangent`.
  float length = 0.0F;       ///< How far behind `origin` the push has faded out.
  Vec3 drag{0.0F};           ///< Sideways travel for each metre of push.
  float noise = 0.0F;
  std::uint32_t seed = 0;
};

/// Each writes every node of `after`, and returns a range that holds all that may have moved.
NodeRange press_nodes(const NodeArrays& nodes, const PressShape& shape);
NodeRange bowl_nodes(const NodeArrays& nodes, const BowlShape& shape);

/// The least share of its rest volume that any corner of any cell keeps.
inline constexpr float least_corner_volume = 0.03F;

/// Lists, in order, the cells that touch `nodes` and have a corner under the least volume.
void find_thin_cells(const Lattice& lattice, NodeRange nodes,
                     std::pmr::vector<std::uint32_t>& cells);

}  // namespace crumple
