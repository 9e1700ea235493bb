// Handing a body over, and who judges a crash meanwhile, so that the crash counts exactly once.

#include "replication/authority.h"

namespace crumple {
namespace {

/// s by which a new owner may start later than its latency says, or have its copy ahead.
constexpr double take_over_margin = 0.1;

}  // namespace

void Authority::hand_over(const WorldBody& body, PeerId owner) {
  BodyLedger& ledger = ledger_of(body);
  const std::uint64_t target = body.stable_id();
  ledger.former_owner = std::exchange(ledger.owner, owner);
  ledger.handed_at = now();
  if (!ledger.former_owner && owner)
    ledger.stands_in_until = now() + 0.5 * peers_.at(owner).round_trip + take_over_margin;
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
    // The new owner goes on from the authority's dirt, and the old owner's has run ahead.
    if (peer.id == ledger.former_owner) view.dirt.clear();
    if (peer.id == owner) write_dirt(peer, body, view);
    peer.channel.write(status_of(body));
    view.is_in_step = view.is_relevant || peer.id == owner;
  });
  add_event({NetworkEvent::Kind::owner_changed, owner, body.id});
}

bool Authority::stands_in(const WorldBody& body, const WorldBody* other) const {
  const auto is_awaited = [&](const WorldBody& each) {
    const auto found = ledgers_.find(each.stable_id());
    return each.is_remote && found != ledgers_.end() && now() < found->second.stands_in_until;
  };
  return is_awaited(body) && (other == nullptr || is_awaited(*other));
}

bool Authority::decides_dent(const WorldBody& body, const WorldBody* other) {
  const bool are_all_copies = body.is_remote && (other == nullptr || other->is_remote);
  if (are_all_copies && !stands_in(body, other)) return false;
  return other == nullptr || locks_.is_unlocked({body.stable_id(), other->stable_id()}, self());
}

bool Authority::has_heard_of_wall(const WorldBody& body, Vec3 push) {
  return repeats_wall_blow(body,
                           {self(), push, whereabouts_of(world.start_of(body).centre_of_mass)});
}

bool Authority::repeats_wall_blow(const WorldBody& body, const WallBlow& blow) {
  const BodyLedger& ledger = ledger_of(body);
  return !ledger.is_before_teleport(blow.reporter) &&
         is_repeat(ledger.wall_blows, blow, one_wall_blow(body.damage),
                   now() - 2.0 * longest_latency() - longest_blow);
}

void Authority::lock_blow(const WorldBody& body, const OpenEpisode& source, const Action& action) {
  if (source.other != 0) return locks_.lock({body.stable_id(), source.other}, source.reporter);
  BodyLedger& ledger = ledger_of(body);
  const DentAction* dent = dent_in(action);
  if (dent == nullptr || ledger.is_before_teleport(source.reporter)) return;
  note_wall_blow(ledger.wall_blows,
                 {source.reporter, unpack_direction(dent->direction), source.whereabouts, now()});
}

}  // namespace crumple
