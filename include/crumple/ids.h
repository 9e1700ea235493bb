#pragma once

#include <compare>
#include <cstdint>

namespace crumple {

/// A typed handle. Zero is null, and a handle to something removed never names its successor.
template <typename Tag>
struct Id {
  std::uint64_t value = 0;  ///< 0 is null.

  explicit operator bool() const { return value != 0; }
  auto operator<=>(const Id&) const = default;
};

/// A body in one `World`.
using BodyId = Id<struct BodyTag>;
/// A body in the game's physics engine, as its adapter names it.
using RigidBodyId = Id<struct RigidBodyTag>;
/// A shape, and a joint, that Crumple has made in that engine.
using ShapeId = Id<struct ShapeTag>;
using JointId = Id<struct JointTag>;
/// A kind of prop, or a species of tree, in one `World`.
using SceneryTypeId = Id<struct SceneryTypeTag>;

/// What a rigid body is to the game. Those from `prop` to `debris` are the bodies that Crumple
/// makes. Number your own kinds from `first_custom`, up to 31.
enum class BodyKind : std::uint8_t {
  world,
  vehicle,
  character,
  prop,
  tree,
  part,
  debris,
  first_custom = 16
};

/// A set of kinds, a bit for each.
struct KindMask {
  std::uint32_t bits = 0;  ///< The bit `1 << kind` is set for each kind in the set.

  static constexpr KindMask of(BodyKind kind) {
    const auto bit = static_cast<unsigned>(kind);
    return {bit < 32 ? 1U << bit : 0U};
  }
  constexpr bool has(BodyKind kind) const { return (bits & of(kind).bits) != 0; }
  constexpr KindMask operator|(KindMask other) const { return {bits | other.bits}; }
  bool operator==(const KindMask&) const = default;
};

}  // namespace crumple
