// What the game and the world tell an authority.

#include "replication/authority.h"

namespace crumple {
namespace {

/// s after which an episode with no new version is ended. A client ends its own within 2 s.
constexpr double longest_silence = 4.0;
/// s after a hand-over in which the former owner's reports still count, so that no dent is lost.
constexpr double hand_over_grace = 2.0;
/// Changes that may wait for a peer as news. Beyond them it catches up as a late joiner does.
constexpr std::size_t most_news = 4096;

}  // namespace

Authority::Authority(const NetworkView& view) : State(view) {
  world.bodies.for_each(
      [&](const WorldBody& body) { ledger_of(body).oldest_epoch = body.damage.epoch(); });
}

Result<Authority::Peer*> Authority::find_peer(PeerId id) {
  const auto found = peers_.find(id);
  if (found == peers_.end()) return error_of("there is no peer ", id.value);
  return &found->second;
}

Result<void> Authority::add_peer(PeerId id) {
  if (!id) return error_of("the peer's id is 0; allowed: any other number");
  if (auto checked = password.check(); !checked) return checked;
  const auto [peer, is_new] = peers_.try_emplace(id, Peer{id, world.memory()});
  if (!is_new) return error_of("the peer's id ", id.value, " is in use");
  peer->second.allowance = static_cast<float>(settings().max_reports_per_second);
  return {};
}

bool Authority::remove_peer(PeerId id) {
  const auto peer = peers_.find(id);
  if (peer == peers_.end()) return false;
  const auto leaver = peers_.extract(peer);
  for (const Trial& trial : trials_.all()) {
    if (trial.reporter == id) finish_blow(trial, leaver.mapped());
  }
  end_abandoned_episodes();
  world.bodies.for_each([&](const WorldBody& body) {
    if (owner(body) == id) hand_over(body, {});
    if (ledger_of(body).former_owner == id) ledger_of(body).former_owner = {};
  });
  return true;
}

Result<void> Authority::set_limits(PeerId id, PeerLimits limits) {
  const Result<Peer*> peer = find_peer(id);
  if (!peer) return peer.error();
  WorldSettings trial;
  trial.network.max_message_size = limits.max_message_size;
  trial.network.bytes_per_second = limits.bytes_per_second;
  if (auto checked = validate(trial); !checked) return checked;
  peer.value()->limits = limits;
  return {};
}

PeerId Authority::owner(const WorldBody& body) const {
  const auto found = ledgers_.find(body.stable_id());
  return found == ledgers_.end() ? PeerId{} : found->second.owner;
}

bool Authority::may_report_for(PeerId peer, const WorldBody& body) {
  const BodyLedger& ledger = ledger_of(body);
  return ledger.owner == peer ||
         (ledger.former_owner == peer && now() < ledger.handed_at + hand_over_grace);
}

Result<void> Authority::set_owner(BodyId id, PeerId owner) {
  const Result<const WorldBody*> found = world.bodies.require(id);
  if (!found) return found.error();
  const WorldBody* body = found.value();
  const auto peer = peers_.find(owner);
  if (owner && (peer == peers_.end() || peer->second.state != JoinState::joined))
    return error_of("peer ", owner.value, " has not joined");
  if (this->owner(*body) != owner) hand_over(*body, owner);
  return {};
}

void Authority::hand_over(const WorldBody& body, PeerId owner) {
  BodyLedger& ledger = ledger_of(body);
  const std::uint64_t target = body.stable_id();
  ledger.former_owner = std::exchange(ledger.owner, owner);
  ledger.handed_at = now();
  if (!ledger.former_owner && owner) stand_in_for(peers_.at(owner), ledger);
  ++ledger.dirt_version;
  set_remote(body, static_cast<bool>(owner));
  // Collisions go on into the new epoch, unless a repair or a load has just ended them.
  const std::uint32_t epoch = body.damage.epoch();
  BodySerializer::log_of(world.damage_of(body)).renumber_epoch(epoch + 1);
  world.log.carry_shocks(body, epoch);
  trials_.carry(body, epoch);
  world.log.renumber(
      body, [&](const Command& latest) { return latest.epoch == epoch ? latest.episode : 0U; });
  for_each_viewer(target, [&](Peer& peer, PeerView& view) {
    // The new owner goes on from the authority's dirt, and the old one's has run ahead of it.
    if (peer.id == ledger.former_owner) view.dirt.clear();
    if (peer.id == owner) write_dirt(peer, body, view);
    peer.channel.write(status_of(body));
    view.is_in_step = view.is_relevant || peer.id == owner;
  });
  add_event({NetworkEvent::Kind::owner_changed, owner, body.id});
}

Result<void> Authority::set_relevant(PeerId id, BodyId body_id, bool is_relevant) {
  const Result<Peer*> peer = find_peer(id);
  if (!peer) return peer.error();
  const Result<const WorldBody*> found = world.bodies.require(body_id);
  if (!found) return found.error();
  const WorldBody* body = found.value();
  PeerView& view = peer.value()->view_of(body->stable_id());
  view.is_relevant = is_relevant;
  if (!is_relevant && owner(*body) != id) view.is_in_step = false;
  return {};
}

Result<void> Authority::set_cells(PeerId id, std::optional<std::vector<SceneryCell>> cells) {
  const Result<Peer*> found = find_peer(id);
  if (!found) return found.error();
  if (cells) std::ranges::sort(*cells);
  Peer& peer = *found.value();
  if (peer.cells && cells ? std::ranges::equal(*peer.cells, *cells) : !peer.cells && !cells)
    return {};
  peer.needs_survey = true;
  peer.cells.reset();
  if (cells) peer.cells.emplace(cells->begin(), cells->end(), world.memory());
  return {};
}

wire::BodyStatus Authority::status_of(const WorldBody& body) {
  const BodyLedger& ledger = ledger_of(body);
  return {body.stable_id(), ledger.owner, body.damage.epoch(), ledger.rinses,
          body.damage.damage_scale()};
}

void Authority::broadcast(std::uint64_t target, wire::Record record) {
  if (peers_.empty()) return;
  const Bytes bytes = wire::encode(std::move(record));
  for_each_viewer(target, [&](Peer& peer, PeerView& /*view*/) { peer.channel.write(bytes); });
}

void Authority::decided(const WorldBody& body, const Command& command, RigidBodyId hitter) {
  const WorldBody* other = world.bodies.find(hitter);
  OpenEpisode source{.other = other != nullptr ? other->stable_id() : 0,
                     .is_over = std::exchange(is_end_withheld_, false),
                     .whereabouts = whereabouts_of(world.start_of(body).centre_of_mass)};
  const Trial* trial = trials_.find_by(self(), command.target, source.other);
  source.is_on_trial = trial != nullptr && trial->is_open();
  source.knock = trials_.knock_behind(body.rigid_body, hitter);
  if (!command.last) lock_blow(body, source, command.action);
  if (!command.last && other != nullptr) locks_.feel(command.target, source.other);
  relay(body, command, source, 0);
}

void Authority::relay(const WorldBody& body, const Command& command, const OpenEpisode& source,
                      std::uint32_t answers) {
  BodyLedger& ledger = ledger_of(body);
  if (starts_epoch(command.action)) {
    ledger.episodes.clear();
    ledger.oldest_epoch = command.epoch;
    remote_.forget(body);
  }
  auto episode = std::ranges::find(ledger.episodes, command.episode, &OpenEpisode::episode);
  const bool is_new = episode == ledger.episodes.end();
  wire::CommandMessage message{
      command, wire::ActionPayload::after(is_new ? nullptr : &episode->action, command.action)};
  message.payload.other = is_new ? source.other : 0;
  if (is_new) episode = ledger.episodes.insert(episode, source);
  episode->episode = command.episode;
  episode->action = command.action;
  episode->heard_at = now();
  episode->is_over = source.is_over;
  if (const DentAction* dent = dent_in(command.action))
    episode->deepest = std::max(episode->deepest, dent->depth);
  if (command.last) ledger.episodes.erase(episode);
  // Of those that the log has settled by force, no further version counts.
  std::erase_if(ledger.episodes, [&](const OpenEpisode& each) {
    return BodySerializer::log_of(world.damage_of(body)).action_of(each.episode) == nullptr;
  });

  const std::optional<std::uint8_t> lost = layer_lost_by(command);
  if (lost || effect_of(command.action) == ActionEffect::repair) ++ledger.dirt_version;
  Bytes shared;
  for_each_viewer(command.target, [&](Peer& peer, PeerView& view) {
    if (lost) view.dirt.erase(*lost);
    if (peer.id == source.reporter && answers != 0)
      return peer.channel.write(wire::CommandMessage{message.command, message.payload, answers});
    if (shared.empty()) shared = wire::encode(message);
    peer.channel.write(shared);
  });
}

void Authority::enact(const WorldBody& body, const Action& action, bool last,
                      const OpenEpisode& source, std::uint32_t answers) {
  const Command command = body.damage.stamp(action, source.episode, last);
  if (const Result<bool> applied = world.damage_of(body).apply(command); !applied)
    return world.bodies.warn(body, applied.error());
  relay(body, command, source, answers);
  remote_.follow_command(body, command, source.other);
  world.requests.show_fittings(body, false);
}

void Authority::end_abandoned_episodes() {
  for (auto& [target, ledger] : ledgers_) {
    const auto is_abandoned = [&](const OpenEpisode& episode) {
      return episode.reporter && !episode.waits() &&
             (!peers_.contains(episode.reporter) || now() > episode.heard_at + longest_silence);
    };
    for (auto found = std::ranges::find_if(ledger.episodes, is_abandoned);
         found != ledger.episodes.end();
         found = std::ranges::find_if(ledger.episodes, is_abandoned)) {
      const OpenEpisode episode = *found;
      found->reporter = {};
      enact(*world.bodies.find_stable(target), episode.action, true, episode, 0);
    }
  }
}

void Authority::removed(const WorldBody& body) {
  const std::uint64_t target = body.stable_id();
  ledger_of(body).owner = {};
  broadcast(target, status_of(body));
  for_each_viewer(target, [](Peer& /*peer*/, PeerView& view) { view.is_in_step = false; });
  for (auto& [id, peer] : peers_) {
    const auto view = peer.views.find(target);
    if (view != peer.views.end() && !view->second.prints) peer.views.erase(view);
  }
  ledgers_.erase(target);
}

void Authority::replaced(const WorldBody& body) {
  BodyLedger& ledger = ledger_of(body);
  ledger.episodes.clear();
  ledger.oldest_epoch = body.damage.epoch();
  remote_.forget(body);
  ++ledger.rinses;  // Dirt that is on its way from the owner is that of the old state.
  for_each_viewer(body.stable_id(),
                  [](Peer& /*peer*/, PeerView& view) { view.is_in_step = false; });
}

void Authority::rescaled(const WorldBody& body) { broadcast(body.stable_id(), status_of(body)); }

void Authority::washed(const WorldBody& body, std::optional<DirtChannel> filled, const Wash& wash) {
  BodyLedger& ledger = ledger_of(body);
  ++ledger.rinses;
  ++ledger.dirt_version;
  for_each_viewer(body.stable_id(), [&](Peer& peer, PeerView& /*view*/) {
    if (peer.id == ledger.owner)
      peer.channel.write(wire::WashRequest{body.stable_id(), ledger.rinses, filled, wash});
  });
}

void Authority::rested(const WorldBody& body, const PartRest& rest) {
  broadcast(body.stable_id(), wire::PartRestMessage{body.stable_id(), rest});
}

void Authority::turn_away(Peer& peer, Refusal reason, const std::string& why) {
  ++counters.refusals[static_cast<std::size_t>(reason)];
  add_event({NetworkEvent::Kind::turned_away, peer.id, {}, reason, why});
  peer.state = JoinState::turned_away;
  peer.views.clear();
  peer.channel.write(wire::Refused{true, reason, why});
}

void Authority::share_scenery(std::span<const SceneryCommand> commands) {
  for (auto& [id, peer] : peers_) {
    if (peer.state != JoinState::joined) continue;
    for (const SceneryCommand& command : commands) {
      if (cares_about(peer, command.target)) peer.news.push_back(command.target);
    }
    if (peer.news.size() <= most_news) continue;
    peer.news.clear();
    peer.needs_survey = true;
  }
}

void Authority::share_impact(const wire::ImpactMessage& impact) { pass_on(impact, self()); }

void Authority::pass_on(const wire::ImpactMessage& impact, PeerId sender) {
  const auto write = [&](Peer& peer) {
    if (peer.id != sender && peer.state == JoinState::joined) peer.channel.write_unreliably(impact);
  };
  if (impact.target != 0)
    return for_each_viewer(impact.target, [&](Peer& peer, PeerView& /*view*/) { write(peer); });
  for (auto& [id, peer] : peers_) write(peer);
}

}  // namespace crumple
