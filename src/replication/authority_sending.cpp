// Bringing each client up to date, within its budget. Commands go as they happen. Snapshots,
// scenery and dirt wait for room, and are then sent in their latest state.

#include "replication/authority.h"

namespace crumple {
namespace {

/// s between two sendings of one body's dirt, however often it is washed.
constexpr double least_dirt_gap = 0.25;
/// s of its budget that may wait for a peer. Beyond it, others' bodies go by snapshots later.
constexpr float longest_backlog = 2.0F;
/// Bytes. A peer that lets this much pile up is turned away.
constexpr std::size_t largest_backlog = std::size_t{1} << 24U;
constexpr std::size_t batch_size = 48;

}  // namespace

SceneryCell cell_at(WorldPoint point, float size) {
  const auto along = [&](double metres) {
    const double cells = std::floor(metres / static_cast<double>(size));
    return static_cast<std::int32_t>(std::abs(cells) <= 2e9 ? cells : 0.0);
  };
  return {along(point.x), along(point.z)};
}

bool Authority::cares_about(const Peer& peer, std::uint64_t scenery) const {
  const Site* site = peer.cells ? world.scenery.sites.find(scenery) : nullptr;
  return !peer.cells || site == nullptr ||
         std::ranges::binary_search(*peer.cells,
                                    cell_at(site->pose.position, settings().cell_size));
}

void Authority::survey_scenery(Peer& peer) {
  peer.needs_survey = false;
  peer.old.clear();
  for (const auto& [id, change] : world.scenery.changes) {
    const auto sent = peer.scenery.find(id);
    const std::uint64_t known = sent != peer.scenery.end() ? sent->second : 0;
    if (known != hash_of(change.shared) && cares_about(peer, id)) peer.old.push_back(id);
  }
  std::ranges::sort(peer.old);
}

bool Authority::write_scenery(Peer& peer, bool is_news) {
  if (!is_news && peer.needs_survey) survey_scenery(peer);
  std::pmr::deque<std::uint64_t>& ids = is_news ? peer.news : peer.old;
  const double recent = world.time() - static_cast<double>(world.settings().scenery.recent_time);
  wire::SceneryBatch batch;
  for (; !ids.empty() && batch.news.size() < batch_size; ids.pop_front()) {
    const Change* change = world.scenery.change_of(ids.front());
    if (change == nullptr) continue;
    const std::uint64_t hash = hash_of(change->shared);
    const std::uint64_t known = std::exchange(peer.scenery[ids.front()], hash);
    if (known == hash) continue;
    peer.scenery_sum += hash - known;
    batch.news.push_back({change->shared, is_news && change->changed_at >= recent});
  }
  if (batch.news.empty()) return false;
  peer.channel.write(std::move(batch));
  return true;
}

bool Authority::write_tunings(Peer& peer) {
  peer.tunings.resize(world.scenery.kinds.size());
  for (SceneryKind& kind : world.scenery.kinds) {
    if (std::exchange(peer.tunings[kind.id.value - 1], kind.tunings) == kind.tunings) continue;
    peer.channel.write(wire::SceneryTuning{
        kind.name,
        write_settings(kind.is_tree ? settings_of(kind.species) : settings_of(kind.prop.profile))});
    return true;
  }
  return false;
}

bool Authority::needs_snapshot(const Peer& peer, std::uint64_t target, const PeerView& view) const {
  if (view.is_in_step || !view.prints || view.is_barred) return false;
  const WorldBody* body = world.bodies.find_stable(target);
  return body != nullptr && (view.is_relevant || owner(*body) == peer.id);
}

bool Authority::needs_dirt(const Peer& peer, std::uint64_t target, const PeerView& view) const {
  if (!view.is_in_step) return false;
  const BodyLedger& ledger = ledgers_.at(target);
  return ledger.owner != peer.id && ledger.dirt_version != view.dirt_version;
}

void Authority::write_snapshot(Peer& peer, const WorldBody& body, PeerView& view) {
  if (const Verdict verdict = check_definition(body, kept_as<wire::BodyRequest>(*view.prints))) {
    view.is_barred = true;
    refuse(peer.id, verdict->reason, verdict->why);
    return peer.channel.write(wire::Refused{false, verdict->reason, verdict->why});
  }
  const BodyDefinition& definition = body.definition();
  const std::span<const PartRest> rests = world.requests.rests(body);
  wire::Snapshot snapshot{status_of(body),
                          digest_of(fingerprint_of(definition)),
                          {},
                          {body.stable_id(),
                           BodySerializer::capture(body.damage, DirtDetail::shared, true),
                           {rests.begin(), rests.end()}}};
  if (body.is_retuned) {
    BodyDescription description = definition.description();
    snapshot.profile = write_settings(settings_of(description.profile));
    snapshot.fittings = write_settings(fitting_settings_of(description));
  }
  peer.channel.write(std::move(snapshot));
  write_teleport(peer, ledger_of(body), view);
  ++counters.snapshots;
  view.is_in_step = true;
  view.dirt = dirt_hashes(world.damage_of(body), world.memory());
  view.dirt_version = ledger_of(body).dirt_version;
}

void Authority::write_dirt(Peer& peer, const WorldBody& body, PeerView& view) {
  const BodyLedger& ledger = ledger_of(body);
  view.dirt_version = ledger.dirt_version;
  view.dirt_sent_at = now();
  share_dirt(world.damage_of(body), ledger.rinses, view.dirt, peer.channel);
}

void Authority::write_check(Peer& peer) {
  wire::HashCheck check{.scenery = static_cast<std::uint32_t>(peer.scenery_sum)};
  for (const auto& [target, view] : peer.views) {
    if (!view.is_in_step) continue;
    const WorldBody& body = *world.bodies.find_stable(target);
    const bool has_dirt = owner(body) != peer.id && !needs_dirt(peer, target, view);
    check.bodies.push_back(
        {target, has_dirt, check_hash(body, body.damage.hash(), has_dirt ? sum_of(view.dirt) : 0)});
  }
  peer.channel.write(std::move(check));
  peer.checked_at = now();
}

bool Authority::write_next(Peer& peer) {
  if (write_tunings(peer) || write_scenery(peer, true)) return true;
  // The peer's own bodies go first, since it cannot drive a body before its snapshot.
  for (const bool own_only : {true, false}) {
    for (auto& [target, view] : peer.views) {
      if (!needs_snapshot(peer, target, view)) continue;
      const WorldBody& body = *world.bodies.find_stable(target);
      if (own_only && owner(body) != peer.id) continue;
      write_snapshot(peer, body, view);
      return true;
    }
  }
  if (write_scenery(peer, false)) return true;
  if (!peer.checked_at || now() >= *peer.checked_at + settings().check_interval) {
    write_check(peer);
    return true;
  }
  // The body that has waited longest.
  std::pair<std::uint64_t, PeerView*> stalest{};
  for (auto& [target, view] : peer.views) {
    const bool is_due = is_flushing() || now() >= view.dirt_sent_at + least_dirt_gap;
    if (is_due && needs_dirt(peer, target, view) &&
        (stalest.second == nullptr || view.dirt_sent_at < stalest.second->dirt_sent_at))
      stalest = {target, &view};
  }
  if (stalest.second != nullptr)
    write_dirt(peer, *world.bodies.find_stable(stalest.first), *stalest.second);
  return stalest.second != nullptr;
}

void Authority::write_messages(float seconds, bool is_dirt_due) {
  rule_on_unanswered();
  end_abandoned_episodes();
  if (is_dirt_due) {
    world.bodies.for_each([&](const WorldBody& body) {
      BodyLedger& ledger = ledger_of(body);
      const std::uint64_t revision = dirt_revision_of(world.damage_of(body));
      if (std::exchange(ledger.dirt_revision, revision) != revision) ++ledger.dirt_version;
    });
  }
  const auto rate = static_cast<float>(settings().max_reports_per_second);
  for (auto& [id, peer] : peers_) {
    const PeerLimits limits = peer.limits.value_or(usual_limits());
    peer.allowance = std::min(peer.allowance + rate * seconds, rate);
    peer.channel.add_budget(seconds, limits);
    if (const std::optional<double> pinged = std::exchange(peer.pinged_at, {}))
      peer.channel.write(wire::Pong{*pinged, now(), 2.0 * longest_latency()});
    const auto backlog = static_cast<float>(peer.channel.backlog());
    if (peer.state == JoinState::joined && peer.channel.backlog() > largest_backlog)
      turn_away(peer, {Refusal::too_often, "it asks for more than its budget can carry"});
    if (backlog > longest_backlog * static_cast<float>(limits.bytes_per_second) + 16384.0F) {
      for (auto& [target, view] : peer.views)
        view.is_in_step = view.is_in_step && ledgers_.at(target).owner == id;
    }
    while (peer.state == JoinState::joined && peer.channel.has_room() && write_next(peer)) {
    }
    peer.channel.emit(id, limits, messages_, counters);
  }
}

bool Authority::is_idle() const {
  for (const auto& [id, peer] : peers_) {
    if (peer.channel.backlog() != 0) return false;
    if (peer.state != JoinState::joined) continue;
    if (peer.needs_survey || !peer.news.empty() || !peer.old.empty()) return false;
    for (const auto& [target, view] : peer.views) {
      if (needs_snapshot(peer, target, view) || needs_dirt(peer, target, view)) return false;
    }
  }
  return !trials_.is_any_open();
}

}  // namespace crumple
