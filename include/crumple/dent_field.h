#pragma once

#include "crumple/body.h"

namespace crumple {

/// What drawing needs to know at one node.
struct NodeShape {
  Vec3 displacement{0.0F};  ///< m, in body space.
  /// m, in body space. Multiplied by the fold pattern, which runs from -1 to 1, and added to the
  /// displacement.
  Vec3 crease{0.0F};
  /// Turns an undented normal into the dented one. Normalise the result.
  Mat3 normal_matrix{1.0F};
  /// How far the metal is squeezed or sheared: 0 for not at all, 1 for fully.
  float strain = 0.0F;
  bool operator==(const NodeShape&) const = default;
};

/// A body's dents, prepared for drawing. Keep one per body: all its meshes and levels of detail
/// read the same one, from any number of threads while it is not being updated.
class CRUMPLE_API DentField {
 public:
  explicit DentField(Memory memory = default_memory());

  /// Brings the field up to date with `body`, which must be the same body every time. Returns true
  /// if anything changed.
  bool update(const Body& body);

  /// Grows with every update that changes something. 0 until the first dent.
  std::uint32_t revision() const { return revision_; }
  /// X runs fastest, then Y, then Z. Empty until the first dent.
  std::span<const NodeShape> nodes() const { return nodes_; }
  /// The revision at which each node last changed.
  std::span<const std::uint32_t> changed_at() const { return changed_at_; }
  /// The box that the nodes fill, and their counts along X, Y and Z. Set with the first dent.
  Box lattice_bounds() const { return lattice_bounds_; }
  glm::ivec3 node_counts() const { return node_counts_; }

 private:
  std::pmr::vector<NodeShape> nodes_;
  std::pmr::vector<std::uint32_t> changed_at_;
  Box lattice_bounds_;
  glm::ivec3 node_counts_{0};
  std::uint64_t body_revision_ = 0;
  std::uint32_t revision_ = 0;
};

}  // namespace crumple
