// A client's own commands, from when they are shown until the authority has answered them.

#include "base/packing.h"
#include "body/crush_law.h"
#include "replication/client.h"
#include "replication/wall_blows.h"

namespace crumple {
namespace {

/// Within `profile.max_reported_speed`, and no deeper than that gives.
Action clamped(Action action, const Body& body) {
  const auto most = static_cast<std::uint16_t>(body.definition().profile().max_reported_speed /
                                               metres_per_second_per_speed_unit);
  limit_speed(action, most);
  if (DentAction* dent = dent_in(action)) {
    const float deepest = deepest_dent(body.definition(), *dent, body.damage_scale());
    dent->depth = static_cast<std::uint16_t>(
        std::min(static_cast<float>(dent->depth), deepest / metres_per_length_unit));
  }
  return action;
}

}  // namespace

bool Client::decides_dent(const WorldBody& body, const WorldBody* other) {
  if (!channel_) return true;
  Replica* replica = replica_of(body);
  if (replica == nullptr) return false;
  if (other == nullptr) return !body.is_remote;
  if ((body.is_remote && other->is_remote) ||
      !locks_.is_unlocked({body.stable_id(), other->stable_id()}, self_))
    return false;
  if (!replica->confirmed) replica->confirmed = BodySerializer::copy_without_dirt(body.damage);
  return true;
}

void Client::decided(const WorldBody& body, const Command& command, RigidBodyId hitter) {
  const WorldBody* other = world.bodies.find(hitter);
  Replica* replica = replica_of(body);
  if (replica == nullptr) return;
  auto& episodes = replica->episodes;
  const bool is_first = command.episode == command.sequence;
  const auto episode = std::ranges::find_if(episodes, [&](const OpenEpisode& each) {
    return each.is_open && each.shown == command.episode;
  });
  if (!is_first && episode == episodes.end()) {
    replica->needs_replay = true;
    return;
  }

  const Action action = clamped(command.action, body.damage);
  const bool is_repair = starts_epoch(action);
  const std::uint32_t number = ++last_report_;
  wire::DamageReport report{
      command.target,
      number,
      is_first ? number : episode->first,
      is_repair ? command.epoch - 1 : command.epoch,
      command.last,
      wire::ActionPayload::after(is_first ? nullptr : &episode->reported, action)};
  if (other != nullptr && is_first) report.payload.other = other->stable_id();
  if (other == nullptr && !command.last)
    report.whereabouts = whereabouts_of(world.start_of(body).centre_of_mass);
  if (is_first) report.knock = trials_.knock_behind(body.rigid_body, hitter);
  if (other != nullptr && !command.last) locks_.feel({command.target, other->stable_id()});
  if (is_judging_fittings_) {
    const auto cause = std::ranges::find_if(replica->pending, [](const Prediction& each) {
      return effect_of(each.command.action) == ActionEffect::dent;
    });
    if (cause != replica->pending.end()) report.follows = cause->number;
  }
  replica->pending.push_back({number, report.first, report.payload.other, report.knock, command});
  write(report);

  if (!is_first) {
    episode->reported = action;
    episode->is_open = !command.last;
  } else if (!command.last) {
    episodes.push_back({number, command.episode, 0, action});
  }
  if (!is_repair) return;
  remote_.forget(body);
  for (OpenEpisode& each : episodes) each.is_open = false;
}

std::optional<Client::Prediction> Client::take_answered(Replica& replica, std::uint32_t number) {
  std::optional<Prediction> answered;
  if (!replica.pending.empty() && replica.pending.front().number == number)
    answered = replica.pending.front();
  while (!replica.pending.empty() && replica.pending.front().number <= number)
    replica.pending.pop_front();
  return answered;
}

void Client::abandon_predictions(Replica& replica) {
  for (Prediction& prediction : replica.pending) prediction.is_stale = true;
  replica.episodes.clear();
  replica.needs_replay = replica.confirmed.has_value();
}

void Client::take(Replica& replica, const wire::CommandMessage& message) {
  const WorldBody& body = replica.body;
  Body& truth = confirmed_of(replica);
  Command command = message.command;
  const std::optional<Action> action =
      message.payload.resolve(BodySerializer::log_of(truth).action_of(command.episode));
  if (!action) return refuse({}, Refusal::malformed, "it revises an unknown episode", &body);
  command.action = *action;
  if (const Result<bool> applied = truth.apply(command); !applied)
    return refuse({}, Refusal::malformed, applied.error().message, &body);
  world.requests.prune_rests(body, truth);
  if (const std::optional<std::uint8_t> layer = layer_lost_by(command)) {
    replica.dirt.erase(*layer);
    replica.dirt_revision.reset();
  }

  if (message.answers != 0) {
    const std::optional<Prediction> answered = take_answered(replica, message.answers);
    if (!answered || answered->is_stale || answered->command != command)
      replica.needs_replay = true;
    const auto episode =
        std::ranges::find(replica.episodes, answered ? answered->first : 0, &OpenEpisode::first);
    if (episode != replica.episodes.end()) episode->confirmed = command.episode;
    if (episode != replica.episodes.end() && command.last) replica.episodes.erase(episode);
    if (starts_epoch(command.action))
      std::erase_if(replica.episodes,
                    [&](const OpenEpisode& each) { return each.first < message.answers; });
    return;
  }

  if (starts_epoch(command.action)) abandon_predictions(replica);
  // The authority has ended one of this client's episodes for it.
  if (command.last && std::erase_if(replica.episodes, [&](const OpenEpisode& each) {
                        return each.confirmed == command.episode;
                      }) > 0)
    replica.needs_replay = true;
  if (message.payload.other != 0) {
    locks_.lock({command.target, message.payload.other}, {});
    // The other owner's report came first. Showing both would make the dent twice as deep.
    for (const Prediction& own : replica.pending) {
      if (own.other == message.payload.other) abandon_episode(replica, own.first);
    }
  }
  if (!replica.pending.empty()) replica.needs_replay = true;
  if (replica.confirmed && !replica.needs_replay)
    static_cast<void>(world.damage_of(body).apply(command));
  remote_.follow_command(body, command, message.payload.other);
  if (!replica.needs_replay) world.requests.show_fittings(body, false);
}

void Client::take(Replica& replica, const wire::ReportDenial& denial) {
  const std::optional<Prediction> denied = take_answered(replica, denial.number);
  replica.needs_replay = true;
  // Whichever version was denied, the next would revise what the authority does not have.
  if (denied) abandon_episode(replica, denied->first);
  // Showing a whole share of a repair has thrown away dirt, which the confirmed state does not
  // hold. All reports are denied while a snapshot is due, and those must not each ask for another.
  const RepairAction* repair = denied ? repair_in(denied->command.action) : nullptr;
  if (repair != nullptr && unpack_share(repair->share) >= 1.0F && !replica.awaits_snapshot)
    ask_for(replica.body);
}

void Client::abandon_episode(Replica& replica, std::uint32_t first) {
  std::erase_if(replica.episodes, [&](const OpenEpisode& each) { return each.first == first; });
  for (Prediction& each : replica.pending) each.is_stale = each.is_stale || each.first == first;
}

void Client::replay(Replica& replica, bool is_quiet) {
  replica.needs_replay = false;
  if (!replica.confirmed) return;
  ++counters.replays;
  const WorldBody& body = replica.body;
  Body& shown = world.damage_of(body);
  BodySerializer::restore(shown,
                          BodySerializer::capture(*replica.confirmed, DirtDetail::none, true));
  const std::pmr::vector<OpenEpisode> before(replica.episodes, world.memory());
  for (OpenEpisode& episode : replica.episodes) episode.shown = episode.confirmed;
  for (Prediction& prediction : replica.pending) {
    const auto episode = std::ranges::find(replica.episodes, prediction.first, &OpenEpisode::first);
    const bool is_first = prediction.first == prediction.number;
    const std::uint32_t number = is_first || episode == replica.episodes.end() ? 0 : episode->shown;
    prediction.is_stale = prediction.is_stale || (!is_first && number == 0);
    if (prediction.is_stale) continue;
    prediction.command = shown.stamp(prediction.command.action, number, prediction.command.last);
    static_cast<void>(shown.apply(prediction.command));
    if (episode != replica.episodes.end()) episode->shown = prediction.command.episode;
  }
  world.log.renumber(body, [&](const Command& latest) {
    for (std::size_t index = 0; index < before.size(); ++index) {
      if (before[index].is_open && before[index].shown == latest.episode)
        return replica.episodes[index].shown;
    }
    return 0U;
  });
  world.requests.repack_parts(body);
  world.requests.show_fittings(body, is_quiet);
}

}  // namespace crumple
