// Who judges a crash that falls in a hand-over, so that it counts once and is not lost.

#include "replication/authority.h"

namespace crumple {
namespace {

/// s by which a new owner may start later than its latency says, or have its copy ahead.
constexpr double take_over_margin = 0.1;

}  // namespace

void Authority::stand_in_for(const Peer& owner, BodyLedger& ledger) const {
  ledger.stands_in_until = now() + 0.5 * owner.round_trip + take_over_margin;
}

bool Authority::stands_in(const WorldBody& body, const WorldBody* other) const {
  const auto is_awaited = [&](const WorldBody& each) {
    const auto found = ledgers_.find(each.stable_id());
    return each.is_remote && found != ledgers_.end() && now() < found->second.stands_in_until;
  };
  return is_awaited(body) && (other == nullptr || is_awaited(*other));
}

bool Authority::decides_dent(const WorldBody& body, const WorldBody* other, Vec3 push) {
  const bool is_its =
      !body.is_remote || (other != nullptr && !other->is_remote) || stands_in(body, other);
  if (!is_its) return false;
  if (other != nullptr) return locks_.is_unlocked(body.stable_id(), other->stable_id(), self());
  return !has_heard_of_wall(body, push);
}

bool Authority::has_heard_of_wall(const WorldBody& body, Vec3 push) {
  return repeats_wall_blow(body,
                           {self(), push, whereabouts_of(world.start_of(body).centre_of_mass)});
}

bool Authority::is_before_teleport(const BodyLedger& ledger, PeerId reporter) {
  return reporter != ledger.owner && ledger.teleport && ledger.teleport->time >= ledger.handed_at;
}

bool Authority::repeats_wall_blow(const WorldBody& body, const WallBlows::Blow& blow) {
  const BodyLedger& ledger = ledger_of(body);
  return !is_before_teleport(ledger, blow.reporter) &&
         ledger.wall_blows.repeats(blow, one_wall_blow(body.damage),
                                   now() - 2.0 * longest_latency() - longest_blow);
}

void Authority::lock_blow(const WorldBody& body, const OpenEpisode& source, const Action& action) {
  if (source.other != 0) return locks_.lock(body.stable_id(), source.other, source.reporter);
  BodyLedger& ledger = ledger_of(body);
  const DentAction* dent = dent_in(action);
  if (dent == nullptr || is_before_teleport(ledger, source.reporter)) return;
  ledger.wall_blows.note({source.reporter, unpack_direction(dent->direction), source.whereabouts},
                         now());
}

}  // namespace crumple
