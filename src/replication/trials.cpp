// A peer only ever hits its copy of another's body, which may be where the true one never was. So
// it reports the encounter, and the other owner rules on it by its own track. Meanwhile the dents
// show, since they can be taken back. Events, paint, parts, glass and shoves wait.

#include "replication/network_state.h"
#include "world/true_motion.h"

namespace crumple {
namespace {

/// s after its last touch for which an upheld collision shows that the pair is in touch. Each owner
/// plays its own version of a crash, so their tracks say little of where they are until it is over.
constexpr double trust_time = 1.0;
/// s after the ruling in which a further blow is part of that crash. A later one has its speed
/// tried.
constexpr double one_crash = 0.3;
/// s that a part's touch waits for its body's, which is then tried in its place, and more strictly.
constexpr double part_wait = 0.2;
/// s after which a trial is forgotten. The authority rules well before.
constexpr double trial_memory = 8.0;
/// s that a driver takes to have a car in hand again, if it is too late to take a blow back.
constexpr double reeling_time = 2.0;

}  // namespace

Trial* Network::State::find_trial(std::uint64_t own, std::uint64_t other) {
  const auto found = std::ranges::find_if(trials_, [&](const Trial& each) {
    return each.encounter.own == own && each.encounter.other == other;
  });
  return found == trials_.end() ? nullptr : &*found;
}

Trial* Network::State::trial_by(PeerId reporter, std::uint64_t first, std::uint64_t second) {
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
    return each.is_open() && (each.encounter.own == target || each.encounter.other == target ||
                              each.find_thrown(member.rigid_body) != nullptr);
  });
}

Trial& Network::State::open_trial(const wire::Encounter& encounter, PeerId reporter) {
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
  for (Trial& trial : trials_) {
    if (now_ <= trial.active_at + part_wait || !std::exchange(trial.is_unsent, false)) continue;
    if (member_called(trial.encounter.own) == nullptr ||
        member_called(trial.encounter.other) == nullptr) {
      close_trial(trial, true);
    } else {
      share(trial.encounter);
    }
  }
  const auto is_old = [&](const Trial& each) { return now_ > each.active_at + trial_memory; };
  // A client misses the ruling on bodies that have stopped being relevant to it.
  const auto unheard = std::ranges::find_if(
      trials_, [&](const Trial& each) { return each.is_open() && is_old(each); });
  if (unheard != trials_.end() && client() != nullptr) close_trial(*unheard, true);
  std::erase_if(trials_, [&](const Trial& each) { return !each.is_open() && is_old(each); });
}

void Network::State::touch(const Member& own, const Member& copy, const Touch& how) {
  const float seconds = how.seconds;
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

  const Claim* claim = find_claim(own_id, copy_id);
  if (claim != nullptr && now_ < claim->leans_until) return;
  bool is_in_touch = false;
  for (Trial& trial : trials_) {
    if (trial.outcome != Trial::Outcome::upheld || !trial.is_of(own_id, copy_id) ||
        (trial.encounter.part && !how.part) || now_ > trial.active_at + trust_time)
      continue;
    is_in_touch = true;
    trial.active_at = now_;
    const bool is_same_crash = now_ < trial.ruled_at + one_crash || own.is_folding;
    if (seconds > 0.0F || how.part || (trial.share == 1.0F && is_same_crash)) return;
  }
  Trial* known = find_trial(own_id, copy_id);
  if (known != nullptr && known->is_open() && (!known->is_unsent || how.part)) return;
  std::vector<Trial::HeldHarm> harms;
  if (known != nullptr) harms.swap(known->harms);
  wire::Encounter encounter{own_id, copy_id, shared_time(time), course, seen};
  encounter.push = how.push;
  encounter.part = how.part;
  encounter.is_in_touch = is_in_touch;
  encounter.knock =
      seconds > 0.0F ? knock_under_way(own, copy) : knock_behind(own.rigid_body, copy.rigid_body);
  Trial& trial = open_trial(encounter, self());
  trial.began = time;
  trial.world_began = world.time;
  trial.thrown = {{own.rigid_body, {time, course}}};
  trial.pairs = {{own.rigid_body, copy.rigid_body}};
  trial.harms = std::move(harms);
  trial.is_unsent = how.part.has_value();
  if (!trial.is_unsent) share(encounter);
}

void Network::State::clips(const Member& member, const Member& copy, Vec3 point) {
  if (has_company() && !passing_.has(member, copy)) touch(member, copy, {.part = point});
}

bool Network::State::may_dent(Member& member, const Patch& patch) {
  const Member* other = world.find(patch.other.body);
  if (other != nullptr && passing_.has(member, *other)) return false;
  if (has_company() && !stands_in(member, other) && is_left_to_others(member, other)) return false;
  if (!note_knock_on(patch)) return false;
  if (other != nullptr && member.is_remote != other->is_remote && has_company()) {
    if (member.is_remote) touch(*other, member, {.push = -patch.push});
    if (other->is_remote) touch(member, *other, {.push = patch.push});
    // An authority may have ruled at once.
    if (passing_.has(member, *other)) return false;
  }
  return decides_dent(member, other, patch.own.local_push);
}

