// The rules for what a client says it has damaged or broken.

#include "body/crush_law.h"
#include "body/input_checks.h"
#include "breakable/changes.h"
#include "replication/authority.h"

namespace crumple {
namespace {

/// Of one peer on one body. Each new version replays them all.
constexpr std::size_t most_open_episodes = 16;

Error over_the_limit(float speed, const WorldBody& body) {
  return error_of("the speed is ", speed, " m/s; allowed: up to profile.max_reported_speed, ",
                  body.profile().max_reported_speed);
}

}  // namespace

const WorldBody* Authority::vehicle_near(const Peer& peer, WorldPoint point, float radius) {
  for (const auto& [target, ledger] : ledgers_) {
    const bool may_be_its = ledger.owner == peer.id || ledger.former_owner == peer.id;
    const WorldBody* body = may_be_its ? world.bodies.find_stable(target) : nullptr;
    if (body != nullptr && may_report_for(peer.id, *body) && is_near(*body, point, radius))
      return body;
  }
  return nullptr;
}

Authority::Verdict Authority::check_right(const Peer& peer, const WorldBody& body,
                                          const WorldBody* other,
                                          const wire::DamageReport& report) {
  const auto owns = [&](const WorldBody& each) { return may_report_for(peer.id, each); };
  const Action& action = report.payload.action;
  const ActionSender sender = sender_of(action);
  if (sender == ActionSender::none)
    return Fault(Refusal::authority_only, "only the authority may crush");
  if (sender == ActionSender::owner_if_may_repair && !settings().owners_may_repair)
    return Fault(Refusal::authority_only, "network.owners_may_repair is off");

  const DentAction* dent = dent_in(action);
  if (!owns(body) && (other == nullptr || !owns(*other)))
    return Fault(Refusal::not_yours, "the sender neither owns nor touches it");
  if (trials_.outcome_of(report.knock) == Trial::Outcome::contradicted)
    return Fault(Refusal::contradicted, "it follows from a collision that never was");
  if (other != nullptr) {
    if (trials_.outcome_of(peer.id, report.target, report.payload.other) ==
        Trial::Outcome::contradicted)
      return Fault(Refusal::contradicted, "it never met body ", report.payload.other);
    if (!may_have_met(body, *other))
      return Fault(Refusal::not_yours, "it was not close to body ", report.payload.other);
    if (!locks_.is_unlocked({report.target, report.payload.other}, peer.id))
      return Fault(Refusal::duplicate, "another peer has reported this collision");
  } else if (dent != nullptr && !report.last &&
             repeats_wall_blow(body, {peer.id, unpack_direction(dent->direction),
                                      report.whereabouts.value_or(wire::CoarsePosition{})})) {
    return Fault(Refusal::duplicate, "its other owner has reported this collision");
  }
  const PeerView* view = find_in(peer.views, report.target);
  if (report.follows != 0 && view != nullptr && view->denied_dent >= report.follows)
    return Fault(Refusal::stale, "it follows from a dent that was refused");

  const BodyLedger& ledger = ledger_of(body);
  if (report.epoch < ledger.oldest_epoch || report.epoch > body.damage.epoch())
    return Fault(Refusal::stale, "it has been repaired or loaded since");
  const auto open = std::ranges::count(ledger.episodes, peer.id, &OpenEpisode::reporter);
  if (!report.last && static_cast<std::size_t>(open) >= most_open_episodes)
    return Fault(Refusal::too_often, "the sender has 16 of its episodes open");
  return {};
}

Authority::Verdict Authority::check_action(const WorldBody& body, const Action& action,
                                           bool last) const {
  const BodyDefinition& definition = body.definition();
  if (const Result<void> inside = check_inside(action, definition); !inside)
    return Fault(Refusal::outside_lattice, inside.error().message);
  const Command alone{.sequence = 1, .episode = 1, .last = last, .action = action};
  if (const Result<void> sound = check(alone, definition); !sound)
    return Fault(Refusal::malformed, sound.error().message);
  if (speed_of(action) > definition.profile().max_reported_speed)
    return Fault(Refusal::too_fast, over_the_limit(speed_of(action), body).message);
  const DentAction* dent = dent_in(action);
  if (dent == nullptr) return {};
  const float deepest = deepest_dent(definition, *dent, body.damage.damage_scale());
  if (unpack_length(dent->depth) <= deepest) return {};
  return Fault(Refusal::too_deep, "the dent is ", unpack_length(dent->depth), " m deep, but ",
               speed_of(action), " m/s give at most ", deepest);
}

bool Authority::follow(Peer& peer, const WorldBody& body, const wire::DamageReport& report) {
  const auto denied = [&](const Verdict& verdict) {
    if (verdict) refuse(peer.id, verdict->reason, verdict->why, &body);
    return verdict.has_value();
  };
  OpenEpisode source{.reporter = peer.id, .first = report.first};
  const bool is_first = report.first == report.number;
  if (is_first) {
    const bool has_hitter = sender_of(report.payload.action) == ActionSender::owner_or_hitter;
    const WorldBody* other = has_hitter ? world.bodies.find_stable(report.payload.other) : nullptr;
    if (denied(check_right(peer, body, other, report))) return false;
    if (other != nullptr) source.other = report.payload.other;
    source.is_on_trial =
        trials_.outcome_of(peer.id, report.target, source.other) == Trial::Outcome::open;
    if (trials_.outcome_of(report.knock) == Trial::Outcome::open) source.knock = report.knock;
  } else {
    const auto& episodes = ledger_of(body).episodes;
    const auto open = std::ranges::find_if(episodes, [&](const OpenEpisode& each) {
      return each.reporter == peer.id && each.first == report.first;
    });
    // The first version has been refused and counted, or a repair has ended the episode.
    if (open == episodes.end()) return false;
    source = *open;
  }
  const std::optional<Action> action = report.payload.resolve(is_first ? nullptr : &source.action);
  if (!action || (!is_first && action->index() != source.action.index()))
    return !denied(Fault(Refusal::malformed, "it revises an episode of another kind"));
  if (denied(check_action(body, *action, report.last)) || is_redundant(*action, body.damage))
    return false;

  source.whereabouts = report.whereabouts.value_or(source.whereabouts);
  if (!report.last || (is_first && source.other != 0)) lock_blow(body, source, *action);
  source.is_over = report.last;
  enact(body, *action, report.last && !source.waits(), source, report.number);
  return peer.is_in_step(report.target);
}

void Authority::take(Peer& peer, const wire::DamageReport& report) {
  if (report.number <= peer.last_report)
    return refuse(peer.id, Refusal::malformed, "its reports are out of order");
  peer.last_report = report.number;
  if (charge(peer, 1.0F)) {
    const WorldBody* body = world.bodies.find_stable(report.target);
    if (body != nullptr && follow(peer, *body, report)) return;
    if (body == nullptr)
      refuse(peer.id, Refusal::not_yours, error_of("there is no body ", report.target).message);
  }
  PeerView* view = find_in(peer.views, report.target);
  if (view != nullptr && effect_of(report.payload.action) == ActionEffect::dent)
    view->denied_dent = report.number;
  peer.channel.write(wire::ReportDenial{report.target, report.number});
}

Authority::Verdict Authority::check_break(const Peer& peer, const SceneryCommand& command) {
  if (command.state == SceneryState::standing || command.state == SceneryState::settled)
    return Fault(Refusal::authority_only, "only the authority respawns or settles it");
  const Site* site = world.scenery.sites.find(command.target);
  if (site == nullptr) return Fault(Refusal::too_far, "the authority has not streamed it in");
  if (const Result<void> suits = check_suits(world.scenery, command); !suits)
    return Fault(Refusal::malformed, suits.error().message);
  const Box& bounds = world.scenery.kind_of(*site).bounds;
  const WorldBody* vehicle =
      vehicle_near(peer, site->pose.to_world(bounds.centre()), 0.5F * glm::length(bounds.size()));
  if (vehicle == nullptr) return Fault(Refusal::too_far, "it is far from the sender's vehicles");
  if (!bounds.grown(5.1F).contains(unpack_point(command.point)))
    return Fault(Refusal::outside_lattice, "the hit misses it");
  const float speed = glm::length(unpack(command.velocity, metres_per_second_per_speed_unit));
  if (speed > vehicle->profile().max_reported_speed)
    return Fault(Refusal::too_fast, over_the_limit(speed, *vehicle).message);
  const Change* change = world.scenery.change_of(command.target);
  if (command.epoch != (change != nullptr ? change->shared.epoch : 0))
    return Fault(Refusal::stale, "it has respawned since");
  return {};
}

void Authority::take(Peer& peer, const wire::SceneryBatch& batch) {
  for (const SceneryUpdate& news : batch.news) {
    if (!charge(peer, 1.0F)) continue;
    const SceneryCommand& command = news.command;
    const Change* change = world.scenery.change_of(command.target);
    // The peer learns the outcome whether or not it cares about that cell.
    const bool is_known = change != nullptr && change->shared.epoch == command.epoch &&
                          change->shared.state >= command.state &&
                          command.state != SceneryState::standing;
    if (const Verdict verdict = is_known ? Verdict() : check_break(peer, command)) {
      refuse(peer.id, verdict->reason,
             error_of("scenery ", command.target, ": ", verdict->why).message);
      if (verdict->reason != Refusal::stale) continue;
    } else {
      accept(world.scenery, command, 0.0F);
    }
    if (!cares_about(peer, command.target)) peer.news.push_back(command.target);
  }
}

}  // namespace crumple
