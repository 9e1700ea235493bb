#pragma once

#include "crumple/debris.h"
#include "crumple/memory.h"
#include "crumple/physics.h"

namespace crumple {

/// The pieces of one kind of prop, as shapes of the engine.
struct PieceSet {
  struct Piece {
    ShapeId shape;
    Vec3 centre_of_mass;
    float mass;
    Box bounds;
  };

  explicit PieceSet(Memory memory) : pieces(memory) {}

  /// On an error it is left empty.
  Result<void> build(Physics& physics, std::span<const PieceDescription> descriptions);
  void destroy(Physics& physics);

  SceneryTypeId type;
  DebrisProfile profile;
  std::string_view tag;
  std::pmr::vector<Piece> pieces;
};

/// m from its origin that a prop may reach.
inline constexpr float furthest_prop_point = 100.0F;

}  // namespace crumple
