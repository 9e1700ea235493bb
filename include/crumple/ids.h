#pragma once

#include <compare>
#include <cstdint>

namespace crumple {

/// A typed handle. Zero is null, and a handle to something removed never names its successor.
template <typename Tag>
struct Id {
  std::uint64_t value = 0;

  explicit operator bool() const { return value != 0; }
  auto operator<=>(const Id&) const = default;
};

/// A body in one `World`.
using BodyId = Id<struct BodyTag>;
/// A body in the game's physics engine, as its adapter names it.
using RigidBodyId = Id<struct RigidBodyTag>;

}  // namespace crumple
