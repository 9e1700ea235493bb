#pragma once
// What a dented shape keeps of the game's own: a game tells the parts of a body apart by the user
// data of its shapes, at any level, and by that of a compound's children.

#include "crumple/jolt.h"
//
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace crumple::jolt {

using Leaves = JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector>;

/// Depth first, in the space of the shape's body.
void collect_leaves(const JPH::Shape& shape, Leaves& leaves);

/// Says which leaf of a body's own shape each source of its blocks stands for.
class LeafMatcher {
 public:
  /// A source is matched when it is first seen, which is when it is least dented.
  void match(std::span<const Block> blocks, const Leaves& leaves);
  /// Of a source that has been matched.
  std::size_t leaf_of(std::size_t source) const { return leaves_[source].value_or(0); }

 private:
  std::vector<std::optional<std::size_t>> leaves_;  ///< By source.
  bool is_in_order_ = true;
};

/// The shape of one block, in body space.
struct LeafBlock {
  JPH::ShapeRefC shape;
  std::size_t leaf = 0;
};

/// Joins the blocks under those compounds and decorators of `original` that have user data. The
/// result is a compound if `original` is one. `original` may be null.
Result<JPH::ShapeRefC> assemble(std::span<const LeafBlock> blocks, Vec3 centre_of_mass,
                                const JPH::Shape* original);

/// The shape, or Jolt's reason.
Result<JPH::ShapeRefC> created(const JPH::ShapeSettings& settings);

}  // namespace crumple::jolt
