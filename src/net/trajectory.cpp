#include "net/trajectory.h"

#include "base/poses.h"

namespace crumple {

Trajectory Trajectory::after(float seconds) const {
  const float slowing = -glm::dot(acceleration, velocity);
  if (slowing > 0.0F) seconds = std::min(seconds, glm::dot(velocity, velocity) / slowing);
  Trajectory later = *this;
  later.pose.position += WorldPoint((velocity + 0.5F * seconds * acceleration) * seconds);
  later.pose.rotation = glm::normalize(rotation_by({0, spin.y * seconds, 0}) * pose.rotation);
  later.velocity += acceleration * seconds;
  return later;
}

}  // namespace crumple
