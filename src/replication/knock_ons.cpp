// What stands or falls with a collision that is on trial. A copy in the wrong place is as solid as
// a true one, and may throw a car into a wall or into a third. Those dents show, since they can be
// taken back. All else that happens to the car is held.

#include "base/poses.h"
#include "replication/trials.h"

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

bool Trials::is_unsettled(const Trial& trial) const {
  return !trial.pairs.empty() && (trial.is_open() || peer_.step_time() < trial.reels_until);
}

bool Trials::has_thrown(const Track::Blow& blow, const Patch& patch) {
  const WorldBody* own = world_.bodies.find(patch.own.body);
  const double now = peer_.step_time();
  if (own == nullptr || track_of(*own).has_jumped(blow.time, now)) return false;
  const float closing = glm::dot(patch.other.velocity - patch.own.velocity, patch.push);
  // The other body has run into this body.
  if (glm::dot(patch.other.velocity, patch.push) > std::max(crash_share * closing, least_knock))
    return false;
  const Trajectory& before = blow.before;
  const double worked = std::min(now, blow.time + fresh_blow);
  const Trajectory present{.velocity = patch.own.velocity, .spin = patch.own.spin};
  const Trajectory hit = worked < now ? track_of(*own).at(worked).value_or(present) : present;
  const Trajectory spared = before.after(static_cast<float>(worked - blow.time));
  const float reach = 0.5F * glm::length(own->definition().lattice_bounds().size());
  if (glm::distance(hit.velocity, spared.velocity) + reach * std::abs(hit.spin.y - spared.spin.y) <
      least_knock)
    return false;

  const Trajectory unhit = before.after(static_cast<float>(now - blow.time) + crash_lead);
  const Vec3 travel(unhit.pose.position - before.pose.position);
  return glm::dot(patch.other.velocity - unhit.velocity, patch.push) < crash_share * closing ||
         glm::length(travel) < resting_speed ||
         !world_.physics.sweep(patch.own.body, before.pose, travel, patch.other.body);
}

bool Trials::note_knock_on(const Patch& patch) {
  const Trial::Pair pair{patch.own.body, patch.other.body};
  for (Trial& trial : trials_) {
    if (!is_unsettled(trial) || std::ranges::is_permutation(pair, trial.pairs.front())) continue;
    for (const Patch& felt : {patch, patch.reversed()}) {
      const Trial::Thrown* thrown = trial.find_thrown(felt.own.body);
      if (thrown == nullptr || trial.covers(pair[0], pair[1]) || !has_thrown(thrown->blow, felt))
        continue;
      trial.pairs.push_back(pair);
      const WorldBody* next = world_.bodies.find(felt.other.body);
      if (next != nullptr && !next->is_remote && trial.find_thrown(next->rigid_body) == nullptr)
        trial.thrown.push_back(
            {next->rigid_body, {peer_.step_time(), Trajectory::of(world_.start_of(*next))}});
    }
    if (!trial.is_open() && trial.covers(pair[0], pair[1])) return false;
  }
  return true;
}

wire::CollisionRef Trials::knock_behind(RigidBodyId first, RigidBodyId second) const {
  const auto found = std::ranges::find_if(trials_, [&](const Trial& each) {
    return each.is_open() && each.covers(first, second) &&
           !std::ranges::is_permutation(Trial::Pair{first, second}, each.pairs.front());
  });
  return found == trials_.end() ? wire::CollisionRef{} : found->name();
}

wire::CollisionRef Trials::knock_under_way(const WorldBody& own, const WorldBody& copy) const {
  const auto found = std::ranges::find_if(trials_, [&](const Trial& each) {
    return is_unsettled(each) && each.find_thrown(own.rigid_body) != nullptr &&
           !each.is_of(own.stable_id(), copy.stable_id());
  });
  return found == trials_.end() ? wire::CollisionRef{} : found->name();
}

bool Trials::is_provisional(RigidBodyId first, RigidBodyId second) const {
  return std::ranges::any_of(
      trials_, [&](const Trial& each) { return each.is_open() && each.covers(first, second); });
}

bool Trials::defer(const Shock& shock) {
  const WorldBody* body = world_.bodies.find(shock.body);
  const auto trial = std::ranges::find_if(trials_, [&](const Trial& each) {
    return body != nullptr && each.is_open() && each.covers(body->rigid_body, shock.other);
  });
  if (trial == trials_.end()) return false;
  // A client leaves the shock to the authority, whose word on the glass comes with the ruling.
  if (peer_.is_authority()) trial->shocks.push_back(shock);
  return true;
}

