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

Authority::Authority(World::State& owner)
    : State(owner), peers_(world.options.memory), ledgers_(world.options.memory) {
  world.for_each_member(
      [&](const Member& member) { ledger_of(member).oldest_epoch = member.body.epoch(); });
}

Result<Authority::Peer*> Authority::find_peer(PeerId id) {
  const auto found = peers_.find(id);
  if (found == peers_.end()) return error_of("there is no peer ", id.value);
  return &found->second;
}

Result<void> Authority::add_peer(PeerId id) {
  if (!id) return error_of("the peer's id is 0; allowed: any other number");
  if (auto checked = password.check(); !checked) return checked;
  const auto [peer, is_new] = peers_.try_emplace(id, id, world.options.memory);
  if (!is_new) return error_of("the peer's id ", id.value, " is in use");
  peer->second.allowance = static_cast<float>(settings().max_reports_per_second);
  return {};
}

bool Authority::remove_peer(PeerId id) {
  const auto peer = peers_.find(id);
  if (peer == peers_.end()) return false;
  const auto leaver = peers_.extract(peer);
  for (const Trial& trial : trials_) {
    if (trial.reporter == id) finish_blow(trial, leaver.mapped());
  }
  end_abandoned_episodes();
  world.for_each_member([&](Member& member) {
    if (owner(member) == id) hand_over(member, {});
    if (ledger_of(member).former_owner == id) ledger_of(member).former_owner = {};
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

PeerId Authority::owner(const Member& member) const {
  const auto found = ledgers_.find(member.body.stable_id());
  return found == ledgers_.end() ? PeerId{} : found->second.owner;
}

bool Authority::speaks_for(PeerId peer, const Member& member) {
  const Ledger& ledger = ledger_of(member);
  return ledger.owner == peer ||
         (ledger.former_owner == peer && now_ < ledger.handed_at + hand_over_grace);
}

Result<void> Authority::set_owner(BodyId body, PeerId owner) {
  Member* member = world.find(body);
  if (member == nullptr) return no_such_body(body);
  const auto peer = peers_.find(owner);
  if (owner && (peer == peers_.end() || peer->second.state != JoinState::joined))
    return error_of("peer ", owner.value, " has not joined");
  if (this->owner(*member) != owner) hand_over(*member, owner);
  return {};
}

void Authority::hand_over(Member& member, PeerId owner) {
  Ledger& ledger = ledger_of(member);
  const std::uint64_t target = member.body.stable_id();
  ledger.former_owner = std::exchange(ledger.owner, owner);
  ledger.handed_at = now_;
  if (!ledger.former_owner && owner) stand_in_for(peers_.at(owner), ledger);
  ++ledger.dirt_version;
  set_remote(member, static_cast<bool>(owner));
  // Collisions go on into the new epoch, unless a repair or a load has just ended them.
  const std::uint32_t epoch = member.body.epoch();
  Imaging::log_of(member.body).carry_into(epoch + 1);
  carry_shocks(world, member, epoch);
  carry_trials(member, epoch);
  renumber_episodes(world, member, [&](const Command& latest) {
    return latest.epoch == epoch ? latest.episode : 0U;
  });
  for_each_viewer(target, [&](Peer& peer, View& view) {
    // The new owner goes on from the authority's dirt, and the old one's has run ahead of it.
    if (peer.id == ledger.former_owner) view.dirt.clear();
    if (peer.id == owner) write_dirt(peer, member, view);
    peer.channel.write(terms_of(member));
    view.is_in_step = view.is_relevant || peer.id == owner;
  });
  coming_events.push_back({NetworkEvent::Kind::owner_changed, owner, member.id});
}

Result<void> Authority::set_relevant(PeerId id, BodyId body, bool is_relevant) {
  const Result<Peer*> peer = find_peer(id);
  if (!peer) return peer.error();
  const Member* member = world.find(body);
  if (member == nullptr) return no_such_body(body);
  View& view = peer.value()->views[member->body.stable_id()];
  view.is_relevant = is_relevant;
  if (!is_relevant && owner(*member) != id) view.is_in_step = false;
  return {};
}

Result<void> Authority::set_cells(PeerId id, std::optional<std::vector<SceneryCell>> cells) {
  const Result<Peer*> found = find_peer(id);
  if (!found) return found.error();
  if (cells) std::ranges::sort(*cells);
  Peer& peer = *found.value();
  peer.needs_survey = peer.needs_survey || peer.cells != cells;
  peer.cells = std::move(cells);
  return {};
}

wire::Terms Authority::terms_of(const Member& member) {
  const Ledger& ledger = ledger_of(member);
  return {member.body.stable_id(), ledger.owner, member.body.epoch(), ledger.rinses,
          member.body.damage_scale()};
}

void Authority::broadcast(std::uint64_t target, wire::Record record) {
  if (peers_.empty()) return;
  const Bytes bytes = wire::encode(std::move(record));
  for_each_viewer(target, [&](Peer& peer, View& /*view*/) { peer.channel.write(bytes); });
}

void Authority::decided(Member& member, const Command& command, RigidBodyId hitter) {
  const Member* other = world.find(hitter);
  Thread source{.other = other != nullptr ? other->body.stable_id() : 0,
                .is_over = std::exchange(is_end_withheld_, false),
                .whereabouts = whereabouts_of(member.stepped_from.centre_of_mass)};
  const Trial* trial = trial_by(self(), command.target, source.other);
  source.is_on_trial = trial != nullptr && trial->is_open();
  source.knock = knock_behind(member.rigid_body, hitter);
  if (!command.last) claim_blow(member, source, command.action);
  if (!command.last && other != nullptr) feel(command.target, source.other);
  relay(member, command, source, 0);
}

void Authority::relay(Member& member, const Command& command, const Thread& source,
                      std::uint32_t answers) {
  Ledger& ledger = ledger_of(member);
  if (is_full_repair(command.action)) {
    ledger.threads.clear();
    ledger.oldest_epoch = command.epoch;
    forget_blows(member);
  }
  auto thread = std::ranges::find(ledger.threads, command.episode, &Thread::episode);
  const bool is_new = thread == ledger.threads.end();
  wire::Order order{command, wire::Deed::after(is_new ? nullptr : &thread->action, command.action)};
  order.deed.other = is_new ? source.other : 0;
  if (is_new) thread = ledger.threads.insert(thread, source);
  thread->episode = command.episode;
  thread->action = command.action;
  thread->heard_at = now_;
  thread->is_over = source.is_over;
  if (const auto* dent = std::get_if<DentAction>(&command.action))
    thread->deepest = std::max(thread->deepest, dent->depth);
  if (command.last) ledger.threads.erase(thread);
  // Of those that the log has settled by force, no further version counts.
  std::erase_if(ledger.threads, [&](const Thread& each) {
    return Imaging::log_of(member.body).action_of(each.episode) == nullptr;
  });

  const std::optional<std::uint8_t> lost = layer_lost_by(command);
  if (lost || std::holds_alternative<RepairAction>(command.action)) ++ledger.dirt_version;
  Bytes shared;
  for_each_viewer(command.target, [&](Peer& peer, View& view) {
    if (lost) view.dirt.erase(*lost);
    if (peer.id == source.reporter && answers != 0)
      return peer.channel.write(wire::Order{order.command, order.deed, answers});
    if (shared.empty()) shared = wire::encode(order);
    peer.channel.write(shared);
  });
}

void Authority::enact(Member& member, const Action& action, bool last, const Thread& source,
                      std::uint32_t answers) {
  const Command command = member.body.stamp(action, source.episode, last);
  if (const Result<bool> applied = member.body.apply(command); !applied)
    return world.warn(member, applied.error());
  relay(member, command, source, answers);
  witness(member, command, source.other);
  show_fittings(world, member);
}

void Authority::end_abandoned_episodes() {
  for (auto& [target, ledger] : ledgers_) {
    const auto is_abandoned = [&](const Thread& thread) {
      return thread.reporter && !thread.waits() &&
             (!peers_.contains(thread.reporter) || now_ > thread.heard_at + longest_silence);
    };
    for (auto found = std::ranges::find_if(ledger.threads, is_abandoned);
         found != ledger.threads.end();
         found = std::ranges::find_if(ledger.threads, is_abandoned)) {
      const Thread thread = *found;
      found->reporter = {};
      enact(*member_called(target), thread.action, true, thread, 0);
    }
  }
}

void Authority::removed(const Member& member) {
  const std::uint64_t target = member.body.stable_id();
  ledger_of(member).owner = {};
  broadcast(target, terms_of(member));
  for_each_viewer(target, [](Peer& /*peer*/, View& view) { view.is_in_step = false; });
  for (auto& [id, peer] : peers_) {
    const auto view = peer.views.find(target);
    if (view != peer.views.end() && !view->second.prints) peer.views.erase(view);
  }
  ledgers_.erase(target);
}

void Authority::replaced(Member& member) {
  Ledger& ledger = ledger_of(member);
  ledger.threads.clear();
  ledger.oldest_epoch = member.body.epoch();
  forget_blows(member);
  ++ledger.rinses;  // Dirt that is on its way from the owner is that of the old state.
  for_each_viewer(member.body.stable_id(),
                  [](Peer& /*peer*/, View& view) { view.is_in_step = false; });
}

void Authority::rescaled(Member& member) { broadcast(member.body.stable_id(), terms_of(member)); }

void Authority::rinsed(Member& member, std::optional<DirtChannel> filled, const Wash& wash) {
  Ledger& ledger = ledger_of(member);
  ++ledger.rinses;
  ++ledger.dirt_version;
  for_each_viewer(member.body.stable_id(), [&](Peer& peer, View& /*view*/) {
    if (peer.id == ledger.owner)
      peer.channel.write(wire::Rinse{member.body.stable_id(), ledger.rinses, filled, wash});
  });
}

void Authority::rested(const Member& member, const PartRest& rest) {
  broadcast(member.body.stable_id(), wire::Rest{member.body.stable_id(), rest});
}

void Authority::turn_away(Peer& peer, Refusal reason, const std::string& why) {
  ++counters.refusals[static_cast<std::size_t>(reason)];
  coming_events.push_back({NetworkEvent::Kind::turned_away, peer.id, {}, reason, why});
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

void Authority::share_impact(const wire::Bang& bang) { pass_on(bang, self()); }

void Authority::pass_on(const wire::Bang& bang, PeerId sender) {
  const auto write = [&](Peer& peer) {
    if (peer.id != sender && peer.state == JoinState::joined) peer.channel.write_unreliably(bang);
  };
  if (bang.target != 0)
    return for_each_viewer(bang.target, [&](Peer& peer, View& /*view*/) { write(peer); });
  for (auto& [id, peer] : peers_) write(peer);
}

}  // namespace crumple
