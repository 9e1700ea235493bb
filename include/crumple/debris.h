#pragma once

#include "crumple/breakables.h"
#include "crumple/ids.h"

namespace crumple {

/// One live piece. Draw the point `p` of its mesh at `pose.to_world(p * scale)`.
struct DebrisPiece {
  std::uint64_t id = 0;  ///< Names the piece while it lives, and is never used again.
  /// The kind of prop that the piece came from. Null for a shard of a vehicle's glass, whose mesh
  /// is the hull of one of `shards()`.
  SceneryTypeId type{};
  std::size_t piece = 0;  ///< An index into the prop's pieces, or into `shards()`.
  Pose pose{};            ///< Where the piece is in the world.
  float scale = 1.0F;     ///< 1, shrinking to 0.2 as the piece sinks.
  /// The piece's body in the engine. It comes from a pool, so a later piece may have the same one.
  RigidBodyId rigid_body{};
};

/// The pieces that a vehicle's glass breaks into: each a triangle, then its other face.
CRUMPLE_API std::vector<PieceDescription> shards();

}  // namespace crumple
