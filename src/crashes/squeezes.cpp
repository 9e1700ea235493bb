#include "crashes/squeezes.h"

#include "body/crush_law.h"
#include "crashes/rewinder.h"

namespace crumple {
namespace {

/// The share of the force that folds a body's whole width, under which leaning does no damage. By
/// default that is about twice the body's weight.
constexpr float least_share = 0.15F;

}  // namespace

void Squeezes::let_go(std::pmr::vector<YieldingPair>& pairs) {
  for (auto pinch = pinches_.begin(); pinch != pinches_.end();)
    pinch = pinch->has_parted(world_) ? pinches_.erase(pinch) : pinch + 1;
  for (Pinch& pinch : pinches_) {
    if (const std::optional<YieldingPair> pair = pinch.let_go(world_)) pairs.push_back(*pair);
  }
}

void Squeezes::read_forces() {
  if (world_.seconds() == 0.0F) return;
  for (Pinch& pinch : pinches_) pinch.read_force(world_);
}

Pinch* Squeezes::find_pinch(RigidBodyId trapped, RigidBodyId heavy) {
  const auto found = std::ranges::find_if(pinches_, [&](const Pinch& each) {
    return each.trapped() == trapped && each.heavy() == heavy;
  });
  return found == pinches_.end() ? nullptr : &*found;
}

void Squeezes::hear(const WorldBody& trapped, const WorldBody& presser,
                    std::optional<float> force) {
  Pinch* pinch = find_pinch(trapped.rigid_body, presser.rigid_body);
  if (pinch == nullptr) return;
  if (!force) return pinch->forget_force();
  const float most = hardest_drive / presser.true_state(world_.start_of(presser)).inverse_mass;
  pinch->hear(world_, std::min(*force, most));
}

void Squeezes::drive(SolverBody& copy) const {
  for (const Pinch& pinch : pinches_) pinch.drive(copy);
}

void Squeezes::weigh(const WorldBody& body, const Patch& pressed,
                     const std::optional<Patch>& backed) {
  const WorldBody* presser = world_.bodies.find(pressed.other.body);
  const bool is_told = presser != nullptr && presser->is_remote;
  if (body.is_remote && (presser == nullptr || is_told)) return;
  const std::optional<RigidBodyState> other =
      is_told              ? presser->true_state(world_.start_of(*presser))
      : presser != nullptr ? world_.start_of(*presser)
                           : world_.physics.state(pressed.other.body);
  if (!other || is_loose_thing(other->kind)) return;
  const bool is_folding = !world_.crashes.of(body.rigid_body).empty();
  if (other->inverse_mass == 0.0F) {
    if (presser != nullptr || !backed || is_folding) return;
    const std::optional<RigidBodyState> backing = world_.physics.state(backed->other.body);
    const float closing = glm::dot(pressed.other.velocity - backed->other.velocity, pressed.push);
    if (closing > 0.5F * resting_speed && glm::dot(pressed.other.velocity, pressed.push) > 0.0F &&
        backing && backing->inverse_mass == 0.0F)
      due_.push_back({pressed, backed, true});
    return;
  }

  const float least = least_share *
                      CrushLaw(body.definition(), body.damage.damage_scale()).strength /
                      body.true_state(world_.start_of(body)).inverse_mass;
  if (hardest_drive / other->inverse_mass < least) return;
  const Pinch::Copy copy = is_told ? Pinch::Copy::heavy : Pinch::Copy::neither;
  const Pinch::Touch touch{pressed, backed ? backed->other.body : RigidBodyId{},
                           body.is_remote ? Pinch::Copy::trapped : copy, least};
  Pinch* pinch = find_pinch(pressed.own.body, pressed.other.body);
  if (pinch == nullptr) pinch = &pinches_.emplace_back(touch, body.damage.epoch(), world_.time());
  if (pinch->press(touch, *other, world_.time(), is_folding))
    due_.push_back({pressed, backed, false});
}

std::span<const Squeeze> Squeezes::find() {
  std::span<const Patch> patches = world_.frame.patches();
  due_.clear();
  const auto is_part = [&](const Patch& patch) {
    return world_.bodies.find_part(patch.other.body) != nullptr;
  };
  while (!patches.empty()) {
    const RigidBodyId id = patches.front().own.body;
    const auto end =
        std::ranges::find_if(patches, [&](const Patch& each) { return each.own.body != id; });
    const std::span own(patches.begin(), end);
    patches = patches.subspan(own.size());
    const WorldBody& body = *world_.bodies.find(id);
    // An engine tells nothing of what is behind a copy that it does not move.
    const bool is_kinematic = world_.start_of(body).inverse_mass == 0.0F;
    if ((is_kinematic && !body.is_remote) || !world_.can_give_way(&body)) continue;
    const std::size_t before = due_.size();
    for (const Patch& pressed : own) {
      const auto backed = std::ranges::find_if(own, [&](const Patch& each) {
        return glm::dot(each.push, pressed.push) < opposing_cosine &&
               each.other.body != pressed.other.body && !is_part(each) &&
               !world_.scenery.spares(id, each.other.body);
      });
      const bool is_load = pressed.push.y < opposing_cosine &&
                           glm::length(world_.start_of(body).linear_velocity) < parked_speed;
      if ((backed != own.end() || is_load || is_kinematic) && !is_part(pressed) &&
          due_.size() == before)
        weigh(body, pressed, backed != own.end() ? std::optional(*backed) : std::nullopt);
    }
  }
  return due_;
}

bool Squeezes::accounts_for(const Patch& patch) const {
  return std::ranges::any_of(
      pinches_, [&](const Pinch& pinch) { return pinch.accounts_for(patch, world_.time()); });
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
