#include "crashes/steering_limits.h"

namespace crumple {
namespace {

/// s by which the other owner's version of a crash may outlast this world's.
constexpr double longer_crash = 0.4;
/// m/s at which a copy may still be steered up to the other body.
constexpr float gentle_speed = 0.2F;

}  // namespace

void SteeringLimits::set_velocity(const WorldBody& copy, Vec3 linear, Vec3 angular) {
  world_.physics.set_velocity(copy.rigid_body, linear, angular);
  frame_.set_starting_velocity(copy, linear, angular);
}

bool SteeringLimits::enforce(const Limit& limit) {
  const WorldBody* copy = world_.bodies.find(limit.copy);
  const WorldBody* own = world_.bodies.find(limit.own);
  if (world_.time() > limit.until || copy == nullptr || own == nullptr || !copy->is_remote ||
      own->is_remote)
    return false;
  const RigidBodyState& state = world_.start_of(*copy);
  if (state.inverse_mass == 0.0F ||
      glm::distance(state.centre_of_mass, limit.ended.centre_of_mass) > furthest_nudge)
    return false;
  const float allowed =
      std::max(glm::dot(limit.ended.linear_velocity, limit.way),
               glm::dot(world_.start_of(*own).linear_velocity, limit.way) + gentle_speed);
  const float excess = glm::dot(state.linear_velocity, limit.way) - allowed;
  if (excess > 0.0F)
    set_velocity(*copy, state.linear_velocity - limit.way * excess, state.angular_velocity);
  return true;
}

void SteeringLimits::hold_back() {
  // While a copy's metal folds, or the other body's, the crash alone moves it.
  for (const auto& [moved, crashes] : world_.crashes.entries()) {
    const WorldBody* body = world_.bodies.find(moved.id);
    if (body != nullptr && body->is_remote && moved.kind == SolverBody::Kind::engine &&
        std::ranges::any_of(crashes, &Crash::is_folding))
      set_velocity(*body, moved.state.linear_velocity, moved.state.angular_velocity);
  }
  std::erase_if(limits_, [&](const Limit& limit) { return !enforce(limit); });
}

void SteeringLimits::drop(RigidBodyId body) {
  std::erase_if(limits_, [&](const Limit& each) { return each.copy == body || each.own == body; });
}

void SteeringLimits::note_motion() {
  for (const Crash& crash : world_.crashes.all()) {
    const WorldBody* first = world_.bodies.find(crash.bodies[0]->id);
    const WorldBody* second = world_.bodies.find(crash.bodies[1]->id);
    if (first == nullptr || second == nullptr || first->is_remote == second->is_remote ||
        !crash.is_folding())
      continue;
    const Limit limit{(first->is_remote ? first : second)->rigid_body,
                      (first->is_remote ? second : first)->rigid_body,
                      first->is_remote ? -crash.push() : crash.push(),
                      world_.time() + world_.log.network().longest_latency() + longer_crash};
    std::erase_if(limits_, [&](const Limit& each) {
      return each.copy == limit.copy && each.own == limit.own;
    });
    limits_.push_back(limit);
  }
  for (Limit& limit : limits_) limit.ended = frame_.state_of(limit.copy);
}

}  // namespace crumple
