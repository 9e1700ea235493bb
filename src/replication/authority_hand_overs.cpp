// Who judges a crash that falls in a hand-over, so that it counts once and is not lost.

#include "replication/authority.h"

namespace crumple {
namespace {

/// s by which a new owner may start later than its latency says, or have its copy ahead.
constexpr double take_over_margin = 0.1;

}  // namespace

void Authority::stand_in_for(const Peer& owner, Ledger& ledger) const {
  ledger.stands_in_until = now_ + 0.5 * owner.round_trip + take_over_margin;
}

bool Authority::stands_in(const Member& member, const Member* other) const {
  const auto is_awaited = [&](const Member& each) {
    const auto found = ledgers_.find(each.body.stable_id());
    return each.is_remote && found != ledgers_.end() && now_ < found->second.stands_in_until;
  };
  return is_awaited(member) && (other == nullptr || is_awaited(*other));
}

bool Authority::decides_dent(Member& member, const Member* other, Vec3 push) {
  const bool is_its =
      !member.is_remote || (other != nullptr && !other->is_remote) || stands_in(member, other);
  if (!is_its) return false;
  if (other != nullptr)
    return is_unclaimed(member.body.stable_id(), other->body.stable_id(), self());
  return !has_heard_of_wall(member, push);
}

bool Authority::has_heard_of_wall(const Member& member, Vec3 push) {
  return repeats_wall_blow(member,
                           {self(), push, whereabouts_of(member.stepped_from.centre_of_mass)});
}

bool Authority::is_before_teleport(const Ledger& ledger, PeerId reporter) {
  return reporter != ledger.owner && ledger.teleport && ledger.teleport->time >= ledger.handed_at;
}

bool Authority::repeats_wall_blow(const Member& member, const WallBlows::Blow& blow) {
  const Ledger& ledger = ledger_of(member);
  return !is_before_teleport(ledger, blow.reporter) &&
         ledger.wall_blows.repeats(blow, one_wall_blow(member.body),
                                   now_ - 2.0 * longest_way() - longest_blow);
}

void Authority::claim_blow(const Member& member, const Thread& source, const Action& action) {
  if (source.other != 0) return claim(member.body.stable_id(), source.other, source.reporter);
  Ledger& ledger = ledger_of(member);
  const auto* dent = std::get_if<DentAction>(&action);
  if (dent == nullptr || is_before_teleport(ledger, source.reporter)) return;
  ledger.wall_blows.note({source.reporter, unpack_direction(dent->direction), source.whereabouts},
                         now_);
}

}  // namespace crumple
