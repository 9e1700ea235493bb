#include "replication/passing.h"

namespace crumple {
namespace {

/// s for which a game may smooth a copy towards its new place, and the m and m/s within which it is
/// there.
constexpr double longest_smoothing = 1.0;
constexpr double placed_distance = 1.0;
constexpr float placed_speed = 2.0F;

bool is_on_course(const WorldBody& copy, const RigidBodyState& state, const Trajectory& course) {
  return glm::distance(state.pose.position, course.pose.position) < placed_distance &&
         glm::distance(copy.true_state(state).linear_velocity, course.velocity) < placed_speed;
}

/// m from its origin within which all of a body stays in a step.
float reach_in_step(const WorldBody& body, const RigidBodyState& state, float seconds) {
  const Box bounds = body.definition().lattice_bounds();
  return glm::length(glm::max(-bounds.min, bounds.max)) +
         2.0F * seconds * glm::length(state.linear_velocity);
}

}  // namespace

void Passing::replace(const Ghost& ghost) {
  std::erase_if(ghosts_, [&](const Ghost& each) { return each.body == ghost.body; });
  ghosts_.push_back(ghost);
}

void Passing::await(BodyId copy, const Trajectory& course, double time, double now) {
  replace({copy, now + longest_smoothing, course, time});
}

void Passing::add_pair(const WorldBody& first, const WorldBody& second) {
  if (!has(first, second)) pairs_.push_back({first.rigid_body, second.rigid_body});
}

void Passing::remove_pair(const WorldBody& first, const WorldBody& second) {
  std::erase_if(pairs_, [&](const YieldingPair& pair) {
    return pair.is_of(first.rigid_body, second.rigid_body);
  });
}

void Passing::clear() {
  ghosts_.clear();
  pairs_.clear();
}

bool Passing::has(const WorldBody& first, const WorldBody& second) const {
  return std::ranges::any_of(pairs_, [&](const YieldingPair& pair) {
    return pair.is_of(first.rigid_body, second.rigid_body);
  });
}

std::span<const YieldingPair> Passing::update(const NetworkView& world, double now) {
  earlier_.swap(pairs_);
  pairs_.clear();
  for (const YieldingPair& pair : earlier_) {
    if (world.bodies.find(pair.body) != nullptr && world.bodies.find(pair.other) != nullptr &&
        world.physics.state(pair.body) && world.physics.state(pair.other) &&
        world.physics.overlap(pair.body, pair.other))
      pairs_.push_back(pair);
  }
  for (Ghost& ghost : ghosts_) {
    const WorldBody* body = world.bodies.find(ghost.body);
    const std::optional<RigidBodyState> own =
        body != nullptr ? world.physics.state(body->rigid_body) : std::nullopt;
    if (!own) continue;
    const auto age = static_cast<float>(now - ghost.awaited_from);
    if (ghost.awaited && is_on_course(*body, *own, ghost.awaited->after(age))) ghost.until = now;
    const float reach = reach_in_step(*body, *own, world.seconds());
    world.bodies.for_each([&](const WorldBody& other) {
      if (&other == body || (!body->is_remote && !other.is_remote)) return;
      const std::optional<RigidBodyState> state = world.physics.state(other.rigid_body);
      if (!state || glm::distance(own->pose.position, state->pose.position) >
                        reach + reach_in_step(other, *state, world.seconds()))
        return;
      if (now < ghost.until || world.physics.overlap(body->rigid_body, other.rigid_body))
        add_pair(*body, other);
    });
  }
  std::erase_if(ghosts_, [&](const Ghost& each) { return each.until <= now; });
  return pairs_;
}

}  // namespace crumple
