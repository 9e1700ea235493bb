// Where fallen parts lie, which is the same for every peer.

#include "base/poses.h"
#include "body/image.h"
#include "systems/loose_parts.h"

namespace crumple {
namespace {

using Hold = LoosePart::Lying::Hold;

/// s of stillness after which the authority takes a part to be at rest, and after which a client
/// stops waiting for the authority to say so.
constexpr float resting_time = 0.4F;
constexpr float returning_time = 1.5F;
/// s between the authority's looks at a part, unless a part at rest has been touched.
constexpr float look_interval = 0.06F;
/// m by which a part may be off its place.
constexpr float rest_slack = 0.015F;
/// A wedged part may quiver or creep for ever. Each new place adds to its slack, up to this many
/// times over, until the part moves at so many m/s.
constexpr std::uint8_t most_creeps = 4;
constexpr float brisk_speed = 0.3F;
/// m/s. Gravity alone never gives a held part this much in a step.
constexpr float kicked_speed = 1.0F;
/// s in which a gliding part goes two thirds of the way, and m from beyond which it jumps.
constexpr float glide_time = 0.06F;
constexpr float longest_glide = 12.0F;

/// Roughly the m between the two poses of the part's furthest point.
float gap_between(const LoosePart& part, const Pose& first, const Pose& second) {
  return static_cast<float>(
             glm::distance(first.to_world(part.centre()), second.to_world(part.centre()))) +
         0.5F * glm::length(turn_of(glm::conjugate(first.rotation) * second.rotation));
}

void keep_to_rest(const WorldView& world, LoosePart& part, const RigidBodyState& state,
                  const Pose& rest) {
  LoosePart::Lying& lying = part.lying();
  if (lying.hold == Hold::held && glm::length(state.linear_velocity) > kicked_speed)
    lying.hold = Hold::free;
  if (lying.hold == Hold::free && lying.still_for > returning_time) lying.hold = Hold::gliding;
  const float gap = gap_between(part, state.pose, rest);
  if (lying.hold == Hold::free || (lying.hold == Hold::held && gap <= rest_slack)) return;

  Pose pose = rest;
  if (lying.hold == Hold::gliding && gap > 0.1F && gap < longest_glide) {
    const float share = 1.0F - std::exp(-world.seconds() / glide_time);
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

const PartRest* LooseParts::rest_of(const WorldBody& body, std::size_t part) const {
  const auto found = std::ranges::find(of(body).rests, part, &PartRest::part);
  return found == of(body).rests.end() ? nullptr : &*found;
}

void LooseParts::decide_rest(const WorldBody& body, LoosePart& part, const Pose& pose) {
  LoosePart::Lying& lying = part.lying();
  const PartRest* known = rest_of(body, part.index());
  const float slack = rest_slack * std::max(static_cast<float>(lying.creeps), 1.0F);
  const bool is_there = known != nullptr && gap_between(part, pose, known->pose()) <= slack;
  lying.hold = is_there ? Hold::held : Hold::free;
  if (is_there || lying.still_for < resting_time) return;
  const PartRest rest = PartRest::of(part.index(), pose);
  set_rest(body, rest);
  lying.hold = Hold::held;
  lying.still_for = 0.0F;
  if (lying.creeps < most_creeps) ++lying.creeps;
  log_.network().rested(body, rest);
}

void LooseParts::follow_fallen(const WorldBody& body) {
  for (LoosePart& part : of(body).loose) {
    if (part.state() != PartState::off) continue;
    LoosePart::Lying& lying = part.lying();
    lying.unseen_for += world_.seconds();
    const bool may_have_left = std::exchange(lying.is_touched, false) && lying.hold == Hold::held;
    if (!bodies_.is_guest() && !may_have_left && lying.unseen_for < look_interval) continue;
    const float waited = std::exchange(lying.unseen_for, 0.0F);
    const std::optional<RigidBodyState> state = world_.physics.state(part.rigid_body());
    if (!state || !is_finite(Vec3(state->pose.position))) continue;
    const bool is_still =
        glm::length(state->linear_velocity) < 0.05F && glm::length(state->angular_velocity) < 0.1F;
    lying.still_for = is_still ? lying.still_for + waited : 0.0F;
    if (glm::length(state->linear_velocity) > brisk_speed) lying.creeps = 0;
    if (!bodies_.is_guest()) {
      decide_rest(body, part, state->pose);
    } else if (const PartRest* rest = rest_of(body, part.index())) {
      keep_to_rest(world_, part, *state, rest->pose());
    }
  }
}

void LooseParts::set_rest(const WorldBody& body, const PartRest& rest) {
  std::pmr::vector<PartRest>& known = of(body).rests;
  std::erase_if(known, [&](const PartRest& each) { return each.part == rest.part; });
  known.insert(std::ranges::lower_bound(known, rest.part, {}, &PartRest::part), rest);
  if (LoosePart* part = find(body, rest.part)) part->lying().hold = Hold::gliding;
}

void LooseParts::prune_rests(const WorldBody& body, const Body& damage) {
  std::erase_if(of(body).rests, [&](const PartRest& rest) {
    return rest.part >= damage.definition().description().parts.size() ||
           damage.part(rest.part) != PartState::off;
  });
}

void LooseParts::restore_rests(const WorldBody& body, const BodyImage& image,
                               std::span<const PartRest> saved) {
  for (PartRest rest : saved) {
    const auto named = std::ranges::find(image.parts, rest.part, &PartImage::index);
    if (named == image.parts.end()) continue;
    LoosePart* part = find(body, part_in(body.definition(), *named));
    if (part == nullptr || part->state() != PartState::off) continue;
    rest.part = static_cast<std::uint8_t>(part->index());
    set_rest(body, rest);
    part->lying().hold = Hold::held;
    world_.physics.set_pose(part->rigid_body(), rest.pose());
    world_.physics.set_velocity(part->rigid_body(), Vec3(0.0F), Vec3(0.0F));
  }
}

}  // namespace crumple
