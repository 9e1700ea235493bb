// How this world's own bodies truly move, and the jumps that no other peer could foresee.

#include "replication/network_state.h"
#include "world/true_motion.h"

namespace crumple {
namespace {

/// A body that has jumped passes through other owners' for this share of the way that their news
/// takes, and so many s more. They may have jumped at the same moment, as at the start of a race.
constexpr double passing_share = 1.2;
constexpr double passing_extra = 0.05;
/// s by which two peers' times for one moment may differ.
constexpr double clock_error = 0.02;
/// s. No teleport is said to be older.
constexpr double oldest_teleport = 10.0;

std::optional<Course> present_course(const World::State& world, const Member& member) {
  const std::optional<RigidBodyState> state = world.physics.state(member.rigid_body);
  if (!state) return std::nullopt;
  const Course course = Course::of(true_state(&member, *state));
  return course.is_sound() ? std::optional(course) : std::nullopt;
}

}  // namespace

Track& Network::State::track_of(const Member& member) {
  return tracks_.try_emplace(member.body.stable_id(), world.options.memory).first->second;
}

void Network::State::record_tracks() {
  has_moved_ = false;
  if (!has_company()) return;
  world.for_each_member([&](const Member& member) {
    if (member.is_remote) return;
    if (const std::optional<Course> course = present_course(world, member))
      has_moved_ = track_of(member).record(step_time(), *course) || has_moved_;
  });
  if (tracks_.size() > world.by_stable_id.size())
    std::erase_if(tracks_, [&](const auto& each) { return member_called(each.first) == nullptr; });
}

void Network::State::forget_motion() {
  trials_.clear();
  tracks_.clear();
  passing_.clear();
}

void Network::State::teleported(Member& member) {
  const std::optional<Course> course = present_course(world, member);
  if (!course || !has_company()) return;
  const double time = step_time();
  if (member.is_remote) {
    copy_marked(member);
    return passing_.add(member.id, time);
  }
  const std::uint64_t target = member.body.stable_id();
  end_trust(member);
  forget_wall(member);
  track_of(member).jump(time, *course);
  passing_.add(member.id, time + passing_share * longest_way() + passing_extra);
  share(wire::Teleport{target, shared_time(time), *course});
}

void Network::State::notice(Member& member, const wire::Teleport& teleport) {
  if (!member.is_remote) return;
  end_trust(member);
  end_crushes(world, member);
  // What hit the copy since then need not wait for the ruling to go on its way.
  for (const Trial& trial : trials_) {
    if (trial.is_open() && trial.reporter == self() && trial.encounter.other == teleport.target &&
        trial.encounter.time >= teleport.time - clock_error)
      take_back_blows(trial);
  }
  const double now = step_time();
  // A client that has been parked has not asked for the time, and its clock may have slipped.
  const double least = std::clamp(teleport.age, 0.0, oldest_teleport);
  const double age = std::clamp(shared_time(now) - teleport.time, least,
                                least + 2.0 * longest_way() + passing_extra);
  passing_.await(member.id, teleport.course, now - age, now);
  coming_events.push_back({.kind = NetworkEvent::Kind::teleported,
                           .peer = owner(member),
                           .body = member.id,
                           .pose = teleport.course.pose,
                           .linear_velocity = teleport.course.velocity,
                           .angular_velocity = teleport.course.spin,
                           .age = static_cast<float>(age)});
}

}  // namespace crumple
