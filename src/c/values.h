#pragma once
/// Plain values, to C and from it.

#include <span>

#include "crumple/crumple.h"
#include "crumple/physics.h"

namespace crumple::c {

/// An index, a count, a flag or a constant.
template <typename T>
constexpr std::uint32_t u32(T value) {
  return static_cast<std::uint32_t>(value);
}

inline crumple_vec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }
inline crumple_point to_c(WorldPoint p) { return {p.x, p.y, p.z}; }
inline crumple_quat to_c(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline crumple_pose to_c(const Pose& pose) { return {to_c(pose.position), to_c(pose.rotation)}; }
inline crumple_box to_c(const Box& box) { return {to_c(box.min), to_c(box.max)}; }
inline crumple_dirt to_c(const Dirt& dirt) { return {dirt.dust, dirt.mud, dirt.snow, dirt.wet}; }

inline Vec3 from_c(const crumple_vec3& v) { return {v.x, v.y, v.z}; }
inline WorldPoint from_c(const crumple_point& p) { return {p.x, p.y, p.z}; }
inline Quat from_c(const crumple_quat& q) {
  const bool is_unset = q.x == 0.0F && q.y == 0.0F && q.z == 0.0F && q.w == 0.0F;
  return {is_unset ? 1.0F : q.w, q.x, q.y, q.z};
}
inline Pose from_c(const crumple_pose& pose) {
  return {from_c(pose.position), from_c(pose.rotation)};
}
inline Box from_c(const crumple_box& box) { return {from_c(box.min), from_c(box.max)}; }
inline Dirt from_c(const crumple_dirt& dirt) { return {dirt.dust, dirt.mud, dirt.snow, dirt.wet}; }

/// Points into `points`.
inline const crumple_vec3* points_to_c(std::span<const Vec3> points) {
  static_assert(sizeof(Vec3) == sizeof(crumple_vec3), "GLM's vectors must be packed");
  return reinterpret_cast<const crumple_vec3*>(points.data());
}

inline crumple_shape to_c(const Block& block) {
  return {.size = sizeof(crumple_shape),
          .kind = u32(block.kind),
          .points = points_to_c(block.points),
          .point_count = u32(block.points.size()),
          .radius = block.radius,
          .key = block.key,
          .source = u32(block.source)};
}

inline crumple_wheel_contact to_c(const WheelContact& wheel) {
  return {0,
          wheel.index,
          to_c(wheel.point),
          wheel.material.value,
          u32(!wheel.grounded),
          wheel.radius,
          wheel.surface_speed,
          wheel.slip};
}

inline WheelContact from_c(const crumple_wheel_contact& wheel) {
  return {wheel.index,     wheel.is_airborne == 0, from_c(wheel.point),
          wheel.radius,    wheel.surface_speed,    wheel.slip,
          {wheel.material}};
}

/// The same as objects, to convert each of a list.
inline constexpr auto each_to_c = [](const auto& value) { return to_c(value); };
inline constexpr auto each_from_c = [](const auto& value) { return from_c(value); };

/// For a field of which 0 stands for the default.
inline float or_default(float given, float fallback) { return given != 0.0F ? given : fallback; }

}  // namespace crumple::c
