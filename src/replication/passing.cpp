#include "replication/passing.h"

#include "world/true_motion.h"

namespace crumple {
namespace {

/// s for which a game may smooth a copy towards its new place, and the m and m/s within which it is
/// there.
constexpr double longest_smoothing = 1.0;
constexpr double placed_distance = 1.0;
constexpr float placed_speed = 2.0F;

bool is_on_course(const Member& copy, const RigidBodyState& state, const Course& course) {
  return glm::distance(state.pose.position, course.pose.position) < placed_distance &&
         glm::distance(true_state(&copy, state).linear_velocity, course.velocity) < placed_speed;
}

/// m from its origin within which all of a body stays in a step.
float reach_in_step(const Member& member, const RigidBodyState& state, float seconds) {
  const Box bounds = member.body.definition().lattice_bounds();
  return glm::length(glm::max(-bounds.min, bounds.max)) +
         2.0F * seconds * glm::length(state.linear_velocity);
}

}  // namespace

void Passing::replace(const Ghost& ghost) {
  std::erase_if(ghosts_, [&](const Ghost& each) { return each.body == ghost.body; });
  ghosts_.push_back(ghost);
}

void Passing::await(BodyId copy, const Course& course, double time, double now) {
  replace({copy, now + longest_smoothing, course, time});
}

void Passing::add_pair(const Member& first, const Member& second) {
  if (!has(first, second)) pairs_.push_back({first.rigid_body, second.rigid_body});
}

void Passing::remove_pair(const Member& first, const Member& second) {
  std::erase_if(pairs_, [&](const YieldingPair& pair) {
    return pair.is_of(first.rigid_body, second.rigid_body);
  });
}

void Passing::clear() {
  ghosts_.clear();
  pairs_.clear();
}

bool Passing::has(const Member& first, const Member& second) const {
  return std::ranges::any_of(pairs_, [&](const YieldingPair& pair) {
    return pair.is_of(first.rigid_body, second.rigid_body);
  });
}

std::span<const YieldingPair> Passing::update(World::State& world, double now) {
  earlier_.swap(pairs_);
  pairs_.clear();
  for (const YieldingPair& pair : earlier_) {
    if (world.find(pair.body) != nullptr && world.find(pair.other) != nullptr &&
        world.physics.state(pair.body) && world.physics.state(pair.other) &&
        world.physics.overlap(pair.body, pair.other))
      pairs_.push_back(pair);
  }
  for (Ghost& ghost : ghosts_) {
    const Member* member = world.find(ghost.body);
    const std::optional<RigidBodyState> own =
        member != nullptr ? world.physics.state(member->rigid_body) : std::nullopt;
    if (!own) continue;
    const auto age = static_cast<float>(now - ghost.awaited_from);
    if (ghost.awaited && is_on_course(*member, *own, ghost.awaited->after(age))) ghost.until = now;
    const float reach = reach_in_step(*member, *own, world.step);
    world.for_each_member([&](const Member& other) {
      if (&other == member || (!member->is_remote && !other.is_remote)) return;
      const std::optional<RigidBodyState> state = world.physics.state(other.rigid_body);
      if (!state || glm::distance(own->pose.position, state->pose.position) >
                        reach + reach_in_step(other, *state, world.step))
        return;
      if (now < ghost.until || world.physics.overlap(member->rigid_body, other.rigid_body))
        add_pair(*member, other);
    });
  }
  std::erase_if(ghosts_, [&](const Ghost& each) { return each.until <= now; });
  return pairs_;
}

}  // namespace crumple
