#pragma once
/// Kinematic bodies that stand in for free ones. A null member is a body of the game's.

#include "world/world_state.h"

namespace crumple {

inline bool stands_in(const Member* member, const RigidBodyState& state) {
  return member != nullptr && member->true_motion && state.inverse_mass == 0.0F;
}

/// With the mass and velocity that it has for its owner, and the inertia of its lattice's box.
RigidBodyState true_state(const Member* member, RigidBodyState state);
/// How much faster the point moves for its owner than it does in the engine here.
Vec3 unseen_velocity(const World::State& world, const Member* member, const Contact::Side& side);

}  // namespace crumple
