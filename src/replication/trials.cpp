// A peer only ever hits its copy of another's body, which may be where the true one never was. So
// it reports the encounter, and the other owner rules on it by its own track. Meanwhile the dents
// show, since they can be taken back. Events, paint, parts, glass and shoves wait.

#include "replication/trials.h"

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

Trial* Trials::find(std::uint64_t own, std::uint64_t other) {
  const auto found = std::ranges::find(trials_, wire::CollisionRef{own, other}, &Trial::name);
  return found == trials_.end() ? nullptr : &*found;
}

Trial::Outcome Trials::outcome_of(const wire::CollisionRef& name) const {
  const auto found = std::ranges::find(trials_, name, &Trial::name);
  return found == trials_.end() ? Trial::Outcome::upheld : found->outcome;
}

Trial::Outcome Trials::outcome_of(PeerId reporter, std::uint64_t first,
                                  std::uint64_t second) const {
  for (const Trial& trial : trials_) {
    if (trial.reporter == reporter && trial.is_of(first, second)) return trial.outcome;
  }
  return Trial::Outcome::upheld;
}

bool Trials::is_on_trial(std::uint64_t first, std::uint64_t second) const {
  return std::ranges::any_of(
      trials_, [&](const Trial& each) { return each.is_open() && each.is_of(first, second); });
}

bool Trials::is_certain(const WorldBody& body) const {
  return std::ranges::none_of(trials_, [&](const Trial& each) {
    return each.is_open() &&
           (each.involves(body.stable_id()) || each.find_thrown(body.rigid_body) != nullptr);
  });
}

Trial& Trials::open(const wire::CollisionClaim& encounter, PeerId reporter) {
  std::erase_if(trials_, [&](const Trial& each) {
    return each.is_of(encounter.own, encounter.other) &&
           (each.encounter.own == encounter.own || (!each.is_open() && each.reporter == reporter));
  });
  return trials_.emplace_back(Trial{.memory = world_.memory(),
                                    .encounter = encounter,
                                    .reporter = reporter,
                                    .active_at = peer_.now()});
}

void Trials::end_trust(const WorldBody& body) {
  std::erase_if(trials_, [&](const Trial& each) {
    return each.outcome == Trial::Outcome::upheld && each.involves(body.stable_id());
  });
}

void Trials::age() {
  for (Trial& trial : trials_) {
    if (peer_.now() <= trial.active_at + part_wait || !std::exchange(trial.is_unsent, false))
      continue;
    if (world_.bodies.find_stable(trial.encounter.own) == nullptr ||
        world_.bodies.find_stable(trial.encounter.other) == nullptr) {
      peer_.close_trial(trial, true);
    } else {
      peer_.ask_for_ruling(trial);
    }
  }
  const auto is_old = [&](const Trial& each) {
    return peer_.now() > each.active_at + trial_memory;
  };
  // A client misses the ruling on bodies that have stopped being relevant to it.
  const auto unheard = std::ranges::find_if(
      trials_, [&](const Trial& each) { return each.is_open() && is_old(each); });
  if (unheard != trials_.end() && !peer_.is_authority()) peer_.close_trial(*unheard, true);
  std::erase_if(trials_, [&](const Trial& each) { return !each.is_open() && is_old(each); });
}

void Trials::touch(const WorldBody& own, const WorldBody& copy, const Touch& how) {
  const float seconds = how.seconds;
  const std::uint64_t own_id = own.stable_id();
  const std::uint64_t copy_id = copy.stable_id();
  const double time = peer_.step_time() - static_cast<double>(seconds);
  Track& track = track_of(own);
  const Trajectory present =
      track.with_acceleration(Trajectory::of(own.true_state(world_.start_of(own))), time);
  const Trajectory course = seconds > 0.0F ? track.at(time).value_or(present) : present;
  const Trajectory seen = Trajectory::of(copy.true_state(world_.start_of(copy))).after(-seconds);
  if (!course.is_sound() || !seen.is_sound()) return;
  track.touch(copy_id, time, course);

  if (locks_.is_leaning({own_id, copy_id})) return;
  bool is_in_touch = false;
  for (Trial& trial : trials_) {
    if (trial.outcome != Trial::Outcome::upheld || !trial.is_of(own_id, copy_id) ||
        (trial.encounter.part && !how.part) || peer_.now() > trial.active_at + trust_time)
      continue;
    is_in_touch = true;
    trial.active_at = peer_.now();
    const bool is_same_crash =
        peer_.now() < trial.ruled_at + one_crash || world_.log.is_folding(own);
    if (seconds > 0.0F || how.part || (trial.share == 1.0F && is_same_crash)) return;
  }
  Trial* known = find(own_id, copy_id);
  if (known != nullptr && known->is_open() && (!known->is_unsent || how.part)) return;
  std::pmr::vector<Trial::HeldHarm> harms(world_.memory());
  if (known != nullptr) harms.swap(known->harms);
  wire::CollisionClaim encounter{own_id, copy_id, peer_.shared_time(time), course, seen};
  encounter.push = how.push;
  encounter.part = how.part;
  encounter.is_in_touch = is_in_touch;
  encounter.knock =
      seconds > 0.0F ? knock_under_way(own, copy) : knock_behind(own.rigid_body, copy.rigid_body);
  Trial& trial = open(encounter, peer_.self());
  trial.began = time;
  trial.world_began = world_.time();
  trial.thrown = {{own.rigid_body, {time, course}}};
  trial.pairs = {{own.rigid_body, copy.rigid_body}};
  trial.harms = std::move(harms);
  trial.is_unsent = how.part.has_value();
  if (!trial.is_unsent) peer_.ask_for_ruling(trial);
}

