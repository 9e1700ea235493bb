#pragma once

#include <unordered_map>

#include "crumple/jolt.h"

namespace crumple::jolt {

/// The convex leaves of a shape, in its body's space.
Result<std::vector<CollisionShape>> convex_pieces(const JPH::Shape& shape);

/// Makes Jolt shapes from one body's blocks, building only those that are new.
class BlockShapes {
 public:
  /// The result has the user data and materials of `original`, unless that is null.
  Result<JPH::ShapeRefC> build(std::span<const Block> blocks, Vec3 centre_of_mass,
                               const JPH::Shape* original);

 private:
  std::unordered_map<std::uint64_t, JPH::ShapeRefC> built_;  ///< By block key.
};

}  // namespace crumple::jolt
