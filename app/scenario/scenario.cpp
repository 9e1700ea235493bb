#include "scenario/scenario.h"

#include <glm/gtc/quaternion.hpp>

namespace crumple::app {

Quat rotation_from(float heading, float pitch, float roll) {
  return glm::angleAxis(heading, Vec3(0, 1, 0)) * glm::angleAxis(-pitch, Vec3(1, 0, 0)) *
         glm::angleAxis(roll, Vec3(0, 0, 1));
}

float heading_of(Quat rotation) {
  const Vec3 forward = rotation * Vec3(0, 0, 1);
  return std::atan2(forward.x, forward.z);
}

}  // namespace crumple::app
