// The authority's part in the trial of each collision between two owners.

#include "body/depth_bound.h"
#include "contact/loss.h"
#include "replication/authority.h"
#include "world/true_motion.h"

namespace crumple {
namespace {

/// s after which an encounter stands if the other owner has said nothing.
constexpr double longest_trial = 3.0;
/// s within which two owners' encounters are of one collision.
constexpr double one_collision = 0.5;

void cut(DentAction& dent, float share, const Body& body) {
  const float speed = share * unpack_speed(dent.speed);
  const bool stays = speed > body.definition().profile().min_delta_v;
  dent.speed = stays ? pack<std::uint16_t>(speed, metres_per_second_per_speed_unit) : 0;
  dent.depth = stays ? pack_length(share * unpack_length(dent.depth)) : 0;
}

}  // namespace

bool Authority::watches(const Peer& peer, const wire::Encounter& encounter) {
  return std::ranges::any_of(std::array{encounter.own, encounter.other}, [&](std::uint64_t target) {
    const auto view = peer.views.find(target);
    return view != peer.views.end() && view->second.is_in_step;
  });
}

void Authority::share(const wire::Encounter& encounter) {
  hear(*find_trial(encounter.own, encounter.other));
}

void Authority::take(Peer& peer, const wire::Encounter& encounter) {
  const wire::Ruling dismissal{encounter.own, encounter.other, false};
  if (!charge(peer, 1.0F)) return peer.channel.write(dismissal);
  const Member* own = member_called(encounter.own);
  const Member* other = member_called(encounter.other);
  if (own == nullptr || other == nullptr || own == other || !speaks_for(peer.id, *own)) {
    refuse(peer.id, Refusal::not_yours, "it tells of a collision that is not its own", own);
    return peer.channel.write(dismissal);
  }
  // The body's last owner has told of it, and one ruling serves both.
  const Trial* known = find_trial(encounter.own, encounter.other);
  if (known != nullptr && known->is_open()) return;
  Trial& trial = open_trial(encounter, peer.id);
  if (trial.encounter.time <= 0.0) trial.encounter.time = now_;
  if (!may_have_met(*own, *other)) return rule(trial, false);
  hear(trial);
}

void Authority::hear(Trial& trial) {
  const Ledger& ledger = ledger_of(*member_called(trial.encounter.other));
  trial.judge = trial.encounter.time < ledger.handed_at ? ledger.former_owner : ledger.owner;
  bool is_asked = false;
  for (auto& [id, peer] : peers_) {
    if (id == trial.reporter || !watches(peer, trial.encounter)) continue;
    wire::Encounter relayed = trial.encounter;
    relayed.is_asked = id == trial.judge;
    is_asked = is_asked || relayed.is_asked;
    peer.channel.write(relayed);
  }
  if (!is_asked) weigh(trial, trial.judge ? wire::Ruling{} : ruling_on(trial.encounter));
}

Trial::Outcome Authority::outcome_of(const wire::Knock& knock) {
  const Trial* trial = find_trial(knock.own, knock.other);
  return trial != nullptr ? trial->outcome : Trial::Outcome::upheld;
}

void Authority::weigh(Trial& trial, const wire::Ruling& ruling) {
  wire::Knock& knock = trial.encounter.knock;
  if (outcome_of(knock) == Trial::Outcome::upheld) knock = ruling.knock;
  if (!ruling.is_upheld) return rule(trial, false);
  trial.is_borne_out = true;
  trial.share = ruling.share;
  rule_if_ready(trial);
}

void Authority::rule_if_ready(Trial& trial) {
  const Trial::Outcome knock = outcome_of(trial.encounter.knock);
  if (knock == Trial::Outcome::contradicted) return rule(trial, false);
  // A blow that was seen too hard is cut down once the whole of it has been reported.
  if (trial.is_borne_out && knock == Trial::Outcome::upheld &&
      (trial.share == 1.0F || now_ > trial.active_at + fresh_blow))
    rule(trial, true);
}

void Authority::take(Peer& peer, const wire::Ruling& ruling) {
  // One that comes too late is no fault.
  Trial* trial = find_trial(ruling.own, ruling.other);
  if (trial == nullptr || !trial->is_open()) return;
  if (trial->judge != peer.id)
    return refuse(peer.id, Refusal::not_yours, "it rules on a collision of other bodies");
  weigh(*trial, ruling);
}

void Authority::rule_on_unanswered() {
  for (Trial& trial : trials_) {
    if (!trial.is_open() || trial.is_unsent) continue;
    if (now_ > trial.active_at + longest_trial) {
      rule(trial, true);
    } else if (!trial.is_borne_out && !peers_.contains(trial.judge)) {
      weigh(trial, {});
    } else {
      rule_if_ready(trial);
    }
  }
}

bool Authority::may_end(const Member& member, std::uint32_t episode, RigidBodyId other) {
  const std::vector<Thread>& threads = ledger_of(member).threads;
  const auto thread = std::ranges::find(threads, episode, &Thread::episode);
  is_end_withheld_ =
      thread != threads.end() ? thread->waits() : is_provisional(member.rigid_body, other);
  return !is_end_withheld_;
}

void Authority::settle_threads(const Trial& trial, float share) {
  std::vector<std::pair<std::uint64_t, Thread>> ending;
  for (auto& [target, ledger] : ledgers_) {
    for (Thread& thread : ledger.threads) {
      const bool follows = thread.knock == trial.name();
      if (!follows && (thread.reporter != trial.reporter || !trial.is_of(target, thread.other)))
        continue;
      if (follows) thread.knock = {};
      const bool is_cut = (follows || std::exchange(thread.is_on_trial, false)) && share < 1.0F;
      if (!is_cut && (!thread.is_over || thread.waits())) continue;
      auto* dent = std::get_if<DentAction>(&ending.emplace_back(target, thread).second.action);
      if (is_cut && dent != nullptr) cut(*dent, share, member_called(target)->body);
    }
  }
  for (const auto& [target, thread] : ending)
    enact(*member_called(target), thread.action, true, thread, 0);
}

void Authority::finish_blow(const Trial& trial, const Peer& reporter) {
  const wire::Encounter& encounter = trial.encounter;
  const std::array members{member_called(encounter.own), member_called(encounter.other)};
  if (members[0] == nullptr || members[1] == nullptr) return;
  std::array<Thread, 2> halves;
  float twice_energy = 0.0F;
  float pair_mobility = 0.0F;
  for (std::size_t side = 0; side < 2; ++side) {
    const Member& member = *members[side];
    const std::vector<Thread>& threads = ledger_of(member).threads;
    const auto thread = std::ranges::find_if(threads, [&](const Thread& each) {
      return each.reporter == reporter.id && each.other == members[1 - side]->body.stable_id();
    });
    const std::optional<RigidBodyState> found = world.physics.state(member.rigid_body);
    const bool folds = member.body.definition().profile().crush_model == CrushModel::force;
    if (!folds || thread == threads.end() || !found || thread->is_over ||
        thread->heard_at > encounter.time + 0.5 * reporter.round_trip + longest_blow)
      return;
    halves[side] = *thread;
    const auto& dent = std::get<DentAction>(thread->action);
    const RigidBodyState state = true_state(&member, *found);
    twice_energy += unpack_speed(dent.speed) * unpack_speed(dent.speed) / state.inverse_mass;
    pair_mobility += mobility(state, centre_of_push(state, dent),
                              state.pose.rotation * unpack_direction(dent.direction));
  }
  const Vec3 push = encounter.course.pose.rotation *
                    unpack_direction(std::get<DentAction>(halves[0].action).direction);
  const float closing = glm::dot(encounter.seen.velocity - encounter.course.velocity, push);
  if (!(twice_energy > 0.0F)) return;
  const float growth = std::max(1.0F, closing / std::sqrt(pair_mobility * twice_energy));
  for (std::size_t side = 0; side < 2; ++side) {
    const Body& body = members[side]->body;
    const Profile& profile = body.definition().profile();
    DentAction dent = std::get<DentAction>(halves[side].action);
    dent.speed =
        pack<std::uint16_t>(std::min(growth * unpack_speed(dent.speed), profile.max_reported_speed),
                            metres_per_second_per_speed_unit);
    const float peak = growth * unpack_length(halves[side].deepest);
    dent.depth = pack_length(std::min((1.0F - profile.crush_spring_back) * peak,
                                      deepest_dent(body.definition(), dent, body.damage_scale())));
    enact(*members[side], dent, false, halves[side], 0);
  }
}

void Authority::rule(Trial& trial, bool is_upheld) {
  const wire::Encounter& encounter = trial.encounter;
  // If both owners have seen it, they get one answer.
  const Trial* reverse = find_trial(encounter.other, encounter.own);
  if (!is_upheld && reverse != nullptr && reverse->outcome == Trial::Outcome::upheld &&
      !reverse->encounter.part &&
      std::abs(reverse->encounter.time - encounter.time) < one_collision) {
    is_upheld = true;
    trial.share = reverse->share;
  }
  const float share = is_upheld ? trial.share : 0.0F;
  // Peers tell of an episode as it ends, so the dents go first if they are cut, and else last.
  if (share < 1.0F) settle_threads(trial, share);
  for (auto& [id, peer] : peers_) {
    if (id == trial.reporter || watches(peer, encounter))
      peer.channel.write(wire::Ruling{encounter.own, encounter.other, is_upheld, {}, trial.share});
  }
  close_trial(trial, is_upheld);
  if (share == 1.0F) settle_threads(trial, share);
  for (Trial& next : trials_) {
    if (next.is_open() && next.encounter.knock == trial.name()) rule_if_ready(next);
  }
}

}  // namespace crumple
