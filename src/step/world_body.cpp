#include "step/world_body.h"

#include <glm/gtc/quaternion.hpp>

#include "base/shape_checks.h"
#include "body/lattice.h"

namespace crumple {

RigidBodyState WorldBody::true_state(RigidBodyState state) const {
  if (state.inverse_mass > 0.0F) return state;
  const TrueMotion motion =
      true_motion.value_or(TrueMotion{mass, state.linear_velocity, state.angular_velocity});
  const Vec3 inertia = inertia_of(lattice().grid().skin_bounds.size(), motion.mass);
  const Mat3 axes = glm::mat3_cast(state.pose.rotation);
  state.linear_velocity = motion.linear_velocity;
  state.angular_velocity = motion.angular_velocity;
  state.inverse_mass = 1.0F / motion.mass;
  state.inverse_inertia =
      Mat3(axes[0] / inertia.x, axes[1] / inertia.y, axes[2] / inertia.z) * glm::transpose(axes);
  return state;
}

}  // namespace crumple
