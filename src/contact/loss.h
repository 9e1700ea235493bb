#pragma once

#include "contact/patch.h"

namespace crumple {

/// What one step did to the closing speed at a patch.
struct Loss {
  float closing_before = 0.0F;  ///< m/s.
  float closing_after = 0.0F;   ///< m/s, and 0 for a rebound.
  /// The part of a lost closing speed that is this body's Δv: 1 against a wall, a half against its
  /// twin, and next to nothing against a traffic cone.
  float share = 1.0F;
  float mass = 0.0F;  ///< kg that the pair has along the push, at the patch.
  /// m/s that this body lost beyond what the other's own mass explains, because something stands
  /// behind the other body: a wall behind a tyre, say.
  float backing = 0.0F;

  float speed() const { return std::max(closing_before - closing_after, 0.0F); }
};

/// The speed that a unit impulse along `direction` gives to the body at `point`.
float mobility(const RigidBodyState& body, WorldPoint point, Vec3 direction);
/// Changes the velocities in `body` by an impulse in N s.
void apply_impulse(RigidBodyState& body, WorldPoint point, Vec3 impulse);

/// The states are those after the step. `fallback_mass` stands in if `own` is immovable.
Loss loss_at(const Patch& patch, const RigidBodyState& own, const RigidBodyState& other,
             float fallback_mass, float seconds);
/// What a collision would do to two free bodies if neither bounced, whatever the engine has done.
Loss plastic_loss(const Patch& patch, const RigidBodyState& own, const RigidBodyState& other);

}  // namespace crumple
