#include "replication/endpoint.h"

namespace crumple {
namespace {

constexpr std::size_t most_listed_refusals = 64;
/// s of travel by which two peers may disagree on where a vehicle is.
constexpr float position_lag = 0.5F;

}  // namespace

double Endpoint::shared_time(double time) const {
  const std::optional<double> lead = clock_lead();
  return lead ? time + *lead : 0.0;
}

void Endpoint::refuse(PeerId peer, Refusal reason, std::string_view why, const WorldBody* body) {
  ++counters.refusals[static_cast<std::size_t>(reason)];
  if (refusals_listed_++ >= most_listed_refusals) return;
  pending_events_.push_back(
      {NetworkEvent::Kind::refused, peer, body != nullptr ? body->id : BodyId{}, reason,
       body != nullptr ? error_of("body ", body->stable_id(), ": ", why).message
                       : std::string(why)});
}

bool Endpoint::is_near(const WorldBody& body, WorldPoint point, float radius, float share) const {
  const std::optional<RigidBodyState> state = world.physics.state(body.rigid_body);
  if (!state) return false;
  const Box bounds = body.definition().lattice_bounds();
  const float speed =
      glm::length(body.true_motion ? body.true_motion->linear_velocity : state->linear_velocity);
  const float allowed = 0.5F * glm::length(bounds.size()) + radius +
                        share * (settings().reach + position_lag * speed);
  return glm::distance(state->pose.to_world(bounds.centre()), point) <= allowed;
}

void Endpoint::advance_clock(float seconds) {
  now_ += static_cast<double>(seconds);
  world_time_at_send_ = world.time();
  refusals_listed_ = 0;
}

void Endpoint::publish_events(float seconds) {
  // A game reads its events after this, so a teleport is older than when it arrived.
  for (NetworkEvent& event : pending_events_) {
    if (event.kind == NetworkEvent::Kind::teleported) event.age += seconds;
  }
  events_.swap(pending_events_);
  pending_events_.clear();
}

}  // namespace crumple
