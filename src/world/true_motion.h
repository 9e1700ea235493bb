#pragma once
/// Kinematic bodies that stand in for free ones. A null member is a body of the game's.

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

}  // namespace crumple
