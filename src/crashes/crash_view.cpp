#include "crashes/crash_view.h"

namespace crumple {

bool CrashView::can_give_way(const WorldBody* body) const {
  // A body must end up where its collision lets it be.
  return body != nullptr && body->takes_damage() && settings().collision.deform &&
         body->profile().deform_collision && !body->description().collision.empty() &&
         physics.can_yield();
}

std::optional<RigidBodyState> CrashView::read_motion(RigidBodyId id) const {
  std::optional<RigidBodyState> state = physics.state(id);
  if (!state ||
      !is_finite(state->linear_velocity + state->angular_velocity + Vec3(state->centre_of_mass)))
    return std::nullopt;
  const WorldBody* body = bodies.find(id);
  return body == nullptr ? state : body->true_state(*state);
}

void CrashView::write_motion(const SolverBody& body) const {
  const bool is_free = body.kind == SolverBody::Kind::engine && body.state.inverse_mass > 0.0F;
  if (!is_free && body.kind != SolverBody::Kind::pinned) return;
  physics.set_pose(body.id, body.state.pose);
  physics.set_velocity(body.id, body.state.linear_velocity, body.state.angular_velocity);
}

}  // namespace crumple