bool Trials::is_off_course(const Trial& trial, const WorldBody& body) const {
  const Trial::Thrown* thrown = trial.find_thrown(body.rigid_body);
  if (thrown == nullptr || !is_unsettled(trial)) return false;
  const Trajectory unhit =
      thrown->blow.before.after(static_cast<float>(peer_.step_time() - thrown->blow.time));
  const RigidBodyState& now = world_.start_of(body);
  const Vec3 astray(now.pose.position - unhit.pose.position);
  return glm::length(across(astray, unit_or(unhit.velocity, upwards))) > least_astray ||
         crash_share * glm::length(now.linear_velocity) > glm::length(unhit.velocity);
}

bool Trials::is_reeling(const Trial& trial, const WorldBody& body) const {
  return (trial.find_thrown(body.rigid_body) != nullptr &&
          (trial.is_open() ||
           (is_unsettled(trial) && peer_.now() < trial.ruled_at + settling_after))) ||
         is_off_course(trial, body);
}

bool Trials::defer(const WorldBody& body, const Harm& harm) {
  // A fence that the body would have broken anyway dents it at once.
  const bool is_recoil = std::holds_alternative<RecoilDent>(harm);
  const auto is_in_doubt = [&](const Trial& trial) {
    return is_recoil ? is_off_course(trial, body) : is_reeling(trial, body);
  };
  if (std::ranges::none_of(trials_, is_in_doubt)) return false;
  Trial* earliest = nullptr;
  for (Trial& trial : trials_) {
    if (!is_reeling(trial, body)) continue;
    if (!trial.is_open()) return true;
    if (earliest == nullptr) earliest = &trial;
  }
  if (earliest != nullptr) earliest->harms.push_back({body.id, body.damage.epoch(), harm});
  return true;
}

void Trials::hold_events(Trial& trial) {
  if (!trial.is_open()) return;
  std::erase_if(world_.events.dents, [&](const DentEvent& event) {
    if (!trial.covers(event.dented.rigid_body, event.other.rigid_body)) return false;
    trial.events.push_back(event);
    return true;
  });
}

void Trials::carry(const WorldBody& body, std::uint32_t epoch) {
  const auto renumber = [&](auto& held) {
    if (held.body == body.id && held.epoch == epoch) held.epoch = body.damage.epoch();
  };
  for (Trial& trial : trials_) {
    std::ranges::for_each(trial.shocks, renumber);
    std::ranges::for_each(trial.harms, renumber);
  }
}

/// The authority has ended the trial's dents, at their true depths.
void Trials::soften(Trial& trial) {
  for (const auto& [first, second] : trial.pairs) {
    world_.requests.call_off(first, second, trial.world_began);
    for (const WorldBody* body : {world_.bodies.find(first), world_.bodies.find(second)}) {
      if (body != nullptr) world_.log.scale_blow(*body, trial.share);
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
    const WorldBody* body = world_.bodies.find(event.dented.body);
    return body == nullptr || event.delta_v <= body->profile().min_delta_v;
  });
}

// Events and shocks may go on to wait for another trial.
void Trials::release(Trial& trial) {
  if (trial.share < 1.0F) soften(trial);
  std::ranges::copy(std::exchange(trial.events, {}), std::back_inserter(world_.events.dents));
  for (const Shock& shock : std::exchange(trial.shocks, {})) world_.log.add_shock(shock);
  for (const auto& [body, epoch, harm] : std::exchange(trial.harms, {})) {
    const WorldBody* own = world_.bodies.find(body);
    // If the body has been handed over since, its former owner's reports still count.
    if (own != nullptr && own->damage.epoch() == epoch) world_.requests.inflict(*own, harm);
  }
}

void Trials::discard(Trial& trial) {
  for (const auto& [first, second] : trial.pairs)
    world_.requests.call_off(first, second, trial.world_began);
  trial.harms.clear();
  for (Trial& each : trials_) {
    std::erase_if(each.events, [&](const DentEvent& event) {
      return trial.covers(event.dented.rigid_body, event.other.rigid_body);
    });
    std::erase_if(each.shocks, [&](const Shock& shock) {
      const WorldBody* body = world_.bodies.find(shock.body);
      return body == nullptr || trial.covers(body->rigid_body, shock.other);
    });
  }
}

}  // namespace crumple
