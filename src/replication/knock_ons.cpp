// What stands or falls with a collision that is on trial. A copy in the wrong place is as solid as
// a true one, and may throw a car into a wall or into a third. Those dents show, since they can be
// taken back. All else that happens to the car is held.

#include "base/poses.h"
#include "replication/network_state.h"
#include "world/true_motion.h"

namespace crumple {
namespace {

/// m/s by which a blow must change the motion of a car's ends to throw it anywhere.
constexpr float least_knock = 0.5F;
/// A crash was coming anyway if the old course leads into it within so many s more, with this share
/// of its speed.
constexpr float crash_lead = 0.3F;
constexpr float crash_share = 0.7F;
/// m to one side of its old course from which a car meets other things than it would have.
constexpr float least_astray = 0.3F;
/// A blow that was truly under this share of its speed tears and breaks nothing.
constexpr float least_harming_share = 0.5F;

}  // namespace

bool Network::State::is_unsettled(const Trial& trial) const {
  return !trial.pairs.empty() && (trial.is_open() || step_time() < trial.reels_until);
}

bool Network::State::has_thrown(const Track::Blow& blow, const Patch& patch) {
  const Member* own = world.find(patch.own.body);
  const double now = step_time();
  if (own == nullptr || track_of(*own).has_jumped(blow.time, now)) return false;
  const float closing = glm::dot(patch.other.velocity - patch.own.velocity, patch.push);
  // The other has run into it.
  if (glm::dot(patch.other.velocity, patch.push) > std::max(crash_share * closing, least_knock))
    return false;
  const Course& before = blow.before;
  const double worked = std::min(now, blow.time + fresh_blow);
  const Course present{.velocity = patch.own.velocity, .spin = patch.own.spin};
  const Course hit = worked < now ? track_of(*own).at(worked).value_or(present) : present;
  const Course spared = before.after(static_cast<float>(worked - blow.time));
  const float reach = 0.5F * glm::length(own->body.definition().lattice_bounds().size());
  if (glm::distance(hit.velocity, spared.velocity) + reach * std::abs(hit.spin.y - spared.spin.y) <
      least_knock)
    return false;

  const Course unhit = before.after(static_cast<float>(now - blow.time) + crash_lead);
  const Vec3 travel(unhit.pose.position - before.pose.position);
  return glm::dot(patch.other.velocity - unhit.velocity, patch.push) < crash_share * closing ||
         glm::length(travel) < resting_speed ||
         !world.physics.sweep(patch.own.body, before.pose, travel, patch.other.body);
}

bool Network::State::note_knock_on(const Patch& patch) {
  const Trial::Pair pair{patch.own.body, patch.other.body};
  for (Trial& trial : trials_) {
    if (!is_unsettled(trial) || std::ranges::is_permutation(pair, trial.pairs.front())) continue;
    for (const Patch& felt : {patch, patch.reversed()}) {
      const Trial::Thrown* thrown = trial.find_thrown(felt.own.body);
      if (thrown == nullptr || trial.covers(pair[0], pair[1]) || !has_thrown(thrown->blow, felt))
        continue;
      trial.pairs.push_back(pair);
      const Member* next = world.find(felt.other.body);
      if (next != nullptr && !next->is_remote && trial.find_thrown(next->rigid_body) == nullptr)
        trial.thrown.push_back({next->rigid_body, {step_time(), Course::of(next->stepped_from)}});
    }
    if (!trial.is_open() && trial.covers(pair[0], pair[1])) return false;
  }
  return true;
}

wire::Knock Network::State::knock_behind(RigidBodyId first, RigidBodyId second) const {
  const auto found = std::ranges::find_if(trials_, [&](const Trial& each) {
    return each.is_open() && each.covers(first, second) &&
           !std::ranges::is_permutation(Trial::Pair{first, second}, each.pairs.front());
  });
  return found == trials_.end() ? wire::Knock{} : found->name();
}

wire::Knock Network::State::knock_under_way(const Member& own, const Member& copy) const {
  const auto found = std::ranges::find_if(trials_, [&](const Trial& each) {
    return is_unsettled(each) && each.find_thrown(own.rigid_body) != nullptr &&
           !each.is_of(own.body.stable_id(), copy.body.stable_id());
  });
  return found == trials_.end() ? wire::Knock{} : found->name();
}

bool Network::State::is_provisional(RigidBodyId first, RigidBodyId second) const {
  return std::ranges::any_of(
      trials_, [&](const Trial& each) { return each.is_open() && each.covers(first, second); });
}

bool Network::State::holds(const Shock& shock) {
  const Member* member = world.find(shock.body);
  const auto trial = std::ranges::find_if(trials_, [&](const Trial& each) {
    return member != nullptr && each.is_open() && each.covers(member->rigid_body, shock.other);
  });
  if (trial == trials_.end()) return false;
  // A client leaves it to the authority, whose word on the glass comes with the ruling.
  if (authority() != nullptr) trial->shocks.push_back(shock);
  return true;
}

bool Network::State::is_off_course(const Trial& trial, const Member& member) const {
  const Trial::Thrown* thrown = trial.find_thrown(member.rigid_body);
  if (thrown == nullptr || !is_unsettled(trial)) return false;
  const Course unhit =
      thrown->blow.before.after(static_cast<float>(step_time() - thrown->blow.time));
  const RigidBodyState& now = member.stepped_from;
  const Vec3 astray(now.pose.position - unhit.pose.position);
  return glm::length(across(astray, unit_or(unhit.velocity, upwards))) > least_astray ||
         crash_share * glm::length(now.linear_velocity) > glm::length(unhit.velocity);
}

bool Network::State::is_off_course(const Member& member) const {
  return std::ranges::any_of(trials_,
                             [&](const Trial& each) { return is_off_course(each, member); });
}

bool Network::State::is_reeling(const Trial& trial, const Member& member) const {
  return (trial.find_thrown(member.rigid_body) != nullptr &&
          (trial.is_open() || (is_unsettled(trial) && now_ < trial.ruled_at + settling_after))) ||
         is_off_course(trial, member);
}

bool Network::State::is_reeling(const Member& member) const {
  return std::ranges::any_of(trials_, [&](const Trial& each) { return is_reeling(each, member); });
}

void Network::State::hold(const Member& member, Harm harm) {
  Trial* earliest = nullptr;
  for (Trial& trial : trials_) {
    if (!is_reeling(trial, member)) continue;
    if (!trial.is_open()) return;
    if (earliest == nullptr) earliest = &trial;
  }
  if (earliest != nullptr)
    earliest->harms.push_back({member.id, member.body.epoch(), std::move(harm)});
}

void Network::State::hold_events(Trial& trial) {
  if (!trial.is_open()) return;
  std::erase_if(world.coming.dents, [&](const DentEvent& event) {
    if (!trial.covers(event.dented.rigid_body, event.other.rigid_body)) return false;
    trial.events.push_back(event);
    return true;
  });
}

void Network::State::carry_trials(const Member& member, std::uint32_t epoch) {
  for (Trial& trial : trials_) {
    for (Shock& shock : trial.shocks) {
      if (shock.body == member.id && shock.epoch == epoch) shock.epoch = member.body.epoch();
    }
    for (Trial::HeldHarm& held : trial.harms) {
      if (held.body == member.id && held.epoch == epoch) held.epoch = member.body.epoch();
    }
  }
}

/// The authority has ended its dents, at their true depths.
void Network::State::soften(Trial& trial) {
  for (const auto& [first, second] : trial.pairs) {
    call_off_collision(world, first, second, trial.world_began);
    for (Member* member : {world.find(first), world.find(second)}) {
      if (member != nullptr && member->unjudged_blow) *member->unjudged_blow *= trial.share;
    }
  }
  if (trial.share < least_harming_share) trial.harms.clear();
  for (Shock& shock : trial.shocks) shock.speed *= trial.share;
  for (DentEvent& event : trial.events) {
    event.delta_v *= trial.share;
    event.depth *= trial.share;
    event.energy *= trial.share * trial.share;
  }
  std::erase_if(trial.events, [&](const DentEvent& event) {
    const Member* member = world.find(event.dented.body);
    return member == nullptr || event.delta_v <= member->body.definition().profile().min_delta_v;
  });
}

// Events and shocks may go on to wait for another trial.
void Network::State::release(Trial& trial) {
  if (trial.share < 1.0F) soften(trial);
  std::ranges::copy(std::exchange(trial.events, {}), std::back_inserter(world.coming.dents));
  for (const Shock& shock : std::exchange(trial.shocks, {})) {
    if (!holds(shock)) world.shocks.push_back(shock);
  }
  for (const auto& [body, epoch, harm] : std::exchange(trial.harms, {})) {
    Member* own = world.find(body);
    // If it has been handed over since, its former owner's reports still count.
    if (own != nullptr && own->body.epoch() == epoch) harm(*own);
  }
}

void Network::State::discard(Trial& trial) {
  for (const auto& [first, second] : trial.pairs)
    call_off_collision(world, first, second, trial.world_began);
  trial.harms = {};
  for (Trial& each : trials_) {
    std::erase_if(each.events, [&](const DentEvent& event) {
      return trial.covers(event.dented.rigid_body, event.other.rigid_body);
    });
    std::erase_if(each.shocks, [&](const Shock& shock) {
      const Member* member = world.find(shock.body);
      return member == nullptr || trial.covers(member->rigid_body, shock.other);
    });
  }
}

}  // namespace crumple
