// A client's own commands, from when they are shown until the authority has answered them.

#include "base/packing.h"
#include "body/depth_bound.h"
#include "replication/client.h"
#include "replication/wall_blows.h"

namespace crumple {
namespace {

/// Within `profile.max_reported_speed`, and no deeper than that gives.
Action clamped(Action action, const Body& body) {
  const auto most = static_cast<std::uint16_t>(body.definition().profile().max_reported_speed /
                                               metres_per_second_per_speed_unit);
  if (auto* scrape = std::get_if<ScrapeAction>(&action))
    scrape->speed = std::min(scrape->speed, most);
  if (auto* dent = std::get_if<DentAction>(&action)) {
    dent->speed = std::min(dent->speed, most);
    const float deepest = deepest_dent(body.definition(), *dent, body.damage_scale());
    dent->depth = static_cast<std::uint16_t>(
        std::min(static_cast<float>(dent->depth), deepest / metres_per_length_unit));
  }
  return action;
}

}  // namespace

bool Client::decides_dent(Member& member, const Member* other, Vec3 /*push*/) {
  if (!channel_) return true;
  Replica* replica = replica_of(member);
  if (replica == nullptr) return false;
  if (other == nullptr) return !member.is_remote;
  if ((member.is_remote && other->is_remote) ||
      !is_unclaimed(member.body.stable_id(), other->body.stable_id(), self_))
    return false;
  if (!replica->confirmed) replica->confirmed = Imaging::twin_of(member.body);
  return true;
}

void Client::decided(Member& member, const Command& command, RigidBodyId hitter) {
  const Member* other = world.find(hitter);
  Replica* replica = replica_of(member);
  if (!channel_ || replica == nullptr) return;
  std::vector<Thread>& threads = replica->threads;
  const bool is_first = command.episode == command.sequence;
  const auto thread = std::ranges::find_if(
      threads, [&](const Thread& each) { return each.is_open && each.shown == command.episode; });
  if (!is_first && thread == threads.end()) {
    replica->needs_replay = true;
    return;
  }

  const Action action = clamped(command.action, member.body);
  const bool is_repair = is_full_repair(action);
  const std::uint32_t number = ++last_report_;
  wire::Report report{command.target,
                      number,
                      is_first ? number : thread->first,
                      is_repair ? command.epoch - 1 : command.epoch,
                      command.last,
                      wire::Deed::after(is_first ? nullptr : &thread->reported, action)};
  if (other != nullptr && is_first) report.deed.other = other->body.stable_id();
  if (other == nullptr && !command.last)
    report.whereabouts = whereabouts_of(member.stepped_from.centre_of_mass);
  if (is_first) report.knock = knock_behind(member.rigid_body, hitter);
  if (other != nullptr && !command.last) feel(command.target, other->body.stable_id());
  if (is_judging_fittings_) {
    const auto cause = std::ranges::find_if(replica->pending, [](const Prediction& each) {
      return std::holds_alternative<DentAction>(each.command.action);
    });
    if (cause != replica->pending.end()) report.follows = cause->number;
  }
  replica->pending.push_back({number, report.first, report.deed.other, report.knock, command});
  channel_->write(report);

  if (!is_first) {
    thread->reported = action;
    thread->is_open = !command.last;
  } else if (!command.last) {
    threads.push_back({number, command.episode, 0, action});
  }
  if (!is_repair) return;
  forget_blows(member);
  for (Thread& each : threads) each.is_open = false;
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
  replica.threads.clear();
  replica.needs_replay = replica.confirmed.has_value();
}

void Client::take(Member& member, Replica& replica, const wire::Order& order) {
  Body& truth = truth_of(member, replica);
  Command command = order.command;
  const std::optional<Action> action =
      order.deed.resolve(Imaging::log_of(truth).action_of(command.episode));
  if (!action) return refuse({}, Refusal::malformed, "it revises an unknown episode", &member);
  command.action = *action;
  if (const Result<bool> applied = truth.apply(command); !applied)
    return refuse({}, Refusal::malformed, applied.error().message, &member);
  prune_rests(member, truth);
  if (const std::optional<std::uint8_t> layer = layer_lost_by(command)) {
    replica.dirt.erase(*layer);
    replica.is_dirt_new = true;
  }

  if (order.answers != 0) {
    const std::optional<Prediction> answered = take_answered(replica, order.answers);
    if (!answered || answered->is_stale || answered->command != command)
      replica.needs_replay = true;
    const auto thread =
        std::ranges::find(replica.threads, answered ? answered->first : 0, &Thread::first);
    if (thread != replica.threads.end()) thread->confirmed = command.episode;
    if (thread != replica.threads.end() && command.last) replica.threads.erase(thread);
    if (is_full_repair(command.action))
      std::erase_if(replica.threads,
                    [&](const Thread& each) { return each.first < order.answers; });
    return;
  }

  if (is_full_repair(command.action)) abandon_predictions(replica);
  // The authority has ended one of this client's episodes for it.
  if (command.last && std::erase_if(replica.threads, [&](const Thread& each) {
                        return each.confirmed == command.episode;
                      }) > 0)
    replica.needs_replay = true;
  if (order.deed.other != 0) {
    claim(command.target, order.deed.other, {});
    // The other owner's report came first. Until the denial, both would make it twice as deep.
    for (const Prediction& own : replica.pending) {
      if (own.other == order.deed.other) abandon_episode(replica, own.first);
    }
  }
  if (!replica.pending.empty()) replica.needs_replay = true;
  if (replica.confirmed && !replica.needs_replay) static_cast<void>(member.body.apply(command));
  witness(member, command, order.deed.other);
  if (!replica.needs_replay) show_fittings(world, member);
}

void Client::take(Member& member, Replica& replica, const wire::Denial& denial) {
  const std::optional<Prediction> denied = take_answered(replica, denial.number);
  replica.needs_replay = true;
  // Whichever version it was, the next would revise what the authority does not have.
  if (denied) abandon_episode(replica, denied->first);
  // Showing a whole share of a repair has thrown away dirt, which the confirmed state does not
  // hold. All reports are denied while a snapshot is due, and those must not each ask for another.
  const auto* repair = denied ? std::get_if<RepairAction>(&denied->command.action) : nullptr;
  if (repair != nullptr && unpack_share(repair->share) >= 1.0F && !replica.awaits_snapshot)
    ask_for(member);
}

void Client::abandon_episode(Replica& replica, std::uint32_t first) {
  std::erase_if(replica.threads, [&](const Thread& each) { return each.first == first; });
  for (Prediction& each : replica.pending) each.is_stale = each.is_stale || each.first == first;
}

void Client::replay(Member& member, Replica& replica, bool is_quiet) {
  replica.needs_replay = false;
  if (!replica.confirmed) return;
  ++counters.replays;
  Body& body = member.body;
  Imaging::restore(body, Imaging::take(*replica.confirmed, DirtDetail::none, true));
  const std::vector<Thread> before = replica.threads;
  for (Thread& thread : replica.threads) thread.shown = thread.confirmed;
  for (Prediction& prediction : replica.pending) {
    const auto thread = std::ranges::find(replica.threads, prediction.first, &Thread::first);
    const bool is_first = prediction.first == prediction.number;
    const std::uint32_t episode = is_first || thread == replica.threads.end() ? 0 : thread->shown;
    prediction.is_stale = prediction.is_stale || (!is_first && episode == 0);
    if (prediction.is_stale) continue;
    prediction.command = body.stamp(prediction.command.action, episode, prediction.command.last);
    static_cast<void>(body.apply(prediction.command));
    if (thread != replica.threads.end()) thread->shown = prediction.command.episode;
  }
  renumber_episodes(world, member, [&](const Command& latest) {
    for (std::size_t index = 0; index < before.size(); ++index) {
      if (before[index].is_open && before[index].shown == latest.episode)
        return replica.threads[index].shown;
    }
    return 0U;
  });
  // A lost part may be a new body now, whose revisions mean nothing to its old slot.
  for (const LoosePart& part : member.loose)
    world.atlas.release(atlas_key_of(member.id, part.index()));
  show_fittings(world, member, is_quiet);
}

}  // namespace crumple
