// The authority's part in the trial of each collision between two owners.

#include "body/crush_law.h"
#include "contact/loss.h"
#include "replication/authority.h"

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

void Authority::take(Peer& peer, const wire::CollisionClaim& encounter) {
  const wire::CollisionRuling dismissal{encounter.own, encounter.other, false};
  if (!charge(peer, 1.0F)) return peer.channel.write(dismissal);
  const WorldBody* own = world.bodies.find_stable(encounter.own);
  const WorldBody* other = world.bodies.find_stable(encounter.other);
  if (own == nullptr || other == nullptr || own == other || !may_report_for(peer.id, *own)) {
    refuse(peer.id, Refusal::not_yours, "it tells of a collision that is not its own", own);
    return peer.channel.write(dismissal);
  }
  // The body's former owner has reported the collision, and one ruling serves both.
  if (trials_.outcome_of({encounter.own, encounter.other}) == Trial::Outcome::open) return;
  Trial& trial = trials_.open(encounter, peer.id);
  if (trial.encounter.time <= 0.0) trial.encounter.time = now();
  if (!may_have_met(*own, *other)) return rule(trial, false);
  ask_for_ruling(trial);
}

void Authority::ask_for_ruling(Trial& trial) {
  const BodyLedger& ledger = ledger_of(*world.bodies.find_stable(trial.encounter.other));
  trial.judge = trial.encounter.time < ledger.handed_at ? ledger.former_owner : ledger.owner;
  bool is_asked = false;
  for (auto& [id, peer] : peers_) {
    if (id == trial.reporter || !peer.watches(trial.encounter)) continue;
    wire::CollisionClaim relayed = trial.encounter;
    relayed.is_asked = id == trial.judge;
    is_asked = is_asked || relayed.is_asked;
    peer.channel.write(relayed);
  }
  if (!is_asked)
    weigh(trial, trial.judge ? wire::CollisionRuling{} : trials_.ruling_on(trial.encounter));
}

void Authority::weigh(Trial& trial, const wire::CollisionRuling& ruling) {
  wire::CollisionRef& knock = trial.encounter.knock;
  if (trials_.outcome_of(knock) == Trial::Outcome::upheld) knock = ruling.knock;
  if (!ruling.is_upheld) return rule(trial, false);
  trial.is_confirmed = true;
  trial.share = ruling.share;
  rule_if_ready(trial);
}

void Authority::rule_if_ready(Trial& trial) {
  const Trial::Outcome knock = trials_.outcome_of(trial.encounter.knock);
  if (knock == Trial::Outcome::contradicted) return rule(trial, false);
  // A blow that was seen too hard is cut down once the whole of it has been reported.
  if (trial.is_confirmed && knock == Trial::Outcome::upheld &&
      (trial.share == 1.0F || now() > trial.active_at + fresh_blow))
    rule(trial, true);
}

void Authority::take(Peer& peer, const wire::CollisionRuling& ruling) {
  // A ruling that comes too late is no fault.
  Trial* trial = trials_.find(ruling.own, ruling.other);
  if (trial == nullptr || !trial->is_open()) return;
  if (trial->judge != peer.id)
    return refuse(peer.id, Refusal::not_yours, "it rules on a collision of other bodies");
  weigh(*trial, ruling);
}

void Authority::rule_on_unanswered() {
  for (Trial& trial : trials_.all()) {
    if (!trial.is_open() || trial.is_unsent) continue;
    if (now() > trial.active_at + longest_trial) {
      rule(trial, true);
    } else if (!trial.is_confirmed && !peers_.contains(trial.judge)) {
      weigh(trial, {});
    } else {
      rule_if_ready(trial);
    }
  }
}

bool Authority::may_end(const WorldBody& body, std::uint32_t number, RigidBodyId other) {
  const auto& episodes = ledger_of(body).episodes;
  const auto episode = std::ranges::find(episodes, number, &OpenEpisode::episode);
  is_end_withheld_ =
      episode != episodes.end() ? episode->waits() : trials_.is_provisional(body.rigid_body, other);
  return !is_end_withheld_;
}

