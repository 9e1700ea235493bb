#pragma once

#include <glm/ext/quaternion_geometric.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>

#include "crumple/geometry.h"

namespace crumple {

inline constexpr Vec3 upwards{0, 1, 0};

/// A pose that is given in the space of `outer`, in the world.
inline Pose compose(const Pose& outer, const Pose& inner) {
  return {outer.to_world(Vec3(inner.position)), glm::normalize(outer.rotation * inner.rotation)};
}

/// The other way.
inline Pose relative_to(const Pose& outer, const Pose& pose) {
  return {outer.to_body(pose.position), glm::conjugate(outer.rotation) * pose.rotation};
}

/// A turn is an axis times an angle in radians.
inline Quat rotation_by(Vec3 turn) {
  return glm::angleAxis(glm::length(turn), unit_or(turn, upwards));
}

inline Vec3 turn_of(Quat rotation) {
  const Vec3 axis = Vec3(rotation.x, rotation.y, rotation.z) * (rotation.w < 0.0F ? -1.0F : 1.0F);
  return unit_or(axis, Vec3(0.0F)) * (2.0F * std::atan2(glm::length(axis), std::abs(rotation.w)));
}

/// `pose`, turned about one of its own points by a turn in its own space.
inline Pose turned_about(const Pose& pose, Vec3 pivot, Vec3 turn) {
  const Quat rotation = rotation_by(turn);
  return compose(pose, {pivot - rotation * pivot, rotation});
}

/// The box round `box` when that is put at `pose`.
inline Box box_at(const Box& box, const Pose& pose) {
  const Vec3 centre(pose.to_world(box.centre()));
  Vec3 half(0.0F);
  for (int axis = 0; axis < 3; ++axis)
    half += glm::abs(pose.rotation * (Mat3(0.5F)[axis] * box.size()));
  return {centre - half, centre + half};
}

inline float distance_to(const Box& box, Vec3 point) {
  return glm::distance(point, glm::clamp(point, box.min, box.max));
}

/// What a blast adds to the velocity of something that is `away` from it: outwards, and up.
inline Vec3 blast_kick(Vec3 away, float radius, float speed) {
  return unit_or(unit_or(away, upwards) + 0.5F * upwards, upwards) *
         (speed * std::max(1.0F - glm::length(away) / radius, 0.0F));
}

inline Vec3 at_most(Vec3 v, float length) {
  return glm::length(v) > length ? glm::normalize(v) * length : v;
}

}  // namespace crumple
