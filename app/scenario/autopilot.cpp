#include "scenario/autopilot.h"

#include <algorithm>

namespace crumple::app {
namespace {

constexpr float strongest_push = 6.5F;  ///< m/s².
constexpr float power = 115.0F;         ///< W per kg.
constexpr float top_speed = 60.0F;      ///< m/s.
constexpr float top_reverse = 14.0F;

float push_at(float throttle, float speed) {
  const float along = std::max(throttle < 0.0F ? -speed : speed, 1.0F);
  const float share = along / (throttle < 0.0F ? top_reverse : top_speed);
  return throttle * std::min(strongest_push, power / along) *
         std::max(1.0F - share * share * share, 0.0F);
}

}  // namespace

Autopilot::Autopilot(const authoring::Vehicle& vehicle) {
  Box hubs;
  for (const authoring::Wheel& wheel : vehicle.wheels) hubs.add(wheel.centre);
  if (!hubs.empty()) wheelbase_ = std::max(hubs.size().z, 0.1F);
}

void Autopilot::follow(const Controls& controls) {
  controls_ = controls;
  cruise_.reset();
  patrol_.route.clear();
}

void Autopilot::follow(const Cruise& cruise) {
  follow(Controls{.steer = patrol_.route.empty() ? controls_.steer : 0.0F});
  cruise_ = cruise.speed;
}

void Autopilot::follow(const Patrol& patrol) {
  follow(Controls{});
  patrol_ = patrol;
  waypoint_ = 0;
}

float Autopilot::lock_at(float speed) const {
  return std::min(Arena::full_lock, 0.02F + 12.0F * wheelbase_ / std::max(speed * speed, 1.0F));
}

void Autopilot::hold_speed(float wanted, float speed, float seconds) {
  const float way = wanted < 0.0F ? -1.0F : 1.0F;
  const float short_by = (wanted - speed) * way;
  trim_ =
      std::abs(short_by) < 1.0F ? std::clamp(trim_ + 0.5F * short_by * seconds, 0.0F, 1.0F) : trim_;
  const float pedal = std::clamp(0.8F * short_by + trim_, -1.0F, 1.0F);
  controls_.throttle = wanted == 0.0F ? 0.0F : way * std::max(pedal, 0.0F);
  controls_.brake = wanted == 0.0F ? 1.0F : std::max(-pedal, 0.0F);
}

void Autopilot::follow_route(const RigidBodyState& state, float speed, float seconds) {
  const Vec3 target = state.pose.to_body(patrol_.route[waypoint_]) * Vec3(1, 0, 1);
  if (glm::length(target) < 2.5F * wheelbase_) waypoint_ = (waypoint_ + 1) % patrol_.route.size();
  const float bearing = std::atan2(target.x, target.z);
  stuck_ = stuck_ < 0.0F || std::abs(speed) < 0.3F ? stuck_ + seconds : 0.0F;
  if (stuck_ > 2.0F) stuck_ = -2.0F;

  const float cornering = 1.0F - 0.55F * std::min(std::abs(bearing), 1.0F);
  const float approach = 0.6F + 0.4F * std::min(glm::length(target) / 25.0F, 1.0F);
  hold_speed(stuck_ < 0.0F ? -2.5F : patrol_.speed * std::min(cornering, approach), speed, seconds);
  controls_.steer =
      stuck_ < 0.0F ? 0.0F : std::clamp(-0.5F * bearing / lock_at(speed), -0.7F, 0.7F);
}

Drive Autopilot::drive(const RigidBodyState& state, float seconds) {
  const Vec3 velocity = state.pose.direction_to_body(state.linear_velocity);
  if (cruise_) hold_speed(*cruise_, velocity.z, seconds);
  if (!patrol_.route.empty()) follow_route(state, velocity.z, seconds);

  // In a slide the front wheels swing to trail the way that the car is going, as real ones do.
  const float slide = std::atan2(velocity.x, std::abs(velocity.z));
  const float trailing = glm::smoothstep(4.0F, 10.0F, velocity.z) *
                         glm::smoothstep(0.05F, 0.2F, std::abs(slide)) * 0.7F * slide;
  const float steer = trailing - controls_.steer * lock_at(velocity.z);
  return {std::clamp(steer, -Arena::full_lock, Arena::full_lock),
          push_at(controls_.throttle, velocity.z), controls_.brake, controls_.handbrake};
}

}  // namespace crumple::app
