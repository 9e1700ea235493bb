#include "replication/passing.h"

namespace crumple {
namespace {

/// The m and m/s within which a copy is on its new course.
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

void Passing::add(const Ghost& ghost) {
  std::erase_if(ghosts_, [&](const Ghost& each) { return each.body == ghost.body; });
  ghosts_.push_back(ghost);
}

void Passing::add_pair(const WorldBody& first, const WorldBody& second) {
  if (!has(first, second)) pairs_.push_back({first.rigid_body, second.rigid_body});
}

void Passing::remove_pair(const WorldBody& first, const WorldBody& second) {
  std::erase_if(pairs_, [&](const YieldingPair& pair) {
    return pair.is_of(first.rigid_body, second.rigid_body);
  });
}

bool Passing::has(const WorldBody& first, const WorldBody& second) const {
  return std::ranges::any_of(pairs_, [&](const YieldingPair& pair) {
    return pair.is_of(first.rigid_body, second.rigid_body);
  });
}

std::span<const YieldingPair> Passing::update(const NetworkView& world, double now) {
  std::erase_if(pairs_, [&](const YieldingPair& pair) {
    return world.bodies.find(pair.body) == nullptr || world.bodies.find(pair.other) == nullptr ||
           !world.physics.state(pair.body) || !world.physics.state(pair.other) ||
           !world.physics.overlap(pair.body, pair.other);
  });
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
