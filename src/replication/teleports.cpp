// The jumps of a body that no other peer could foresee.

#include "replication/network_state.h"

namespace crumple {
namespace {

/// A body that has jumped passes through other owners' for this share of the way that their news
/// takes, and so many s more. They may have jumped at the same moment, as at the start of a race.
constexpr double passing_share = 1.2;
constexpr double passing_extra = 0.05;
/// s for which a game may smooth a copy towards its new place.
constexpr double longest_smoothing = 1.0;
/// s by which two peers' times for one moment may differ.
constexpr double clock_error = 0.02;
/// s. No teleport is said to be older.
constexpr double oldest_teleport = 10.0;

}  // namespace

void Network::State::teleported(const WorldBody& body) {
  const std::optional<Trajectory> course = present_course(world, body);
  if (!course || !has_peers()) return;
  const double time = step_time();
  if (body.is_remote) {
    copy_marked(body);
    return passing_.add({body.id, time});
  }
  trials_.end_trust(body);
  locks_.forget_wall(body);
  trials_.track_of(body).jump(time, *course);
  passing_.add({body.id, time + passing_share * longest_latency() + passing_extra});
  share(wire::Teleport{body.stable_id(), shared_time(time), *course});
}

void Network::State::notice(const WorldBody& body, const wire::Teleport& teleport) {
  if (!body.is_remote) return;
  trials_.end_trust(body);
  world.requests.end_crashes(body);
  // A body that has hit the copy since the teleport gets its motion back before the ruling.
  for (const Trial& trial : trials_.all()) {
    if (trial.is_open() && trial.reporter == self() && trial.encounter.other == teleport.target &&
        trial.encounter.time >= teleport.time - clock_error)
      trials_.take_back_blows(trial);
  }
  const double now = step_time();
  // A client that has been parked has not asked for the time, and its clock may have slipped.
  const double least = std::clamp(teleport.age, 0.0, oldest_teleport);
  const double age = std::clamp(shared_time(now) - teleport.time, least,
                                least + 2.0 * longest_latency() + passing_extra);
  passing_.add({body.id, now + longest_smoothing, teleport.course, now - age});
  add_event({.kind = NetworkEvent::Kind::teleported,
             .peer = owner(body),
             .body = body.id,
             .pose = teleport.course.pose,
             .linear_velocity = teleport.course.velocity,
             .angular_velocity = teleport.course.spin,
             .age = static_cast<float>(age)});
}

}  // namespace crumple
