#include "play/camera.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>
#include <utility>

#include "scenario/scenario.h"

namespace crumple::app {
namespace {

constexpr float chase_tilt = 0.2F;

/// The share of a gap that closes in `seconds`, when most of it does in `lag`.
float easing(float seconds, float lag) { return 1.0F - std::exp(-seconds / lag); }

}  // namespace

void Camera::toggle() {
  is_orbiting_ = !is_orbiting_;
  swing_ = is_orbiting_ ? -2.3F : 0.0F;
  tilt_ = is_orbiting_ ? 0.12F : 0.0F;
  zoom_ = is_orbiting_ ? 0.85F : 1.0F;
}

void Camera::turn(glm::vec2 angles) {
  if (angles == glm::vec2(0.0F)) return;
  is_orbiting_ = true;
  swing_ -= angles.x;
  tilt_ = std::clamp(tilt_ + angles.y, -chase_tilt, 1.5F - chase_tilt);
}

void Camera::zoom(float notches) {
  zoom_ = std::clamp(zoom_ * std::pow(0.88F, notches), 0.3F, 8.0F);
}

View Camera::view(const Lab& lab, const Car& car, const Pose& pose, float seconds) {
  if (std::exchange(is_cut_, false)) seconds = 100.0F;
  const Vec3 size = car.vehicle->size;
  const Vec3 velocity = lab.state(car.rigid_body).linear_velocity * Vec3(1, 0, 1);
  const Vec3 centre(pose.to_world({0, 0.5F * size.y, 0}));
  // It looks between the way that the car points and the way that it goes, so that a slide shows.
  const Vec3 forward = pose.rotation * Vec3(0, 0, 1);
  const bool is_upright = (pose.rotation * Vec3(0, 1, 0)).y > 0.3F;
  const Vec3 way = (is_upright ? forward : Vec3(0.0F)) +
                   velocity * (glm::dot(velocity, forward) > 0.0F || !is_upright ? 0.08F : 0.0F);
  if (glm::length(way) > 0.3F) {
    heading_ += std::remainder(std::atan2(way.x, way.z) - heading_, glm::two_pi<float>()) *
                easing(seconds, 0.22F);
  }
  speed_ += (glm::length(velocity) - speed_) * easing(seconds, 0.5F);
  height_ += (centre.y - height_) * easing(seconds, 0.12F);

  const Vec3 target{centre.x, height_ + (is_orbiting_ ? 0.0F : 0.5F * size.y), centre.z};
  const Vec3 back = rotation_from(heading_ + swing_, -chase_tilt - tilt_) * Vec3(0, 0, -1);
  float distance = zoom_ * (1.25F * glm::length(size) + 0.02F * speed_);
  const Ray ray{target, back, distance, KindMask::of(BodyKind::world)};
  if (const std::optional<RayHit> wall = lab.arena().physics().cast_world_ray(ray)) {
    distance = std::max(glm::distance(Vec3(wall->point), target) - 0.3F, 0.25F * distance);
  }
  return {.eye = target + back * distance,
          .target = target,
          .field = is_orbiting_ ? 0.8F : 0.9F + 0.005F * std::min(speed_, 45.0F),
          .sun = glm::normalize(Vec3(0.55F, 0.72F, -0.35F)),
          .reach = std::max(is_orbiting_ ? 3.0F * distance : 24.0F, 8.0F)};
}

}  // namespace crumple::app
