#pragma once

#include <algorithm>
#include <span>

#include "base/hash.h"
#include "base/packing.h"

namespace crumple {

/// Where a fallen part lies, in the whole numbers that peers share.
struct PartRest {
  /// Length units.
  static constexpr double furthest = 1e12;

  static PartRest of(std::size_t part, const Pose& pose) {
    const glm::vec<3, std::int64_t> units(glm::round(
        glm::clamp(pose.position / double{metres_per_length_unit}, -furthest, furthest)));
    return {
        static_cast<std::uint8_t>(part), {units.x, units.y, units.z}, pack_rotation(pose.rotation)};
  }

  WorldPoint units() const { return {position[0], position[1], position[2]}; }
  Pose pose() const {
    return {units() * double{metres_per_length_unit}, unpack_rotation(rotation)};
  }
  bool is_sound() const {
    return rotation != std::array<std::int16_t, 4>{} && glm::length(units()) <= 2 * furthest;
  }
  std::uint64_t hash() const {
    Hash hash;
    hash.add(part);
    for (const std::int64_t number : position) hash.add(static_cast<std::uint64_t>(number));
    for (const std::int16_t number : rotation) hash.add(static_cast<std::uint16_t>(number));
    return hash.value();
  }

  std::uint8_t part = 0;
  std::array<std::int64_t, 3> position{};
  std::array<std::int16_t, 4> rotation{};
};

inline std::uint64_t hash_of(std::span<const PartRest> rests) {
  std::uint64_t sum = 0;
  for (const PartRest& rest : rests) sum += rest.hash();
  return sum;
}

}  // namespace crumple
