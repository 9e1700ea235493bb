#pragma once
/// Tells the hidden edge between two flush pieces of a level from a real one.

#include "crumple/physics.h"

namespace crumple {

/// The kinds of body that a level's walls and floors are built of.
inline constexpr KindMask level_kinds =
    KindMask::of(BodyKind::world) | KindMask::of(BodyKind::prop);

/// A contact with something static, as the engine found it.
struct Snag {
  RigidBodyId body;   ///< The moving body.
  WorldPoint inside;  ///< A point of the body that is clear of the level, such as its centre.
  WorldPoint point;   ///< On the level.
  Vec3 push;          ///< Unit, out of the level.
  Vec3 velocity;      ///< Of the body.
  float sunk = 0.0F;  ///< m that the body may be in a wall that it slides along.
};

/// The surface that runs on unbroken over the contact, if the engine pushes the body some other way
/// than straight out of that surface. The body has then caught on a seam.
std::optional<RayHit> surface_over(const Physics& physics, const Snag& snag);

}  // namespace crumple
