#pragma once
/// Bodies that do not move here as they truly do: kinematic ones that stand in for free ones, and
/// those that are put somewhere. A null member is a body of the game's.

#include "world/world_state.h"

namespace crumple {

inline bool stands_in(const Member* member, const RigidBodyState& state) {
  return member != nullptr && member->true_motion && state.inverse_mass == 0.0F;
}

/// A member that the engine cannot move gets its mass, the inertia of a solid box, and any velocity
/// that it has for its owner.
RigidBodyState true_state(const Member* member, RigidBodyState state);
/// How much faster the point moves for its owner than it does in the engine here.
Vec3 unseen_velocity(const World::State& world, const Member* member, const Contact::Side& side);

/// With the dents that they have made so far.
void end_crushes(World::State& world, const Member& member);
/// A collision of the two that began at `since`, on the world's clock, never was. Its crashes end,
/// and its dents get no further version and no event.
void call_off_collision(World::State& world, RigidBodyId first, RigidBodyId second, double since);

}  // namespace crumple
