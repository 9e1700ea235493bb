#include "net/puppet.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <utility>

#include "failure.h"

namespace crumple::app {
namespace {

/// s that a motion is carried forward at most, and after which the car is left to roll.
constexpr float longest_guess = 0.9F;
constexpr double oldest_motion = 1.5;
/// The share of an error that is made up a second, and the most pull in m/s² and radians/s². That
/// is more than tyres give, and far less than a crash.
constexpr float catching_rate = 5.0F;
constexpr float strongest_pull = 22.0F;
constexpr float strongest_twist = 25.0F;
/// m/s² from which the puppet has been hit.
constexpr float least_bump = 40.0F;
/// m/s, too little to dent.
constexpr float gentle_touch = 0.3F;
/// m off its place at which it jumps there, and m or radians at which it does after a second.
constexpr float lost_distance = 8.0F;
constexpr float astray_distance = 1.2F;
/// s by which jitter may make a motion seem newer than it is.
constexpr double doubtful_age = 0.06;

Quat turned(Vec3 turn) { return glm::angleAxis(glm::length(turn), unit_or(turn, {0, 1, 0})); }

Vec3 turn_between(Quat from, Quat to) {
  Quat turn = to * glm::conjugate(from);
  if (turn.w < 0.0F) turn = -turn;
  const Vec3 axis(turn.x, turn.y, turn.z);
  return unit_or(axis, Vec3(0.0F)) * (2.0F * std::atan2(glm::length(axis), turn.w));
}

Vec3 limited(Vec3 change, float most) {
  return glm::length(change) > most ? glm::normalize(change) * most : change;
}

/// A car's path curves as it yaws. Its springs take back what it rolls, pitches and bounces.
Motion carried_forward(Motion motion) {
  const float seconds = std::min(motion.age, longest_guess);
  const Vec3 yaw(0, motion.spin.y, 0);
  const Vec3 bend = limited(yaw, 10.0F / std::max(glm::length(motion.velocity), 1.0F)) * seconds;
  const float brief = std::min(seconds, 0.1F);
  const Vec3 level(motion.velocity.x, 0, motion.velocity.z);
  const Vec3 gain =
      unit_or(level, Vec3(0.0F)) * std::max(motion.surge * seconds, -glm::length(level));
  Vec3 travel = turned(0.5F * bend) * (motion.velocity + 0.5F * gain) * seconds;
  travel.y = motion.velocity.y * brief;
  motion.centre += WorldPoint(travel);
  motion.velocity = turned(bend) * (motion.velocity + gain);
  motion.rotation = turned(yaw * seconds + (motion.spin - yaw) * brief) * motion.rotation;
  return motion;
}

/// The direction to a locally owned car that `car` may be touching.
std::optional<Vec3> way_to_own_car(const Lab& lab, const Car& car, const RigidBodyState& state) {
  for (const Car& own : lab.cars()) {
    if (!lab.is_local(own)) continue;
    const float reach = 0.5F * (glm::length(car.vehicle->size) + glm::length(own.vehicle->size));
    const Vec3 gap(lab.state(own.rigid_body).centre_of_mass - state.centre_of_mass);
    if (glm::length(gap) < reach) return unit_or(gap, {0, 0, 1});
  }
  return std::nullopt;
}

Pose pose_in(const Motion& motion, const Car& car) {
  return {motion.centre - WorldPoint(motion.rotation * car.vehicle->centre_of_mass),
          motion.rotation};
}

}  // namespace

Motion motion_of(const Lab& lab, std::size_t car, const Drive& drive) {
  const RigidBodyState state = lab.state(lab.cars()[car].rigid_body);
  return {car,
          0.0F,
          state.centre_of_mass,
          state.pose.rotation,
          state.linear_velocity,
          state.angular_velocity,
          drive};
}

void put_in_motion(Lab& lab, const Car& car, const Motion& motion) {
  lab.arena().launch(car.rigid_body, pose_in(motion, car), motion.velocity);
  lab.arena().physics().set_velocity(car.rigid_body, motion.velocity, motion.spin);
  or_throw<RunFailed>(lab.world().mark_teleport(car.id));
}

void Puppet::hear(const Motion& motion, float delay, double now) {
  if (now - static_cast<double>(motion.age + delay) < heard_from_) return;
  latest_ = motion;
  is_shadow_ = false;
  delay_ = motion.age + delay;
  made_at_ = now - static_cast<double>(delay_);
}

void Puppet::teleport(const NetworkEvent& event, std::size_t index, const Car& car, double now) {
  must_jump_ = true;
  const double time = now - static_cast<double>(event.age);
  heard_from_ = time + doubtful_age;
  if (latest_ && made_at_ >= heard_from_) return;
  latest_ = Motion{index,
                   0.0F,
                   event.pose.to_world(car.vehicle->centre_of_mass),
                   event.pose.rotation,
                   event.linear_velocity,
                   event.angular_velocity,
                   latest_ ? latest_->drive : Drive{}};
  made_at_ = time;
  is_shadow_ = false;
}

void Puppet::shadow(const Motion& motion, double now) {
  *this = {};
  hear(motion, 0.0F, now);
  is_shadow_ = true;
}

std::optional<Motion> Puppet::motion(double now) const {
  std::optional<Motion> aged = now < made_at_ + oldest_motion ? latest_ : std::nullopt;
  if (aged) aged->age = static_cast<float>(now - made_at_);
  return aged;
}

void Puppet::steer(Lab& lab, const Car& car, double now, float seconds) {
  const std::optional<Motion> heard = motion(now);
  lab.arena().drive(car.rigid_body, heard ? heard->drive : Drive{.brake = 1.0F});
  const RigidBodyState state = lab.state(car.rigid_body);
  const std::optional<Vec3> before = std::exchange(steered_velocity_, state.linear_velocity);
  const std::optional<Vec3> own_car = way_to_own_car(lab, car, state);
  const bool is_hit =
      before && glm::distance(*before, state.linear_velocity) > least_bump * seconds;
  // Until its new owner is heard, steering by its motion before a crash would make a second one.
  if (is_hit && is_shadow_ && heard && !own_car) {
    latest_ = motion_of(lab, heard->car, heard->drive);
    made_at_ = now;
    return;
  }
  // Its owner knows nothing of a collision here until a round trip later.
  if (is_hit && own_car)
    left_alone_until_ = now + 2.0 * static_cast<double>(std::min(delay_, longest_guess)) + 0.1;
  if (!heard) return;

  const Motion wanted = carried_forward(*heard);
  const Vec3 miss(wanted.centre - state.centre_of_mass);
  const Vec3 twist = turn_between(state.pose.rotation, wanted.rotation);
  const float error = std::max(glm::length(miss), glm::length(twist));
  const bool must_jump = std::exchange(must_jump_, false);
  if (must_jump) left_alone_until_ = 0.0;
  if (now < left_alone_until_ && error < 2.0F * lost_distance) return;
  astray_for_ = error > astray_distance ? astray_for_ + seconds : 0.0F;
  if (must_jump || error > lost_distance || astray_for_ > 1.0F) {
    steered_velocity_.reset();
    return put_in_motion(lab, car, wanted);
  }

  Physics& physics = lab.arena().physics();
  if (glm::length(wanted.velocity) < 0.1F && glm::length(state.linear_velocity) < 0.3F &&
      error < 0.2F) {
    // A gentle pull would not shift braked tyres.
    const float share = std::min(catching_rate * seconds, 1.0F);
    const Motion nearer{.centre = state.centre_of_mass + WorldPoint(miss * share),
                        .rotation = glm::normalize(turned(twist * share) * state.pose.rotation)};
    if (error > 0.02F) physics.set_pose(car.rigid_body, pose_in(nearer, car));
    return;
  }
  // Making up an error must not be a second crash.
  Vec3 catching = catching_rate * miss;
  if (own_car) catching -= *own_car * std::max(glm::dot(catching, *own_car) - gentle_touch, 0.0F);
  steered_velocity_ =
      state.linear_velocity +
      limited(wanted.velocity + catching - state.linear_velocity, strongest_pull * seconds);
  physics.set_velocity(
      car.rigid_body, *steered_velocity_,
      state.angular_velocity + limited(wanted.spin + catching_rate * twist - state.angular_velocity,
                                       strongest_twist * seconds));
}

}  // namespace crumple::app
