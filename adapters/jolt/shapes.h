#pragma once

#include "crumple/jolt.h"
//
#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <unordered_map>

namespace crumple::jolt {

/// The convex leaves of a shape, in its body's space.
Result<std::vector<CollisionShape>> convex_pieces(const JPH::Shape& shape);

/// Makes Jolt shapes from one body's blocks, building only those that are new.
class BlockShapes {
 public:
  /// The result has the centre of mass and user data of `original`, and its leaves' materials.
  Result<JPH::ShapeRefC> build(std::span<const Block> blocks, const JPH::Shape& original);

 private:
  std::unordered_map<std::uint64_t, JPH::ShapeRefC> built_;  ///< By block key.
};

}  // namespace crumple::jolt
