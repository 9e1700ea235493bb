// The rules for what a client says it has damaged or broken.

#include "body/depth_bound.h"
#include "body/input_checks.h"
#include "body/inside.h"
#include "breakable/changes.h"
#include "replication/authority.h"

namespace crumple {
namespace {

/// Of one peer on one body. Each new version replays them all.
constexpr std::size_t most_open_episodes = 16;

float speed_in(const Action& action) {
  if (const auto* dent = std::get_if<DentAction>(&action)) return unpack_speed(dent->speed);
  const auto* scrape = std::get_if<ScrapeAction>(&action);
  return scrape != nullptr ? unpack_speed(scrape->speed) : 0.0F;
}

/// The authority has often decided the same already.
bool changes_nothing(const Body& body, const Action& action) {
  if (const auto* glass = std::get_if<GlassAction>(&action))
    return glass->state <= body.pane(glass->pane).state;
  const auto* part = std::get_if<PartAction>(&action);
  return part != nullptr &&
         (!Inside::has_hinged_parts(body) || body.part(part->part) == part->state ||
          body.part(part->part) == PartState::off);
}

Error over_the_limit(float speed, const Member& member) {
  return error_of("the speed is ", speed, " m/s; allowed: up to profile.max_reported_speed, ",
                  member.body.definition().profile().max_reported_speed);
}

}  // namespace

const Member* Authority::vehicle_near(const Peer& peer, WorldPoint point, float radius) {
  for (const auto& [target, ledger] : ledgers_) {
    const bool may_be_its = ledger.owner == peer.id || ledger.former_owner == peer.id;
    const Member* member = may_be_its ? member_called(target) : nullptr;
    if (member != nullptr && speaks_for(peer.id, *member) && is_near(*member, point, radius))
      return member;
  }
  return nullptr;
}

Authority::Verdict Authority::check_right(const Peer& peer, const Member& member,
                                          const wire::Report& report) {
  const auto owns = [&](const Member& body) { return speaks_for(peer.id, body); };
  const Action& action = report.deed.action;
  if (std::holds_alternative<CrushAction>(action))
    return Fault{Refusal::authority_only, "only the authority may crush"};
  if (std::holds_alternative<RepairAction>(action) && !settings().owners_may_repair)
    return Fault{Refusal::authority_only, "network.owners_may_repair is off"};

  const auto* dent = std::get_if<DentAction>(&action);
  const Member* other = dent != nullptr ? member_called(report.deed.other) : nullptr;
  if (!owns(member) && (other == nullptr || !owns(*other)))
    return Fault{Refusal::not_yours, "the sender neither owns nor touches it"};
  if (outcome_of(report.knock) == Trial::Outcome::contradicted)
    return Fault{Refusal::contradicted, "it follows from a collision that never was"};
  if (other != nullptr) {
    const Trial* trial = trial_by(peer.id, report.target, report.deed.other);
    if (trial != nullptr && trial->outcome == Trial::Outcome::contradicted) {
      return Fault{Refusal::contradicted,
                   error_of("it never met body ", report.deed.other).message};
    }
    if (!may_have_met(member, *other)) {
      return Fault{Refusal::not_yours,
                   error_of("it was not close to body ", report.deed.other).message};
    }
    if (!is_unclaimed(report.target, report.deed.other, peer.id))
      return Fault{Refusal::duplicate, "another peer has reported this collision"};
  } else if (dent != nullptr && !report.last &&
             repeats_wall_blow(member, {peer.id, unpack_direction(dent->direction),
                                        report.whereabouts.value_or(wire::Whereabouts{})})) {
    return Fault{Refusal::duplicate, "its other owner has reported this collision"};
  }
  const auto view = peer.views.find(report.target);
  if (report.follows != 0 && view != peer.views.end() && view->second.denied_dent >= report.follows)
    return Fault{Refusal::stale, "it follows from a dent that was refused"};

  const Ledger& ledger = ledger_of(member);
  if (report.epoch < ledger.oldest_epoch || report.epoch > member.body.epoch())
    return Fault{Refusal::stale, "it has been repaired or loaded since"};
  const auto open = std::ranges::count(ledger.threads, peer.id, &Thread::reporter);
  if (!report.last && static_cast<std::size_t>(open) >= most_open_episodes)
    return Fault{Refusal::too_often, "the sender has 16 of its episodes open"};
  return {};
}

Authority::Verdict Authority::check_action(const Member& member, const Action& action,
                                           bool last) const {
  const BodyDefinition& definition = member.body.definition();
  if (const Result<void> inside = check_inside(action, definition); !inside)
    return Fault{Refusal::outside_lattice, inside.error().message};
  const Command alone{.sequence = 1, .episode = 1, .last = last, .action = action};
  if (const Result<void> sound = check(alone, definition); !sound)
    return Fault{Refusal::malformed, sound.error().message};
  if (speed_in(action) > definition.profile().max_reported_speed)
    return Fault{Refusal::too_fast, over_the_limit(speed_in(action), member).message};
  const auto* dent = std::get_if<DentAction>(&action);
  if (dent == nullptr) return {};
  const float deepest = deepest_dent(definition, *dent, member.body.damage_scale());
  if (unpack_length(dent->depth) <= deepest) return {};
  return Fault{Refusal::too_deep,
               error_of("the dent is ", unpack_length(dent->depth), " m deep, but ",
                        speed_in(action), " m/s give at most ", deepest)
                   .message};
}

bool Authority::follow(Peer& peer, Member& member, const wire::Report& report) {
  const auto denied = [&](const Verdict& verdict) {
    if (verdict) refuse(peer.id, verdict->reason, verdict->why, &member);
    return verdict.has_value();
  };
  Thread source{.reporter = peer.id, .first = report.first};
  const bool is_first = report.first == report.number;
  if (is_first) {
    if (denied(check_right(peer, member, report))) return false;
    if (std::holds_alternative<DentAction>(report.deed.action) &&
        member_called(report.deed.other) != nullptr)
      source.other = report.deed.other;
    const Trial* trial = trial_by(peer.id, report.target, source.other);
    source.is_on_trial = trial != nullptr && trial->is_open();
    if (outcome_of(report.knock) == Trial::Outcome::open) source.knock = report.knock;
  } else {
    const std::vector<Thread>& threads = ledger_of(member).threads;
    const auto open = std::ranges::find_if(threads, [&](const Thread& each) {
      return each.reporter == peer.id && each.first == report.first;
    });
    // Its first version has been refused and counted, or a repair has ended it.
    if (open == threads.end()) return false;
    source = *open;
  }
  const std::optional<Action> action = report.deed.resolve(is_first ? nullptr : &source.action);
  if (!action || (!is_first && action->index() != source.action.index()))
    return !denied(Fault{Refusal::malformed, "it revises an episode of another kind"});
  if (denied(check_action(member, *action, report.last)) || changes_nothing(member.body, *action))
    return false;

  source.whereabouts = report.whereabouts.value_or(source.whereabouts);
  if (!report.last || (is_first && source.other != 0)) claim_blow(member, source, *action);
  source.is_over = report.last;
  enact(member, *action, report.last && !source.waits(), source, report.number);
  const auto view = peer.views.find(report.target);
  return view != peer.views.end() && view->second.is_in_step;
}

void Authority::take(Peer& peer, const wire::Report& report) {
  if (report.number <= peer.last_report)
    return refuse(peer.id, Refusal::malformed, "its reports are out of order");
  peer.last_report = report.number;
  if (charge(peer, 1.0F)) {
    Member* member = member_called(report.target);
    if (member != nullptr && follow(peer, *member, report)) return;
    if (member == nullptr)
      refuse(peer.id, Refusal::not_yours, error_of("there is no body ", report.target).message);
  }
  const auto view = peer.views.find(report.target);
  if (view != peer.views.end() && std::holds_alternative<DentAction>(report.deed.action))
    view->second.denied_dent = report.number;
  peer.channel.write(wire::Denial{report.target, report.number});
}

Authority::Verdict Authority::check_break(const Peer& peer, const SceneryCommand& command) {
  if (command.state == SceneryState::standing || command.state == SceneryState::settled)
    return Fault{Refusal::authority_only, "only the authority respawns or settles it"};
  const Site* site = world.scenery.sites.find(command.target);
  if (site == nullptr) return Fault{Refusal::too_far, "the authority has not streamed it in"};
  if (const Result<void> suits = check_suits(world.scenery, command); !suits)
    return Fault{Refusal::malformed, suits.error().message};
  const Box& bounds = world.scenery.kind_of(*site).bounds;
  const Member* vehicle =
      vehicle_near(peer, site->pose.to_world(bounds.centre()), 0.5F * glm::length(bounds.size()));
  if (vehicle == nullptr) return Fault{Refusal::too_far, "it is far from the sender's vehicles"};
  if (!bounds.grown(5.1F).contains(unpack_point(command.point)))
    return Fault{Refusal::outside_lattice, "the hit misses it"};
  const float speed = glm::length(unpack(command.velocity, metres_per_second_per_speed_unit));
  if (speed > vehicle->body.definition().profile().max_reported_speed)
    return Fault{Refusal::too_fast, over_the_limit(speed, *vehicle).message};
  const Change* change = world.scenery.change_of(command.target);
  if (command.epoch != (change != nullptr ? change->shared.epoch : 0))
    return Fault{Refusal::stale, "it has respawned since"};
  return {};
}

void Authority::take(Peer& peer, const wire::SceneryBatch& batch) {
  for (const SceneryNews& news : batch.news) {
    if (!charge(peer, 1.0F)) continue;
    const SceneryCommand& command = news.command;
    const Change* change = world.scenery.change_of(command.target);
    // It learns the outcome whether or not it cares about that cell.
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