void Authority::settle_episodes(const Trial& trial, float share) {
  std::pmr::vector<std::pair<std::uint64_t, OpenEpisode>> ending(world.memory());
  for (auto& [target, ledger] : ledgers_) {
    for (OpenEpisode& episode : ledger.episodes) {
      const bool follows = episode.knock == trial.name();
      if (!follows && (episode.reporter != trial.reporter || !trial.is_of(target, episode.other)))
        continue;
      if (follows) episode.knock = {};
      const bool is_cut = (follows || std::exchange(episode.is_on_trial, false)) && share < 1.0F;
      if (!is_cut && (!episode.is_over || episode.waits())) continue;
      DentAction* dent = dent_in(ending.emplace_back(target, episode).second.action);
      if (is_cut && dent != nullptr) cut(*dent, share, world.bodies.find_stable(target)->damage);
    }
  }
  for (const auto& [target, episode] : ending)
    enact(*world.bodies.find_stable(target), episode.action, true, episode, 0);
}

void Authority::finish_blow(const Trial& trial, const Peer& reporter) {
  const wire::CollisionClaim& encounter = trial.encounter;
  const std::array both{world.bodies.find_stable(encounter.own),
                        world.bodies.find_stable(encounter.other)};
  if (both[0] == nullptr || both[1] == nullptr) return;
  std::array<OpenEpisode, 2> halves;
  float twice_energy = 0.0F;
  float pair_mobility = 0.0F;
  for (std::size_t side = 0; side < 2; ++side) {
    const WorldBody& body = *both[side];
    const auto& episodes = ledger_of(body).episodes;
    const auto episode = std::ranges::find_if(episodes, [&](const OpenEpisode& each) {
      return each.reporter == reporter.id && each.other == both[1 - side]->stable_id();
    });
    const std::optional<RigidBodyState> found = world.physics.state(body.rigid_body);
    const bool folds = body.profile().crush_model == CrushModel::force;
    if (!folds || episode == episodes.end() || !found || episode->is_over ||
        episode->heard_at > encounter.time + 0.5 * reporter.round_trip + longest_blow)
      return;
    halves[side] = *episode;
    const auto& dent = std::get<DentAction>(episode->action);
    const RigidBodyState state = body.true_state(*found);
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
    const Body& body = both[side]->damage;
    const Profile& profile = body.definition().profile();
    DentAction dent = std::get<DentAction>(halves[side].action);
    dent.speed =
        pack<std::uint16_t>(std::min(growth * unpack_speed(dent.speed), profile.max_reported_speed),
                            metres_per_second_per_speed_unit);
    const float peak = growth * unpack_length(halves[side].deepest);
    dent.depth = pack_length(std::min((1.0F - profile.crush_spring_back) * peak,
                                      deepest_dent(body.definition(), dent, body.damage_scale())));
    enact(*both[side], dent, false, halves[side], 0);
  }
}

void Authority::rule(Trial& trial, bool is_upheld) {
  const wire::CollisionClaim& encounter = trial.encounter;
  // If both owners have seen the collision, they get one answer.
  const Trial* reverse = trials_.find(encounter.other, encounter.own);
  if (!is_upheld && reverse != nullptr && reverse->outcome == Trial::Outcome::upheld &&
      !reverse->encounter.part &&
      std::abs(reverse->encounter.time - encounter.time) < one_collision) {
    is_upheld = true;
    trial.share = reverse->share;
  }
  const float share = is_upheld ? trial.share : 0.0F;
  // Peers tell of an episode as it ends, so the dents go first if they are cut, and else last.
  if (share < 1.0F) settle_episodes(trial, share);
  const wire::CollisionRuling ruling{encounter.own, encounter.other, is_upheld, {}, trial.share};
  for (auto& [id, peer] : peers_) {
    if (id == trial.reporter || peer.watches(encounter)) peer.channel.write(ruling);
  }
  close_trial(trial, is_upheld);
  if (share == 1.0F) settle_episodes(trial, share);
  for (Trial& next : trials_.all()) {
    if (next.is_open() && next.encounter.knock == trial.name()) rule_if_ready(next);
  }
}

}  // namespace crumple
