// What the game and the world tell an authority.

#include "replication/authority.h"

namespace crumple {
namespace {

/// s after which an episode with no new version is ended. A client ends its own within 2 s.
constexpr double longest_silence = 4.0;
/// s after a hand-over in which the former owner's reports still count, so that no dent is lost.
constexpr double hand_over_grace = 2.0;
/// Changes that may wait for a peer as news. With more, the peer catches up as a late joiner.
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
  const auto leaver = peers_.extract(id);
  if (!leaver) return false;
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
  const Result<const WorldBody*> body = world.bodies.require(id);
  if (!body) return body.error();
  const Peer* peer = find_in(peers_, owner);
  if (owner && (peer == nullptr || peer->state != JoinState::joined))
    return error_of("peer ", owner.value, " has not joined");
  if (this->owner(*body.value()) != owner) hand_over(*body.value(), owner);
  return {};
}

Result<void> Authority::set_relevant(PeerId id, BodyId body_id, bool is_relevant) {
  const Result<Peer*> peer = find_peer(id);
  if (!peer) return peer.error();
  const Result<const WorldBody*> body = world.bodies.require(body_id);
  if (!body) return body.error();
  PeerView& view = peer.value()->view_of(body.value()->stable_id());
  view.is_relevant = is_relevant;
  if (!is_relevant && owner(*body.value()) != id) view.is_in_step = false;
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

void Authority::write_to_owner(const WorldBody& body, wire::Record record) {
  Peer* peer = find_in(peers_, owner(body));
  if (peer != nullptr && peer->is_in_step(body.stable_id())) peer->channel.write(std::move(record));
}

void Authority::decided(const WorldBody& body, const Command& command, RigidBodyId hitter) {
  const WorldBody* other = world.bodies.find(hitter);
  OpenEpisode source{.other = other != nullptr ? other->stable_id() : 0,
                     .is_over = std::exchange(is_end_withheld_, false),
                     .whereabouts = whereabouts_of(world.start_of(body).centre_of_mass)};
  source.is_on_trial =
      trials_.outcome_of(self(), command.target, source.other) == Trial::Outcome::open;
  source.knock = trials_.knock_behind(body.rigid_body, hitter);
  if (!command.last) lock_blow(body, source, command.action);
  if (!command.last && other != nullptr) locks_.feel({command.target, source.other});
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
  // No further version counts of an episode that the log has settled by force.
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

void Authority::washed(const WorldBody& body, std::optional<DirtChannel> filled, const Wash& wash) {
  BodyLedger& ledger = ledger_of(body);
  ++ledger.rinses;
  ++ledger.dirt_version;
  write_to_owner(body, wire::WashRequest{body.stable_id(), ledger.rinses, filled, wash});
}

void Authority::rested(const WorldBody& body, const PartRest& rest) {
  broadcast(body.stable_id(), wire::PartRestMessage{body.stable_id(), rest});
}

void Authority::turn_away(Peer& peer, const Fault& fault) {
  ++counters.refusals[static_cast<std::size_t>(fault.reason)];
  add_event({NetworkEvent::Kind::turned_away, peer.id, {}, fault.reason, fault.why});
  peer.state = JoinState::turned_away;
  peer.views.clear();
  peer.channel.write(wire::Refused{true, fault.reason, fault.why});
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

void Authority::pass_on(const wire::ImpactMessage& impact, PeerId sender) {
  for (auto& [id, peer] : peers_) {
    const bool cares = impact.target == 0 || peer.is_in_step(impact.target);
    if (id != sender && peer.state == JoinState::joined && cares)
      peer.channel.write_unreliably(impact);
  }
}

}  // namespace crumple
