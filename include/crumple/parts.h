#pragma once
/// A body's hinged parts and its glass. Points are on the undented body. The units, ranges and
/// meanings of the settings are the `hinge.*` and `glass.*` rows of docs/settings.md.

#include <optional>
#include <string>

#include "crumple/collision_shape.h"

namespace crumple {

enum class PartState : std::uint8_t { latched, swinging, off };
enum class GlassState : std::uint8_t { intact, cracked, broken };

/// How a part is held. But for its three places, `Hinge{}` suits a door.
struct Hinge {
  Vec3 pivot{0.0F};
  Vec3 axis{0, 1, 0};
  Angle open_angle = Angle::from_degrees(65);
  Angle ajar_angle = Angle::from_degrees(5);
  float mass = 20.0F;
  float friction = 4.0F;
  Vec3 latch{0.0F};
  float latch_depth = 0.14F;
  float pop_speed = 1.2F;
  float tear_depth = 0.42F;
  float tear_load = 11000.0F;
  std::optional<bool> dented_collision{};
  bool operator==(const Hinge&) const = default;
};

/// A door, lid, bumper or mirror.
struct PartDescription {
  std::string name{};
  Hinge hinge{};
  /// Its own, for when it is loose.
  std::vector<CollisionShape> collision{};
  /// The part that it is mounted on, as a mirror is on a door. That one is mounted on the body.
  std::optional<std::size_t> parent{};
  /// Indices of the body's collision shapes that hold only while this part is latched.
  std::vector<std::size_t> body_shapes{};
  /// What the body has in their place.
  std::vector<CollisionShape> remains{};
};

/// What a pane can take. `Glazing{}` suits a side window.
struct Glazing {
  float crack_speed = 4.0F;
  float break_speed = 7.0F;
  float crack_bend = 0.035F;
  float break_bend = 0.08F;
  int shards = 14;
  bool operator==(const Glazing&) const = default;
};

struct PaneDescription {
  std::string name{};
  Glazing glazing{};
  /// From 1 to 64, spread over the glass and out to its frame.
  std::vector<Vec3> points{};
  /// The part that it travels with.
  std::optional<std::size_t> parent{};
};

struct PaneDamage {
  GlassState state = GlassState::intact;
  Vec3 origin{0.0F};  ///< From which its cracks radiate.
};

}  // namespace crumple