bool Network::State::judges_slides(const Member& member) const {
  return !member.is_remote || stands_in(member, nullptr);
}

bool Network::State::may_scrape(Member& member, const Member* other, float seconds) {
  const bool is_along_a_copy = other != nullptr && other->is_remote && has_company();
  if (member.is_remote) return stands_in(member, is_along_a_copy ? other : nullptr);
  if (!is_along_a_copy) return true;
  if (!passing_.has(member, *other)) touch(member, *other, {seconds});
  return !passing_.has(member, *other);
}

wire::Ruling Network::State::ruling_on(const wire::Encounter& encounter) {
  wire::Ruling ruling{encounter.own, encounter.other};
  const Member* reporters = member_called(encounter.own);
  const Member* own = member_called(encounter.other);
  const std::optional<double> lead = clock_lead();
  if (reporters == nullptr || own == nullptr || !lead) return ruling;
  const auto true_share = [&](std::optional<Track::Blow> ignored) {
    return track_of(*own).true_share(encounter, encounter.time - *lead, own->body.definition(),
                                     reporters->body.definition(), ignored);
  };
  const std::optional<float> share = true_share({});
  ruling.is_upheld = share.has_value();
  ruling.share = share.value_or(1.0F);
  for (const Trial& trial : trials_) {
    const Trial::Thrown* thrown = trial.find_thrown(own->rigid_body);
    if (!ruling.is_upheld || thrown == nullptr || !is_unsettled(trial) ||
        trial.is_of(encounter.own, encounter.other) || true_share(thrown->blow))
      continue;
    ruling.is_upheld = trial.is_open();
    ruling.knock = trial.name();
  }
  return ruling;
}

/// A moment later, the body goes on as it was. After that its driver has reacted, so it only loses
/// the speed that it was given: one that has been stopped is not launched again.
void Network::State::take_back_blow(const Member& own, const Track::Blow& blow) {
  const std::optional<RigidBodyState> state = world.physics.state(own.rigid_body);
  const Track& track = track_of(own);
  const double now = step_time();
  if (!state || own.is_remote || track.has_jumped(blow.time, now)) return;
  const Course unhit = blow.before.after(static_cast<float>(std::min(now - blow.time, fresh_blow)));
  if (now <= blow.time + fresh_blow) {
    // It stays where it is, since a wall may stand where it would have been.
    world.physics.set_pose(own.rigid_body, {state->pose.position, unhit.pose.rotation});
    return world.physics.set_velocity(own.rigid_body, unhit.velocity, unhit.spin);
  }
  const float speed = glm::length(state->linear_velocity);
  const float rightful = glm::length(unhit.velocity);
  const float gain =
      glm::length(track.at(blow.time + fresh_blow).value_or(unhit).velocity) - rightful;
  if (gain <= 0.0F || speed <= rightful) return;
  const float share = std::max(speed - gain, rightful) / speed;
  world.physics.set_velocity(own.rigid_body, share * state->linear_velocity,
                             share * state->angular_velocity);
}

void Network::State::take_back_blows(const Trial& trial) {
  // What a body did just before this blow was no truer, and has been taken back already.
  const Trial* knock = find_trial(trial.encounter.knock.own, trial.encounter.knock.other);
  if (knock != nullptr && knock->outcome == Trial::Outcome::contradicted) return;
  for (const auto& [body, blow] : trial.thrown) {
    if (const Member* own = world.find(body)) take_back_blow(*own, blow);
  }
}

void Network::State::close_trial(Trial& trial, bool is_upheld) {
  hold_events(trial);
  trial.outcome = is_upheld ? Trial::Outcome::upheld : Trial::Outcome::contradicted;
  trial.active_at = trial.ruled_at = now_;
  Member* own = member_called(trial.encounter.own);
  Member* other = member_called(trial.encounter.other);
  if (is_upheld) {
    release(trial);
    // The other owner now reports what it sees of this collision with no encounter of its own.
    Trial* reverse = find_trial(trial.encounter.other, trial.encounter.own);
    if (reverse != nullptr && !reverse->is_open() && !trial.encounter.part)
      reverse->outcome = trial.outcome;
  } else if (own != nullptr && other != nullptr) {
    if (trial.reporter == self() || authority() != nullptr) {
      refuse(authority() != nullptr ? trial.reporter : PeerId{}, Refusal::contradicted,
             error_of("body ", trial.encounter.other, " was not where it was seen").message, own);
    }
    if (trial.reporter == self()) {
      const double now = step_time();
      trial.reels_until =
          std::max(now + settling_after,
                   trial.began + (now > trial.began + fresh_blow ? reeling_time : 0.0));
      take_back_blows(trial);
      passing_.add_pair(*own, *other);
    }
  }
  if (!is_upheld) discard(trial);
  resume_collisions(trial);
}

}  // namespace crumple
