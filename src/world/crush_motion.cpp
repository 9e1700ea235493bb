// Between a crash and the engine's bodies.

#include "world/crushes.h"
#include "world/true_motion.h"

namespace crumple {

std::optional<RigidBodyState> read_motion(World::State& world, RigidBodyId body) {
  std::optional<RigidBodyState> state = world.physics.state(body);
  if (!state ||
      !is_finite(state->linear_velocity + state->angular_velocity + Vec3(state->centre_of_mass))) {
    return std::nullopt;
  }
  const Member* member = world.find(body);
  return member == nullptr || state->inverse_mass > 0.0F ? state : true_state(member, *state);
}

void write_motion(World::State& world, const Mover& mover) {
  const bool is_free = mover.kind == Mover::Kind::engine && mover.state.inverse_mass > 0.0F;
  if (!is_free && mover.kind != Mover::Kind::pinned) return;
  world.physics.set_pose(mover.body, mover.state.pose);
  world.physics.set_velocity(mover.body, mover.state.linear_velocity, mover.state.angular_velocity);
}

}  // namespace crumple
