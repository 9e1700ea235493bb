// Where fallen parts lie, which is the same for every peer.

#include "base/poses.h"
#include "world/world_state.h"

namespace crumple {
namespace {

using Hold = LoosePart::Lying::Hold;

/// s of stillness after which the authority takes a part to be at rest, and after which a client
/// stops waiting for it to say so.
constexpr float resting_time = 0.4F;
constexpr float returning_time = 1.5F;
/// s between the authority's looks at a part, unless one that is at rest has been touched.
constexpr float look_interval = 0.06F;
/// m by which a part may be off its place.
constexpr float rest_slack = 0.015F;
/// One that is wedged may quiver or creep for ever. Each new place adds to its slack, up to this
/// many times over, until it moves at so many m/s.
constexpr std::uint8_t most_creeps = 4;
constexpr float brisk_speed = 0.3F;
/// m/s. Gravity alone never gives a held part this much in a step.
constexpr float kicked_speed = 1.0F;
/// s in which a gliding part goes two thirds of the way, and m from beyond which it jumps.
constexpr float glide_time = 0.06F;
constexpr float longest_glide = 12.0F;

const PartRest* rest_of(const Member& member, std::size_t part) {
  const auto found = std::ranges::find(member.rests, part, &PartRest::part);
  return found == member.rests.end() ? nullptr : &*found;
}

/// m, about, by which its furthest point is off.
float gap_between(const LoosePart& part, const Pose& first, const Pose& second) {
  return static_cast<float>(
             glm::distance(first.to_world(part.centre()), second.to_world(part.centre()))) +
         0.5F * glm::length(turn_of(glm::conjugate(first.rotation) * second.rotation));
}

void decide_rest(World::State& world, Member& member, LoosePart& part, const Pose& pose) {
  LoosePart::Lying& lying = part.lying();
  const PartRest* known = rest_of(member, part.index());
  const float slack = rest_slack * std::max(static_cast<float>(lying.creeps), 1.0F);
  const bool is_there = known != nullptr && gap_between(part, pose, known->pose()) <= slack;
  lying.hold = is_there ? Hold::held : Hold::free;
  if (is_there || lying.still_for < resting_time) return;
  const PartRest rest = PartRest::of(part.index(), pose);
  set_rest(member, rest);
  lying.hold = Hold::held;
  lying.still_for = 0.0F;
  if (lying.creeps < most_creeps) ++lying.creeps;
  if (world.replication) world.replication->rested(member, rest);
}

void keep_to_rest(World::State& world, LoosePart& part, const RigidBodyState& state,
                  const Pose& rest) {
  LoosePart::Lying& lying = part.lying();
  if (lying.hold == Hold::held && glm::length(state.linear_velocity) > kicked_speed)
    lying.hold = Hold::free;
  if (lying.hold == Hold::free && lying.still_for > returning_time) lying.hold = Hold::gliding;
  const float gap = gap_between(part, state.pose, rest);
  if (lying.hold == Hold::free || (lying.hold == Hold::held && gap <= rest_slack)) return;

  Pose pose = rest;
  if (lying.hold == Hold::gliding && gap > 0.1F && gap < longest_glide) {
    const float share = 1.0F - std::exp(-world.step / glide_time);
    const WorldPoint centre =
        glm::mix(state.centre_of_mass, rest.to_world(part.centre()), static_cast<double>(share));
    const Vec3 turn = turn_of(glm::conjugate(state.pose.rotation) * rest.rotation);
    pose.rotation = glm::normalize(state.pose.rotation * rotation_by(turn * share));
    pose.position = centre - WorldPoint(pose.rotation * part.centre());
  } else {
    lying.hold = Hold::held;
  }
  world.physics.set_pose(part.rigid_body(), pose);
  world.physics.set_velocity(part.rigid_body(), Vec3(0.0F), Vec3(0.0F));
}

}  // namespace

void follow_fallen_parts(World::State& world, Member& member) {
  for (LoosePart& part : member.loose) {
    if (part.state() != PartState::off) continue;
    LoosePart::Lying& lying = part.lying();
    lying.unseen_for += world.step;
    const bool may_have_left = std::exchange(lying.is_touched, false) && lying.hold == Hold::held;
    if (!world.surroundings.is_guest && !may_have_left && lying.unseen_for < look_interval)
      continue;
    const float waited = std::exchange(lying.unseen_for, 0.0F);
    const std::optional<RigidBodyState> state = world.physics.state(part.rigid_body());
    if (!state || !is_finite(Vec3(state->pose.position))) continue;
    const bool is_still =
        glm::length(state->linear_velocity) < 0.05F && glm::length(state->angular_velocity) < 0.1F;
    lying.still_for = is_still ? lying.still_for + waited : 0.0F;
    if (glm::length(state->linear_velocity) > brisk_speed) lying.creeps = 0;
    if (!world.surroundings.is_guest) {
      decide_rest(world, member, part, state->pose);
    } else if (const PartRest* rest = rest_of(member, part.index())) {
      keep_to_rest(world, part, *state, rest->pose());
    }
  }
}

void set_rest(Member& member, const PartRest& rest) {
  std::erase_if(member.rests, [&](const PartRest& known) { return known.part == rest.part; });
  member.rests.insert(std::ranges::lower_bound(member.rests, rest.part, {}, &PartRest::part), rest);
  const auto part = std::ranges::find(member.loose, rest.part, &LoosePart::index);
  if (part != member.loose.end()) part->lying().hold = Hold::gliding;
}

const PartRest* held_rest(const Member& member, std::size_t part) {
  const auto loose = std::ranges::find(member.loose, part, &LoosePart::index);
  const bool is_held = loose != member.loose.end() && loose->state() == PartState::off &&
                       loose->lying().hold == Hold::held;
  return is_held ? rest_of(member, part) : nullptr;
}

void prune_rests(Member& member, const Body& body) {
  std::erase_if(member.rests, [&](const PartRest& rest) {
    return rest.part >= body.definition().description().parts.size() ||
           body.part(rest.part) != PartState::off;
  });
}

std::uint64_t hash_of_rests(const Member& member) {
  std::uint64_t sum = 0;
  for (const PartRest& rest : member.rests) sum += rest.hash();
  return sum;
}

}  // namespace crumple