wire::CollisionRuling Trials::ruling_on(const wire::CollisionClaim& encounter) {
  wire::CollisionRuling ruling{encounter.own, encounter.other};
  const WorldBody* reporters = world_.bodies.find_stable(encounter.own);
  const WorldBody* own = world_.bodies.find_stable(encounter.other);
  const std::optional<double> lead = peer_.clock_lead();
  if (reporters == nullptr || own == nullptr || !lead) return ruling;
  const auto true_share = [&](std::optional<Track::Blow> ignored) {
    return track_of(*own).true_share(encounter, encounter.time - *lead, own->definition(),
                                     reporters->definition(), ignored);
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
void Trials::take_back_blow(const WorldBody& own, const Track::Blow& blow) {
  const std::optional<RigidBodyState> state = world_.physics.state(own.rigid_body);
  const Track& track = track_of(own);
  const double now = peer_.step_time();
  if (!state || own.is_remote || track.has_jumped(blow.time, now)) return;
  const Trajectory unhit =
      blow.before.after(static_cast<float>(std::min(now - blow.time, fresh_blow)));
  if (now <= blow.time + fresh_blow) {
    // It stays where it is, since a wall may stand where it would have been.
    world_.physics.set_pose(own.rigid_body, {state->pose.position, unhit.pose.rotation});
    return world_.physics.set_velocity(own.rigid_body, unhit.velocity, unhit.spin);
  }
  const float speed = glm::length(state->linear_velocity);
  const float rightful = glm::length(unhit.velocity);
  const float gain =
      glm::length(track.at(blow.time + fresh_blow).value_or(unhit).velocity) - rightful;
  if (gain <= 0.0F || speed <= rightful) return;
  const float share = std::max(speed - gain, rightful) / speed;
  world_.physics.set_velocity(own.rigid_body, share * state->linear_velocity,
                              share * state->angular_velocity);
}

void Trials::take_back_blows(const Trial& trial) {
  // What a body did just before this blow was no truer, and has been taken back already.
  if (outcome_of(trial.encounter.knock) == Trial::Outcome::contradicted) return;
  for (const auto& [body, blow] : trial.thrown) {
    if (const WorldBody* own = world_.bodies.find(body)) take_back_blow(*own, blow);
  }
}

void Trials::close(Trial& trial, bool is_upheld) {
  hold_events(trial);
  trial.outcome = is_upheld ? Trial::Outcome::upheld : Trial::Outcome::contradicted;
  trial.active_at = trial.ruled_at = peer_.now();
  const WorldBody* own = world_.bodies.find_stable(trial.encounter.own);
  const WorldBody* other = world_.bodies.find_stable(trial.encounter.other);
  if (is_upheld) {
    release(trial);
    // The other owner now reports what it sees of this collision with no encounter of its own.
    Trial* reverse = find(trial.encounter.other, trial.encounter.own);
    if (reverse != nullptr && !reverse->is_open() && !trial.encounter.part)
      reverse->outcome = trial.outcome;
  } else if (own != nullptr && other != nullptr) {
    if (trial.reporter == peer_.self() || peer_.is_authority()) {
      peer_.refuse(peer_.is_authority() ? trial.reporter : PeerId{}, Refusal::contradicted,
                   error_of("body ", trial.encounter.other, " was not where it was seen").message,
                   own);
    }
    if (trial.reporter == peer_.self()) {
      const double now = peer_.step_time();
      trial.reels_until =
          std::max(now + settling_after,
                   trial.began + (now > trial.began + fresh_blow ? reeling_time : 0.0));
      take_back_blows(trial);
      passing_.add_pair(*own, *other);
    }
  }
  if (!is_upheld) discard(trial);
}

std::optional<Trajectory> present_course(const NetworkView& world, const WorldBody& body) {
  const std::optional<RigidBodyState> state = world.physics.state(body.rigid_body);
  if (!state) return std::nullopt;
  const Trajectory course = Trajectory::of(body.true_state(*state));
  return course.is_sound() ? std::optional(course) : std::nullopt;
}

Track& Trials::track_of(const WorldBody& body) {
  return tracks_.try_emplace(body.stable_id(), world_.memory()).first->second;
}

void Trials::record_tracks() {
  has_moved_ = false;
  if (!peer_.has_peers()) return;
  world_.bodies.for_each([&](const WorldBody& body) {
    if (body.is_remote) return;
    if (const std::optional<Trajectory> course = present_course(world_, body))
      has_moved_ = track_of(body).record(peer_.step_time(), *course) || has_moved_;
  });
  if (tracks_.size() > world_.bodies.size())
    std::erase_if(tracks_, [&](const auto& each) {
      return world_.bodies.find_stable(each.first) == nullptr;
    });
}

void Trials::clear() {
  trials_.clear();
  tracks_.clear();
}

void Trials::forget_ruling(const wire::CollisionRef& name) {
  std::erase_if(trials_, [&](const Trial& each) { return !each.is_open() && each.name() == name; });
}

const char* Trials::fault() const {
  for (const Trial& trial : trials_) {
    if (std::ranges::count(trials_, trial.name(), &Trial::name) != 1)
      return "an encounter has two trials";
    if (!trial.is_open() && !(trial.events.empty() && trial.shocks.empty() && trial.harms.empty()))
      return "a trial that is over still holds events or damage";
  }
  return nullptr;
}

}  // namespace crumple
