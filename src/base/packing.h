#pragma once
/// Between floats and the integers that commands hold.

#include <algorithm>
#include <glm/ext/quaternion_geometric.hpp>

#include "crumple/commands.h"
#include "crumple/hit.h"

namespace crumple {

/// The nearest whole number of `unit`s that `Integer` can hold.
template <typename Integer>
Integer pack(float value, float unit) {
  constexpr auto least = static_cast<float>(std::numeric_limits<Integer>::min());
  constexpr auto most = static_cast<float>(std::numeric_limits<Integer>::max());
  const float units = std::clamp(value / unit, least, most);
  return static_cast<Integer>(units + std::copysign(0.5F, units));
}

inline PackedVec3 pack(Vec3 v, float unit) {
  return {pack<std::int16_t>(v.x, unit), pack<std::int16_t>(v.y, unit),
          pack<std::int16_t>(v.z, unit)};
}
inline Vec3 unpack(const PackedVec3& v, float unit) { return Vec3(v[0], v[1], v[2]) * unit; }

inline PackedVec3 pack_point(Vec3 point) { return pack(point, metres_per_length_unit); }
inline Vec3 unpack_point(const PackedVec3& point) { return unpack(point, metres_per_length_unit); }

inline PackedVec3 pack_direction(Vec3 v) { return pack(unit_or(v, Vec3(0.0F)), 1.0F / 32767); }
inline Vec3 unpack_direction(const PackedVec3& v) { return unit_or(unpack(v, 1.0F), {0, 0, 1}); }

/// X, Y, Z and W.
inline std::array<std::int16_t, 4> pack_rotation(Quat rotation) {
  const auto packed = [](float part) { return pack<std::int16_t>(part, 1.0F / 32767); };
  return {packed(rotation.x), packed(rotation.y), packed(rotation.z), packed(rotation.w)};
}
inline Quat unpack_rotation(const std::array<std::int16_t, 4>& rotation) {
  const auto& [x, y, z, w] = rotation;
  return glm::normalize(Quat(w, x, y, z));
}

inline std::uint16_t pack_length(float metres) {
  return pack<std::uint16_t>(metres, metres_per_length_unit);
}
inline float unpack_length(std::uint16_t length) {
  return static_cast<float>(length) * metres_per_length_unit;
}
inline float unpack_speed(std::uint16_t speed) {
  return static_cast<float>(speed) * metres_per_second_per_speed_unit;
}
inline float unpack_share(std::uint16_t share) {
  return static_cast<float>(share) * share_per_unit;
}

inline PackedFace pack_face(const ContactFace& face) {
  PackedFace packed{.tangent = pack_direction(face.tangent)};
  for (std::size_t edge = 0; edge < 4; ++edge) {
    packed.distances[edge] = pack_length(face.edges[edge].distance);
    packed.slopes[edge] = pack<std::uint16_t>(face.edges[edge].slope, share_per_unit);
  }
  return packed;
}

}  // namespace crumple
