#pragma once
/// A body's hinged parts and its glass. Points are on the undented body. The units, ranges and
/// meanings of the settings are the `hinge.*` and `glass.*` rows of docs/settings.md.

#include <optional>
#include <string>

#include "crumple/collision_shape.h"

namespace crumple {

enum class PartState : std::uint8_t { latched, swinging, off };
enum class GlassState : std::uint8_t { intact, cracked, broken };

/// How a part is held. `Hinge{}` suits a door, once `pivot`, `axis` and `latch` are set.
struct Hinge {
  Vec3 pivot{0.0F};  ///< A point on the hinge's line: m, in body space.
  /// Along the hinge's line, in body space. The part opens anticlockwise about it.
  Vec3 axis{0, 1, 0};
  Angle open_angle = Angle::from_degrees(65);  ///< Radians: the open end of the part's travel.
  /// Radians: the shut end of the travel once the latch is damaged.
  Angle ajar_angle = Angle::from_degrees(5);
  float mass = 20.0F;         ///< kg of the part, once it is loose.
  float friction = 4.0F;      ///< N m of torque against the swing.
  Vec3 latch{0.0F};           ///< The point at which the part is held shut: m, in body space.
  float latch_depth = 0.14F;  ///< m of dent at the latch that free the part.
  float pop_speed = 1.2F;     ///< m/s at which a damaged latch springs open.
  float tear_depth = 0.42F;   ///< m of dent at the pivot that tear the part off.
  /// N of pull on the pivot, averaged over 50 ms, that tear the part off.
  float tear_load = 11000.0F;
  /// Overrides `profile.dented_part_collision` for this part.
  std::optional<bool> dented_collision{};
  bool operator==(const Hinge&) const = default;
};

/// A door, lid, bumper or mirror.
struct PartDescription {
  std::string name{};  ///< Not empty, and unique among the body's parts. Saves find the part by it.
  Hinge hinge{};       ///< How the part is held, and what frees it.
  /// The part's own collision, for when it is loose: one shape or more, in body space.
  std::vector<CollisionShape> collision{};
  /// The index of the part that this part is mounted on, as a mirror is on a door. The parent must
  /// have no parent itself.
  std::optional<std::size_t> parent{};
  /// Indices of the body's collision shapes that are used only while this part is latched.
  std::vector<std::size_t> body_shapes{};
  /// The shapes that replace `body_shapes` while the part is loose.
  std::vector<CollisionShape> remains{};
};

/// What a pane can take. `Glazing{}` suits a side window.
struct Glazing {
  /// Δv in m/s of a hit on the pane that cracks it. A hit elsewhere counts for less.
  float crack_speed = 4.0F;
  /// Δv in m/s that breaks the pane. A cracked pane breaks at half-way between `crack_speed` and
  /// this.
  float break_speed = 7.0F;
  float crack_bend = 0.035F;  ///< m of distortion of the frame that crack the pane.
  float break_bend = 0.08F;   ///< m of distortion of the frame that break the pane.
  int shards = 14;            ///< Pieces thrown when the pane breaks.
  bool operator==(const Glazing&) const = default;
};

struct PaneDescription {
  std::string name{};  ///< Not empty, and unique among the body's panes. Saves find the pane by it.
  Glazing glazing{};   ///< What cracks and breaks the pane.
  /// From 1 to 64 points, spread over the glass and out to its frame: m, in body space.
  std::vector<Vec3> points{};
  std::optional<std::size_t> parent{};  ///< The index of the part that carries the pane, if any.
};

struct PaneDamage {
  GlassState state = GlassState::intact;  ///< Intact, cracked or broken.
  Vec3 origin{0.0F};                      ///< Where the cracks start: m, on the undented body.
};

}  // namespace crumple
