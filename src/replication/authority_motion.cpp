// What an authority hears of how its peers' bodies move, and passes on: the time, teleports, and
// one body leaning on another.

#include "replication/authority.h"

namespace crumple {
namespace {

/// s. A client that claims a longer round trip is not believed.
constexpr double longest_round_trip = 1.0;
/// s beyond its sender's round trip that a teleport may have taken to come.
constexpr double teleport_slack = 0.1;
/// s beyond a peer's round trip for which a teleport is news, and follows a snapshot.
constexpr double fresh_teleport = longest_round_trip + 2.0 * teleport_slack;

}  // namespace

double Authority::longest_latency() const {
  double slowest = 0.0;
  for (const auto& [id, peer] : peers_) slowest = std::max(slowest, peer.round_trip);
  return 0.5 * slowest;
}

void Authority::take(Peer& peer, const wire::Ping& ping) {
  peer.pinged_at = step_time();
  peer.round_trip = std::clamp(ping.round_trip, 0.0, longest_round_trip);
}

void Authority::share(const wire::Teleport& teleport) {
  BodyLedger& ledger = ledger_of(*world.bodies.find_stable(teleport.target));
  ledger.teleport = teleport;
  ledger.wall_blows.clear();
  for (auto& [id, peer] : peers_) {
    PeerView* view = find_in(peer.views, teleport.target);
    if (view == nullptr) continue;
    view->teleported_at = id == ledger.owner ? std::optional(teleport.time) : std::nullopt;
    if (view->is_in_step) write_teleport(peer, ledger, *view);
  }
}

void Authority::write_teleport(Peer& peer, const BodyLedger& ledger, PeerView& view) const {
  if (!ledger.teleport || now() > ledger.teleport->time + peer.round_trip + fresh_teleport) return;
  wire::Teleport aged = *ledger.teleport;
  aged.age = std::max(now() - aged.time, 0.0);
  if (std::exchange(view.teleported_at, aged.time) != aged.time) peer.channel.write(aged);
}

void Authority::take(Peer& peer, const wire::Teleport& teleport) {
  if (!charge(peer, 1.0F)) return;
  const WorldBody* body = world.bodies.find_stable(teleport.target);
  if (!require_owner(peer, body, "only its owner teleports it")) return;
  wire::Teleport dated = teleport;
  // A client that has been parked has not asked for the time, and its clock may have slipped.
  const double now = step_time();
  dated.time = teleport.time > 0.0
                   ? std::clamp(teleport.time, now - peer.round_trip - teleport_slack, now)
                   : now;
  dated.age = 0.0;
  notice(*body, dated);
  share(dated);
}

bool Authority::may_have_met(const WorldBody& body, const WorldBody& other) const {
  const Box bounds = body.definition().lattice_bounds();
  const RigidBodyState state = world.frame.state_of(body.rigid_body);
  const float travel = 0.5F * glm::length(state.linear_velocity);
  return &other != &body && is_near(other, state.pose.to_world(bounds.centre()),
                                    0.5F * glm::length(bounds.size()) + travel);
}

void Authority::share(const wire::PushMessage& lean) {
  const WorldBody& body = *world.bodies.find_stable(lean.target);
  receive_lean(body, lean);
  write_to_owner(body, lean);
}

void Authority::take(Peer& peer, const wire::PushMessage& lean) {
  if (!charge(peer, 1.0F)) return;
  const WorldBody* body = world.bodies.find_stable(lean.target);
  const WorldBody* presser = world.bodies.find_stable(lean.presser);
  if (body == nullptr || presser == nullptr || !may_report_for(peer.id, *presser) ||
      !may_have_met(*body, *presser))
    return refuse(peer.id, Refusal::not_yours, "no body of the sender's can lean on it", body);
  share(lean);
}

}  // namespace crumple
