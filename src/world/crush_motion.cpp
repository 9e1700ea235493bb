// Between a crash and the engine's bodies.

#include "world/crushes.h"

namespace crumple {

std::optional<RigidBodyState> read_motion(World::State& world, RigidBodyId body) {
  std::optional<RigidBodyState> state = world.physics.state(body);
  if (!state ||
      !is_finite(state->linear_velocity + state->angular_velocity + Vec3(state->centre_of_mass))) {
    return std::nullopt;
  }
  const Member* member = world.find(body);
  if (member == nullptr || state->inverse_mass > 0.0F) return state;
  // As a solid box.
  const Vec3 size = member->body.lattice().grid().skin_bounds.size();
  const Vec3 inertia = (glm::dot(size, size) - size * size) * (member->mass / 12.0F);
  state->inverse_mass = 1.0F / member->mass;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 way = state->pose.rotation * Mat3(1.0F)[axis];
    state->inverse_inertia += Mat3(way * way.x, way * way.y, way * way.z) / inertia[axis];
  }
  return state;
}

void write_motion(World::State& world, const Mover& mover) {
  if (mover.kind != Mover::Kind::engine || mover.state.inverse_mass == 0.0F) return;
  world.physics.set_pose(mover.body, mover.state.pose);
  world.physics.set_velocity(mover.body, mover.state.linear_velocity, mover.state.angular_velocity);
}

}  // namespace crumple
