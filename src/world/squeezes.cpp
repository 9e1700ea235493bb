#include "world/squeezes.h"

#include "body/crush_law.h"
#include "world/rewinder.h"
#include "world/true_motion.h"

namespace crumple {
namespace {

/// The share of the force that folds a body's whole width, under which leaning does no damage. By
/// default that is about twice the body's weight.
constexpr float least_share = 0.15F;

float least_force(const Member& member) {
  return least_share * CrushLaw(member.body.definition(), member.body.damage_scale()).strength /
         true_state(&member, member.stepped_from).inverse_mass;
}

}  // namespace

void Squeezes::let_go(World::State& world, std::pmr::vector<YieldingPair>& pairs) {
  for (auto pinch = pinches_.begin(); pinch != pinches_.end();)
    pinch = pinch->has_parted(world) ? pinches_.erase(pinch) : pinch + 1;
  for (Pinch& pinch : pinches_) {
    if (const std::optional<YieldingPair> pair = pinch.let_go(world)) pairs.push_back(*pair);
  }
}

void Squeezes::read_forces(World::State& world) {
  if (world.step == 0.0F) return;
  for (Pinch& pinch : pinches_) pinch.read_force(world);
}

Pinch* Squeezes::find_pinch(RigidBodyId trapped, RigidBodyId heavy) {
  const auto found = std::ranges::find_if(pinches_, [&](const Pinch& each) {
    return each.trapped() == trapped && each.heavy() == heavy;
  });
  return found == pinches_.end() ? nullptr : &*found;
}

void Squeezes::hear(World::State& world, const Member& trapped, const Member& presser,
                    float force) {
  const float most = hardest_drive / true_state(&presser, presser.stepped_from).inverse_mass;
  if (Pinch* pinch = find_pinch(trapped.rigid_body, presser.rigid_body))
    pinch->hear(world, std::min(force, most));
}

void Squeezes::doubt(RigidBodyId trapped, RigidBodyId presser) {
  if (Pinch* pinch = find_pinch(trapped, presser)) pinch->doubt();
}

void Squeezes::drive(Mover& copy) const {
  for (const Pinch& pinch : pinches_) pinch.drive(copy);
}

void Squeezes::weigh(World::State& world, const Member& member, const Patch& pressed,
                     const Patch* backed) {
  const Member* presser = world.find(pressed.other.body);
  const bool is_told = presser != nullptr && presser->is_remote;
  if (member.is_remote && (presser == nullptr || is_told)) return;
  const std::optional<RigidBodyState> other = is_told ? true_state(presser, presser->stepped_from)
                                              : presser != nullptr
                                                  ? presser->stepped_from
                                                  : world.physics.state(pressed.other.body);
  if (!other || is_loose_thing(other->kind)) return;
  const std::optional<Patch> behind = backed != nullptr ? std::optional(*backed) : std::nullopt;
  const bool is_folding = !world.crushes->of(member.rigid_body).empty();
  if (other->inverse_mass == 0.0F) {
    if (presser != nullptr || backed == nullptr || is_folding) return;
    const std::optional<RigidBodyState> backing = world.physics.state(backed->other.body);
    const float closing = glm::dot(pressed.other.velocity - backed->other.velocity, pressed.push);
    if (closing > 0.5F * resting_speed && glm::dot(pressed.other.velocity, pressed.push) > 0.0F &&
        backing && backing->inverse_mass == 0.0F)
      due_.push_back({pressed, behind, true});
    return;
  }

  const float least = least_force(member);
  if (hardest_drive / other->inverse_mass < least) return;
  const Pinch::Copy copy = is_told ? Pinch::Copy::heavy : Pinch::Copy::neither;
  const Pinch::Touch touch{pressed, backed != nullptr ? backed->other.body : RigidBodyId{},
                           member.is_remote ? Pinch::Copy::trapped : copy, least};
  Pinch* pinch = find_pinch(pressed.own.body, pressed.other.body);
  if (pinch == nullptr) pinch = &pinches_.emplace_back(touch, member.body.epoch(), world.time);
  if (pinch->press(touch, *other, world.time, is_folding)) due_.push_back({pressed, behind, false});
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
    // An engine tells nothing of what is behind a copy that it does not move.
    const bool is_kinematic = member.stepped_from.inverse_mass == 0.0F;
    if ((is_kinematic && !member.is_remote) || !can_give_way(world, &member)) continue;
    const std::size_t before = due_.size();
    for (const Patch& pressed : own) {
      const auto backed = std::ranges::find_if(own, [&](const Patch& each) {
        return glm::dot(each.push, pressed.push) < opposed &&
               each.other.body != pressed.other.body && !is_part(each) &&
               !world.scenery.spares(body, each.other.body);
      });
      const bool is_load = pressed.push.y < opposed &&
                           glm::length(member.stepped_from.linear_velocity) < parked_speed;
      if ((backed != own.end() || is_load || is_kinematic) && !is_part(pressed) &&
          due_.size() == before)
        weigh(world, member, pressed, backed != own.end() ? &*backed : nullptr);
    }
  }
  return due_;
}

bool Squeezes::accounts_for(const Patch& patch, double time) const {
  return std::ranges::any_of(pinches_,
                             [&](const Pinch& pinch) { return pinch.accounts_for(patch, time); });
}

void Squeezes::list_ignored_pairs(ContactTable& table) const {
  for (const Pinch& pinch : pinches_) {
    if (pinch.is_let_go()) table.ignore(pinch.trapped(), pinch.heavy());
  }
}

void Squeezes::resume(RigidBodyId body) {
  for (Pinch& pinch : pinches_) {
    if (pinch.trapped() == body) pinch.resume();
  }
}

}  // namespace crumple
