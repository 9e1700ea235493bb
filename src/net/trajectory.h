#pragma once

#include "crumple/physics.h"

namespace crumple {

/// How a body is moving at one moment, in world space.
struct Trajectory {
  static Trajectory of(const RigidBodyState& state) {
    return {state.pose, state.linear_velocity, state.angular_velocity};
  }
  /// Extrapolates the motion, as if nothing were in the way. Braking stops a car and does not
  /// reverse it. Only yaw is carried on, since a car's springs take back its roll and pitch.
  Trajectory after(float seconds) const;
  bool is_sound() const {
    return is_finite(Vec3(pose.position) + velocity + spin + acceleration) &&
           std::isfinite(glm::dot(pose.rotation, pose.rotation));
  }

  Pose pose{};
  Vec3 velocity{0.0F};
  Vec3 spin{0.0F};
  Vec3 acceleration{0.0F};
};

}  // namespace crumple
