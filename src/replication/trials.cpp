// A peer only ever hits its copy of another's body, which may be where the true one never was. So
// it reports the encounter, and the other owner rules on it by its own track. Meanwhile the dents
// show, since they can be taken back. Events, paint, parts, glass and shoves wait.

#include "replication/network_state.h"
#include "world/true_motion.h"

namespace crumple {
namespace {

/// s after its last touch for which an upheld collision covers the pair's further touches. Each
/// owner plays its own version of a crash, so their tracks say little until that is over.
constexpr double trust_time = 1.0;
/// s after which a trial is forgotten. The authority rules well before.
constexpr double trial_memory = 8.0;
/// s within which a blow that never was can be undone whole, and in which it does its work.
constexpr double fresh_blow = 0.3;
/// s that a car takes to settle on its wheels again, once such a blow has been taken back.
constexpr double settling_time = 0.5;

}  // namespace

Network::State::Trial* Network::State::find_trial(std::uint64_t own, std::uint64_t other) {
  const auto found = std::ranges::find_if(trials_, [&](const Trial& each) {
    return each.encounter.own == own && each.encounter.other == other;
  });
  return found == trials_.end() ? nullptr : &*found;
}

Network::State::Trial* Network::State::trial_by(PeerId reporter, std::uint64_t first,
                                                std::uint64_t second) {
  const auto found = std::ranges::find_if(trials_, [&](const Trial& each) {
    return each.reporter == reporter && each.is_of(first, second);
  });
  return found == trials_.end() ? nullptr : &*found;
}

bool Network::State::is_on_trial(std::uint64_t first, std::uint64_t second) const {
  return std::ranges::any_of(
      trials_, [&](const Trial& each) { return each.is_open() && each.is_of(first, second); });
}

bool Network::State::is_certain(const Member& member) const {
  const std::uint64_t target = member.body.stable_id();
  return std::ranges::none_of(trials_, [&](const Trial& each) {
    return each.is_open() && (each.encounter.own == target || each.encounter.other == target);
  });
}

Network::State::Trial& Network::State::open_trial(const wire::Encounter& encounter,
                                                  PeerId reporter) {
  std::erase_if(trials_, [&](const Trial& each) {
    return (each.encounter.own == encounter.own && each.encounter.other == encounter.other) ||
           (!each.is_open() && each.reporter == reporter &&
            each.is_of(encounter.own, encounter.other));
  });
  return trials_.emplace_back(
      Trial{.encounter = encounter, .reporter = reporter, .active_at = now_});
}

void Network::State::end_trust(const Member& member) {
  const std::uint64_t target = member.body.stable_id();
  std::erase_if(trials_, [&](const Trial& each) {
    return each.outcome == Trial::Outcome::upheld &&
           (each.encounter.own == target || each.encounter.other == target);
  });
}

void Network::State::age_trials() {
  const auto is_old = [&](const Trial& each) { return now_ > each.active_at + trial_memory; };
  // A client misses the ruling on bodies that have stopped being relevant to it.
  const auto unheard = std::ranges::find_if(
      trials_, [&](const Trial& each) { return each.is_open() && is_old(each); });
  if (unheard != trials_.end() && client() != nullptr) close_trial(*unheard, true);
  std::erase_if(trials_, [&](const Trial& each) { return !each.is_open() && is_old(each); });
}

void Network::State::touch(const Member& own, const Member& copy, float seconds) {
  const std::uint64_t own_id = own.body.stable_id();
  const std::uint64_t copy_id = copy.body.stable_id();
  const double time = step_time() - static_cast<double>(seconds);
  Track& track = track_of(own);
  const Course present =
      track.with_acceleration(Course::of(true_state(&own, own.stepped_from)), time);
  const Course course = seconds > 0.0F ? track.at(time).value_or(present) : present;
  const Course seen = Course::of(true_state(&copy, copy.stepped_from)).after(-seconds);
  if (!course.is_sound() || !seen.is_sound()) return;
  track.touch(copy_id, time, course);

  for (Trial& trial : trials_) {
    if (trial.outcome != Trial::Outcome::upheld || !trial.is_of(own_id, copy_id) ||
        now_ > trial.active_at + trust_time)
      continue;
    trial.active_at = now_;
    return;
  }
  const Trial* known = find_trial(own_id, copy_id);
  if (known != nullptr && known->is_open()) return;
  const wire::Encounter encounter{own_id, copy_id, shared_time(time), course, seen};
  Trial& trial = open_trial(encounter, self());
  trial.began = time;
  trial.world_began = world.time;
  share(encounter);
}

bool Network::State::may_dent(Member& member, const Member* other) {
  if (other != nullptr && passing_.has(member, *other)) return false;
  if (has_company() && !stands_in(member, other) && is_left_to_others(member, other)) return false;
  if (other != nullptr && member.is_remote != other->is_remote && has_company()) {
    touch(member.is_remote ? *other : member, member.is_remote ? member : *other, 0.0F);
    // An authority may have ruled at once.
    if (passing_.has(member, *other)) return false;
  }
  return decides_dent(member, other);
}

bool Network::State::holds(const Shock& shock, const Member* other) {
  const Member* member = world.find(shock.body);
  if (member == nullptr || other == nullptr) return false;
  Trial* trial = trial_by(self(), member->body.stable_id(), other->body.stable_id());
  if (trial == nullptr || !trial->is_open()) return false;
  // A client leaves it to the authority, whose word on the glass comes with the ruling.
  if (authority() != nullptr) trial->shocks.push_back(shock);
  return true;
}

bool Network::State::holds(const Scrape& scrape, Member& member, Member* other) {
  if (other != nullptr && other->is_remote && has_company()) {
    if (!passing_.has(member, *other)) touch(member, *other, scrape.seconds);
    if (passing_.has(member, *other)) return true;
  }
  // The blow may also have thrown it along the ground, or lowered it on its dented wheels.
  const auto is_its = [&](const Trial& each) {
    return each.reporter == self() && each.encounter.own == member.body.stable_id();
  };
  const auto trial = std::ranges::find_if(
      trials_, [&](const Trial& each) { return is_its(each) && each.is_open(); });
  if (trial == trials_.end()) {
    return std::ranges::any_of(trials_, [&](const Trial& each) {
      return is_its(each) && each.outcome == Trial::Outcome::contradicted &&
             now_ < each.active_at + settling_time;
    });
  }
  trial->scrapes.emplace_back(member.body.epoch(), scrape);
  return true;
}

void Network::State::hold_events(Trial& trial) {
  if (!trial.is_open() || trial.reporter != self()) return;
  std::erase_if(world.coming.dents, [&](const DentEvent& event) {
    const Member* dented = world.find(event.dented.body);
    const Member* other = world.find(event.other.rigid_body);
    if (dented == nullptr || other == nullptr ||
        !trial.is_of(dented->body.stable_id(), other->body.stable_id()))
      return false;
    trial.events.push_back(event);
    return true;
  });
}

bool Network::State::is_borne_out(const wire::Encounter& encounter) {
  const Member* reporters = member_called(encounter.own);
  const Member* own = member_called(encounter.other);
  const std::optional<double> lead = clock_lead();
  return reporters == nullptr || own == nullptr || !lead ||
         track_of(*own).bears_out(encounter, encounter.time - *lead, own->body.definition(),
                                  reporters->body.definition());
}

void Network::State::carry_trials(const Member& member, std::uint32_t epoch) {
  for (Trial& trial : trials_) {
    for (Shock& shock : trial.shocks) {
      if (shock.body == member.id && shock.epoch == epoch) shock.epoch = member.body.epoch();
    }
    if (trial.encounter.own != member.body.stable_id()) continue;
    for (auto& [held_in, scrape] : trial.scrapes) {
      if (held_in == epoch) held_in = member.body.epoch();
    }
  }
}

void Network::State::release(Trial& trial) {
  world.coming.dents.insert(world.coming.dents.end(), trial.events.begin(), trial.events.end());
  world.shocks.insert(world.shocks.end(), trial.shocks.begin(), trial.shocks.end());
  Member* own = member_called(trial.encounter.own);
  for (const auto& [epoch, scrape] : trial.scrapes) {
    // If it has been handed over since, its former owner's reports still count.
    if (own == nullptr || own->body.epoch() != epoch) continue;
    const bool is_made = publish(world, *own, own->body.scrape(scrape)).ok();
    ++(is_made ? world.counters.scrapes : world.counters.contacts_outside_lattice);
  }
}

/// A moment later, the body goes on as it was. After that its driver has reacted, so it only loses
/// the speed that it was given: one that has been stopped is not launched again.
void Network::State::take_back_blow(const Trial& trial, const Member& own) {
  const std::optional<RigidBodyState> state = world.physics.state(own.rigid_body);
  const Track& track = track_of(own);
  const double now = step_time();
  if (!state || own.is_remote || track.has_jumped(trial.began, now)) return;
  const Course unhit =
      trial.encounter.course.after(static_cast<float>(std::min(now - trial.began, fresh_blow)));
  if (now <= trial.began + fresh_blow) {
    // It stays where it is, since a wall may stand where it would have been.
    world.physics.set_pose(own.rigid_body, {state->pose.position, unhit.pose.rotation});
    return world.physics.set_velocity(own.rigid_body, unhit.velocity, unhit.spin);
  }
  const float speed = glm::length(state->linear_velocity);
  const float rightful = glm::length(unhit.velocity);
  const float gain =
      glm::length(track.at(trial.began + fresh_blow).value_or(unhit).velocity) - rightful;
  if (gain <= 0.0F || speed <= rightful) return;
  const float share = std::max(speed - gain, rightful) / speed;
  world.physics.set_velocity(own.rigid_body, share * state->linear_velocity,
                             share * state->angular_velocity);
}

void Network::State::close_trial(Trial& trial, bool is_upheld) {
  hold_events(trial);
  trial.outcome = is_upheld ? Trial::Outcome::upheld : Trial::Outcome::contradicted;
  trial.active_at = now_;
  Member* own = member_called(trial.encounter.own);
  Member* other = member_called(trial.encounter.other);
  if (is_upheld) {
    release(trial);
    // The other owner now reports what it sees of this collision with no encounter of its own.
    Trial* reverse = find_trial(trial.encounter.other, trial.encounter.own);
    if (reverse != nullptr && !reverse->is_open()) reverse->outcome = trial.outcome;
  } else if (own != nullptr && other != nullptr) {
    if (trial.reporter == self() || authority() != nullptr) {
      refuse(authority() != nullptr ? trial.reporter : PeerId{}, Refusal::contradicted,
             error_of("body ", trial.encounter.other, " was not where it was seen").message, own);
    }
    if (trial.reporter == self()) {
      call_off_collision(world, *own, *other, trial.world_began);
      take_back_blow(trial, *own);
      passing_.add_pair(*own, *other);
    }
  }
  trial.events = {};
  trial.shocks = {};
  trial.scrapes = {};
  resume_collisions(trial);
}

}  // namespace crumple
