#include "world/squeezes.h"

#include "base/poses.h"
#include "body/crush_law.h"
#include "world/rewinder.h"

namespace crumple {
namespace {

/// The cosine beyond which two pushes oppose each other.
constexpr float opposed = -0.7F;
/// The share of the force that folds a body's whole width, under which leaning does no damage. By
/// default that is about twice the body's weight.
constexpr float least_share = 0.15F;
/// m/s². Neither its weight nor its wheels drive a body harder.
constexpr float hardest_drive = 12.0F;
/// A force must have grown by this much to crush further.
constexpr float least_growth = 1.15F;
/// s from a pinch to its first gauge, and between the later ones. Those leave a load time to sleep.
constexpr double first_gauge = 0.1;
constexpr double gauge_interval = 0.75;
/// s without a touch after which a pinch is forgotten, if the two are then so many m apart. Bodies
/// that sleep have no contacts.
constexpr double pinch_memory = 2.0;
constexpr double parted = 0.3;
/// m/s under which a heavy body only settles into a squeeze, and an engine only jitters under it.
constexpr float settling_speed = 1.5F;
constexpr float fastest_jitter = 3.0F;
/// s for which they may be out of touch as it does.
constexpr double settling_time = 0.5;
/// m that any of the three may move before a held body is the engine's again.
constexpr double held_within = 0.1;
/// m/s. A vehicle that is faster is carrying its load, and is not being crushed by it.
constexpr float parked_speed = 0.5F;

}  // namespace

bool Squeezes::Pinch::is_growing() const { return force > std::max(least, least_growth * borne); }

std::optional<std::array<WorldPoint, 3>> Squeezes::places_of(const World::State& world,
                                                             const Pinch& pinch) {
  std::array<WorldPoint, 3> places{};
  auto place = places.begin();
  for (const RigidBodyId body : {pinch.patch.own.body, pinch.patch.other.body, pinch.backing}) {
    const std::optional<RigidBodyState> state = body ? world.physics.state(body) : std::nullopt;
    if (!state || state->is_absent || glm::length(state->linear_velocity) > parked_speed)
      return std::nullopt;
    // A held body passes on no force, so it would never learn that its backing can now be moved.
    if (body == pinch.backing && state->inverse_mass > 0.0F) return std::nullopt;
    *place++ = state->centre_of_mass;
  }
  return places;
}

void Squeezes::choose_hold(const World::State& world, Pinch& pinch) {
  // A weight is left to the engine, where it can sleep.
  const bool begins = std::exchange(pinch.was_folding, false) && pinch.has_crushed &&
                      std::abs(pinch.patch.push.y) < -opposed;
  if (!begins && !pinch.held_at) return;
  const std::optional<std::array<WorldPoint, 3>> places = places_of(world, pinch);
  if (begins) pinch.held_at = places;
  const auto is_still = [](WorldPoint now, WorldPoint then) {
    return glm::distance(now, then) < held_within;
  };
  if (places && pinch.held_at && std::ranges::equal(*places, *pinch.held_at, is_still) &&
      pinch.force > pinch.least && !pinch.is_growing()) {
    pinch.seen = world.time;
  } else {
    pinch.held_at.reset();
  }
}

bool Squeezes::has_parted(World::State& world, Pinch& pinch) {
  const Member* member = world.find(pinch.patch.own.body);
  if (member == nullptr || member->body.epoch() != pinch.epoch) return true;
  if (world.time < std::max(pinch.seen + pinch_memory, pinch.next_check)) return false;
  pinch.next_check = world.time + pinch_memory;
  const Patch& patch = pinch.patch;
  const std::optional<RigidBodyState> own = world.physics.state(patch.own.body);
  const std::optional<RigidBodyState> other = world.physics.state(patch.other.body);
  return !own || !other ||
         glm::distance(own->pose.to_world(patch.own.local_point),
                       other->pose.to_world(patch.other.local_point)) > parted;
}

void Squeezes::let_go(World::State& world, std::pmr::vector<YieldingPair>& pairs) {
  for (auto pinch = pinches_.begin(); pinch != pinches_.end();)
    pinch = has_parted(world, *pinch) ? pinches_.erase(pinch) : pinch + 1;
  for (Pinch& pinch : pinches_) {
    const Patch& patch = pinch.patch;
    const std::optional<RigidBodyState> heavy = world.physics.state(patch.other.body);
    pinch.speed = heavy ? glm::dot(heavy->linear_velocity, patch.push) : 0.0F;
    pinch.released.reset();
    if (!world.crushes->of(patch.own.body).empty()) {
      pinch.held_at.reset();
      pinch.was_folding = true;
      pinch.seen = world.time;
      continue;
    }
    choose_hold(world, pinch);
    const bool is_due = pinch.seen >= world.judged_at && world.time >= pinch.next_gauge &&
                        patch.closing_speed() < settling_speed;
    if (!heavy || (!pinch.held_at && !is_due)) continue;
    pinch.released = heavy;
    pairs.push_back({patch.own.body, patch.other.body, patch.other.point, patch.push});
  }
}

void Squeezes::read_forces(World::State& world) {
  if (world.step == 0.0F) return;
  for (Pinch& pinch : pinches_) {
    const RigidBodyId heavy = pinch.patch.other.body;
    const std::optional<RigidBodyState> before = std::exchange(pinch.released, std::nullopt);
    const std::optional<RigidBodyState> now = before ? world.physics.state(heavy) : std::nullopt;
    if (!before || !now || now->inverse_mass == 0.0F) continue;
    const Vec3 push = pinch.patch.push;
    const Vec3 gained = now->linear_velocity - before->linear_velocity;
    const float gain = glm::dot(gained, push);
    pinch.next_gauge = world.time + gauge_interval;
    // Any more is a blow from something else, which the next step passes on.
    const bool is_steady = gain > 0.0F && glm::length(gained) < 2.0F * hardest_drive * world.step;
    pinch.force = is_steady ? gain / (now->inverse_mass * world.step) : 0.0F;
    if (!is_steady) continue;
    if (pinch.held_at) {
      // Its springs still work.
      Pose pose = now->pose;
      pose.position += WorldPoint(across(Vec3((*pinch.held_at)[1] - now->centre_of_mass), upwards));
      world.physics.set_pose(heavy, pose);
      world.physics.set_velocity(heavy, upwards * now->linear_velocity.y,
                                 across(now->angular_velocity, upwards));
    } else {
      world.physics.set_velocity(heavy, now->linear_velocity - push * gain,
                                 before->angular_velocity);
    }
  }
}

void Squeezes::weigh(World::State& world, const Member& member, const Patch& pressed,
                     const Patch* backed) {
  const Member* presser = world.find(pressed.other.body);
  const std::optional<RigidBodyState> other =
      presser != nullptr ? presser->stepped_from : world.physics.state(pressed.other.body);
  // Another peer's vehicle is moved by its corrections, which are no force.
  if (!other || is_loose_thing(other->kind) || (presser != nullptr && presser->is_remote)) return;
  const std::optional<Patch> behind = backed != nullptr ? std::optional(*backed) : std::nullopt;
  if (other->inverse_mass == 0.0F) {
    if (presser != nullptr || backed == nullptr) return;
    const std::optional<RigidBodyState> backing = world.physics.state(backed->other.body);
    const float closing = glm::dot(pressed.other.velocity - backed->other.velocity, pressed.push);
    if (closing > 0.5F * resting_speed && glm::dot(pressed.other.velocity, pressed.push) > 0.0F &&
        backing && backing->inverse_mass == 0.0F)
      due_.push_back({pressed, behind, true});
    return;
  }

  const float least = least_share *
                      CrushLaw(member.body.definition(), member.body.damage_scale()).strength /
                      member.stepped_from.inverse_mass;
  if (hardest_drive / other->inverse_mass < least) return;
  auto pinch = std::ranges::find_if(pinches_, [&](const Pinch& each) {
    return each.patch.own.body == pressed.own.body && each.patch.other.body == pressed.other.body;
  });
  if (pinch == pinches_.end())
    pinch = pinches_.insert(pinch,
                            {.epoch = member.body.epoch(), .next_gauge = world.time + first_gauge});
  pinch->patch = pressed;
  pinch->backing = backed != nullptr ? backed->other.body : RigidBodyId{};
  pinch->seen = world.time;
  pinch->least = least;
  pinch->speed = glm::dot(other->linear_velocity, pressed.push);
  if (!pinch->is_growing()) return;
  pinch->borne = pinch->force;
  pinch->has_crushed = true;
  due_.push_back({pressed, behind, false});
}

std::span<const Squeeze> Squeezes::find(World::State& world, std::span<const Patch> patches) {
  due_.clear();
  const auto is_part = [&](const Patch& patch) {
    return world.part_owners.find(patch.other.body) != nullptr;
  };
  while (!patches.empty()) {
    const RigidBodyId body = patches.front().own.body;
    const auto end =
        std::ranges::find_if(patches, [&](const Patch& each) { return each.own.body != body; });
    const std::span own(patches.begin(), end);
    patches = patches.subspan(own.size());
    const Member& member = *world.find(body);
    if (member.is_remote || member.stepped_from.inverse_mass == 0.0F ||
        !can_give_way(world, &member) || !world.crushes->of(body).empty()) {
      continue;
    }
    const std::size_t before = due_.size();
    for (const Patch& pressed : own) {
      const auto backed = std::ranges::find_if(own, [&](const Patch& each) {
        return glm::dot(each.push, pressed.push) < opposed &&
               each.other.body != pressed.other.body && !is_part(each) &&
               !world.scenery.spares(body, each.other.body);
      });
      const bool is_load = pressed.push.y < opposed &&
                           glm::length(member.stepped_from.linear_velocity) < parked_speed;
      if ((backed != own.end() || is_load) && !is_part(pressed) && due_.size() == before)
        weigh(world, member, pressed, backed != own.end() ? &*backed : nullptr);
    }
  }
  return due_;
}

bool Squeezes::accounts_for(const Patch& patch, double time) const {
  return std::ranges::any_of(pinches_, [&](const Pinch& pinch) {
    const YieldingPair pair{patch.own.body, patch.other.body};
    const RigidBodyId body = pinch.patch.own.body;
    const float settling = pinch.has_crushed ? settling_speed : 0.5F * parked_speed;
    return time < pinch.seen + settling_time && pinch.speed < settling &&
           patch.closing_speed() < fastest_jitter &&
           (pair.is_of(body, pinch.patch.other.body) || pair.is_of(body, pinch.backing));
  });
}

void Squeezes::resume(RigidBodyId body) {
  for (Pinch& pinch : pinches_) {
    if (pinch.patch.own.body == body) pinch.borne = 0.0F;
  }
}

}  // namespace crumple
