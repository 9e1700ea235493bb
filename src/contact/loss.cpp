#include "contact/loss.h"

namespace crumple {
namespace {

/// The speed that a unit impulse along `direction` gives to the body at `point`.
float mobility(const RigidBodyState& body, WorldPoint point, Vec3 direction) {
  const Vec3 lever = glm::cross(Vec3(point - body.centre_of_mass), direction);
  return body.inverse_mass + glm::dot(lever, body.inverse_inertia * lever);
}

}  // namespace

Loss loss_at(const Patch& patch, const RigidBodyState& own, const RigidBodyState& other,
             float fallback_mass) {
  // The solver worked on the bodies where they touched, and they have moved on since.
  const WorldPoint own_point = own.pose.to_world(patch.own.local_point);
  const WorldPoint other_point = other.pose.to_world(patch.other.local_point);
  const Vec3 approach = other.velocity_at(other_point) - own.velocity_at(own_point);

  const bool moves = own.inverse_mass > 0.0F;
  const float inverse_mass = moves ? own.inverse_mass : 1.0F / fallback_mass;
  const float own_mobility = moves ? mobility(own, own_point, patch.push) : inverse_mass;
  const float other_mobility = mobility(other, other_point, patch.push);
  return {patch.closing_speed(), std::max(glm::dot(approach, patch.push), 0.0F),
          inverse_mass / (inverse_mass + other_mobility), 1.0F / (own_mobility + other_mobility)};
}

}  // namespace crumple
