#pragma once
/// Units are SI. Axes are glTF's: right-handed, +Y up, +Z forward, +X to the vehicle's left.
/// Body space has its origin on the ground under the middle of the vehicle.

#include <cmath>
#include <cstddef>
#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <type_traits>

namespace crumple {

using Vec3 = glm::vec3;
using WorldPoint = glm::dvec3;
using Mat3 = glm::mat3;
using Quat = glm::quat;

// GLM's types cross between a game and the compiled library, so both must see the same ones. A game
// that needs one of these switches can use the C API, which has no GLM in it.
static_assert(offsetof(Quat, x) == 0,
              "Crumple needs glm::quat stored as x, y, z, w: remove GLM_FORCE_QUAT_DATA_WXYZ");
#if defined(GLM_FORCE_QUAT_DATA_XYZW) && GLM_VERSION > 998
#error "Crumple needs glm::quat constructed from w, x, y, z: remove GLM_FORCE_QUAT_DATA_XYZW"
#endif
static_assert(glm::defaultp == glm::packed_highp,
              "Crumple needs a glm::vec3 of 12 bytes: remove GLM_FORCE_DEFAULT_ALIGNED_GENTYPES, "
              "and name glm::aligned_vec3 where you want it");
static_assert(std::is_same_v<glm::length_t, int>,
              "Crumple needs glm::length_t to be int: remove GLM_FORCE_SIZE_T_LENGTH");
// These two change the registers in which a vector is passed.
static_assert(std::is_trivially_copyable_v<Vec3> && std::is_trivially_copyable_v<Quat>,
              "Crumple needs GLM's types to be trivially copyable: remove GLM_FORCE_CTOR_INIT "
              "(or use GLM 1.0), GLM_FORCE_CXX98, GLM_FORCE_CXX03 and GLM_FORCE_CXX_UNKNOWN");
#if GLM_CONFIG_SWIZZLE == GLM_SWIZZLE_OPERATOR
#error "Crumple needs GLM's vectors without swizzle members: remove GLM_FORCE_SWIZZLE"
#endif

/// An angle, or an angle a second, that is a setting. Files give it in degrees.
struct Angle {
  float radians = 0.0F;  ///< Or rad/s, for a rate.

  static constexpr float per_degree = 0.017453292519943295F;  ///< Radians in a degree.
  static constexpr Angle from_degrees(float degrees) { return {degrees * per_degree}; }
  constexpr float degrees() const { return radians / per_degree; }
  bool operator==(const Angle&) const = default;
};

/// An axis-aligned box. It starts empty.
struct Box {
  Vec3 min{std::numeric_limits<float>::max()};     ///< The lowest corner, in m.
  Vec3 max{std::numeric_limits<float>::lowest()};  ///< The highest corner, in m.

  bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
  Vec3 size() const { return max - min; }
  Vec3 centre() const { return (min + max) * 0.5F; }
  Box grown(float margin) const { return {min - margin, max + margin}; }
  bool contains(Vec3 p) const {
    return p.x >= min.x && p.y >= min.y && p.z >= min.z && p.x <= max.x && p.y <= max.y &&
           p.z <= max.z;
  }
  void add(Vec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  void add(const Box& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
  bool operator==(const Box&) const = default;
};

/// Where a body's space lies in the world.
struct Pose {
  WorldPoint position{0.0};               ///< Of the body's origin: m, in world space.
  Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};  ///< From body space to world space. Unit length.

  WorldPoint to_world(Vec3 point) const { return position + WorldPoint(rotation * point); }
  Vec3 to_body(WorldPoint point) const { return direction_to_body(Vec3(point - position)); }
  Vec3 direction_to_body(Vec3 direction) const { return glm::conjugate(rotation) * direction; }
};

inline bool is_finite(Vec3 v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// `v` at unit length, or `fallback` where `v` is too short to have a direction.
inline Vec3 unit_or(Vec3 v, Vec3 fallback) {
  const float length = std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
  return length > 1e-12F ? v / length : fallback;
}

/// The part of `v` that lies across the unit vector `axis`.
inline Vec3 across(Vec3 v, Vec3 axis) { return v - axis * glm::dot(v, axis); }

/// A unit vector across the unit vector `axis`: a level one, unless `axis` is near vertical.
inline Vec3 any_across(Vec3 axis) {
  const Vec3 other = std::abs(axis.y) < 0.9F ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
  return unit_or(glm::cross(other, axis), Vec3{1, 0, 0});
}

}  // namespace crumple
