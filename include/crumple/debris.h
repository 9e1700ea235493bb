#pragma once

#include "crumple/breakables.h"
#include "crumple/ids.h"

namespace crumple {

/// One live piece. Draw the point `p` of its mesh at `pose.to_world(p * scale)`.
struct DebrisPiece {
  std::uint64_t id = 0;  ///< Never used again.
  /// Its prop. Null for a shard of a vehicle's glass, whose mesh is the hull of one of `shards`.
  SceneryTypeId type{};
  std::size_t piece = 0;
  Pose pose{};
  float scale = 1.0F;
  RigidBodyId rigid_body{};  ///< Of the pool.
};

/// The pieces that a vehicle's glass breaks into: each a triangle, then its other face.
CRUMPLE_API std::vector<PieceDescription> shards();

}  // namespace crumple
