#pragma once

#include <unordered_map>

#include "shape_tree.h"

namespace crumple::jolt {

/// The convex leaves of a shape, in its body's space.
Result<std::vector<CollisionShape>> convex_pieces(const JPH::Shape& shape);

/// A shape with no user data and the default material.
Result<JPH::ShapeRefC> shape_of_blocks(std::span<const Block> blocks, Vec3 centre_of_mass);

/// Makes the shapes of one dented body from its blocks, building only those that are new.
class DentedShape {
 public:
  explicit DentedShape(JPH::ShapeRefC original) : original_(std::move(original)) {}

  /// The result has the centre of mass, user data and materials of the original.
  Result<JPH::ShapeRefC> build(std::span<const Block> blocks);
  /// The body's own shape, given the one that it has: the game may have set another since a build.
  const JPH::Shape* original_of(const JPH::Shape* current) const {
    return current == last_built_ ? original_.GetPtr() : current;
  }
  const JPH::Shape* original() const { return original_; }

 private:
  JPH::ShapeRefC original_;
  JPH::ShapeRefC last_built_;
  LeafMatcher matcher_;
  std::unordered_map<std::uint64_t, JPH::ShapeRefC> built_;  ///< By block key.
};

}  // namespace crumple::jolt
