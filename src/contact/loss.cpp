#include "contact/loss.h"

namespace crumple {
namespace {

/// m/s². Brakes and engines change a speed more gently than this.
constexpr float least_blow = 30.0F;

}  // namespace

float mobility(const RigidBodyState& body, WorldPoint point, Vec3 direction) {
  const Vec3 lever = glm::cross(Vec3(point - body.centre_of_mass), direction);
  return body.inverse_mass + glm::dot(lever, body.inverse_inertia * lever);
}

void apply_impulse(RigidBodyState& body, WorldPoint point, Vec3 impulse) {
  body.linear_velocity += impulse * body.inverse_mass;
  body.angular_velocity +=
      body.inverse_inertia * glm::cross(Vec3(point - body.centre_of_mass), impulse);
}

Loss loss_at(const Patch& patch, const RigidBodyState& own, const RigidBodyState& other,
             float fallback_mass, float seconds) {
  // The solver worked on the bodies where they touched, and they have moved on since.
  const WorldPoint own_point = own.pose.to_world(patch.own.local_point);
  const WorldPoint other_point = other.pose.to_world(patch.other.local_point);
  const Vec3 approach = other.velocity_at(other_point) - own.velocity_at(own_point);

  const bool moves = own.inverse_mass > 0.0F;
  const float inverse_mass = moves ? own.inverse_mass : 1.0F / fallback_mass;
  const float own_mobility = moves ? mobility(own, own_point, patch.push) : inverse_mass;
  const float other_mobility = mobility(other, other_point, patch.push);
  const float closing = glm::dot(approach, patch.push);
  Loss loss{patch.closing_speed(), std::max(closing, 0.0F),
            inverse_mass / (inverse_mass + other_mobility), 1.0F / (own_mobility + other_mobility)};
  if (other.inverse_mass > 0.0F) {
    const float explained =
        std::max(patch.closing_speed() - closing, 0.0F) * loss.mass * own.inverse_mass;
    const float beyond = glm::dot(own.linear_velocity - patch.own.velocity, patch.push) - explained;
    if (beyond > least_blow * seconds) loss.backing = beyond;
  }
  return loss;
}

Loss plastic_loss(const Patch& patch, const RigidBodyState& own, const RigidBodyState& other) {
  const float own_mobility = mobility(own, own.pose.to_world(patch.own.local_point), patch.push);
  const float other_mobility =
      mobility(other, other.pose.to_world(patch.other.local_point), patch.push);
  return {patch.closing_speed(), 0.0F, own.inverse_mass / (own.inverse_mass + other_mobility),
          1.0F / (own_mobility + other_mobility)};
}

}  // namespace crumple
