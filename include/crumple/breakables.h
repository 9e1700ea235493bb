#pragma once
/// What kinds of prop and species of tree are made of. Each has its origin on the ground, with +Y
/// up. The units, ranges and meanings of the settings are the `prop.*` and `tree.*` rows of
/// docs/settings.md.

#include <algorithm>
#include <string>

#include "crumple/collision_shape.h"

namespace crumple {

/// When a broken prop or a fallen tree stands again by itself.
struct RespawnRules {
  /// s from breaking to respawning. At 0, only `Scenery::respawn` and `respawn_all` bring it back.
  float delay = 60.0F;
  float clearance = 0.5F;      ///< m. The respawn waits while any moving body is this near.
  float view_distance = 0.0F;  ///< m. The respawn also waits while the view point is this near.
  bool operator==(const RespawnRules&) const = default;
};

/// How the pieces of one kind of prop behave.
struct DebrisProfile {
  /// Pieces stay until their prop respawns, and count against `debris.max_persistent`.
  bool lasts_until_respawn = false;
  /// Vehicles push pieces, and feel nothing. False: vehicles pass through pieces.
  bool pushed_by_vehicles = false;
  /// s for which vehicles push a piece; after that, only while the piece lies on a vehicle. 0 means
  /// always.
  float vehicle_contact_time = 3.5F;
  bool collides_with_debris = true;  ///< Pieces collide with other pieces.
  float lifetime = 8.0F;             ///< s after which a piece is removed, at rest or not.
  float rest_time = 3.0F;            ///< s of lying still after which a piece starts to sink.
  float sink_time = 1.0F;            ///< s that a piece takes to sink.
  /// The share of the hitter's velocity that a piece at the point hit gets.
  float inherit_velocity = 0.6F;
  float scatter_speed = 3.0F;  ///< m/s added to that piece's velocity, outwards and upwards.
  /// m from the point hit at which inherited and scatter speeds have faded to a tenth.
  float impact_falloff = 1.5F;
  /// rad/s: the fastest spin with which a piece is thrown.
  Angle max_spin = Angle::from_degrees(540);
  /// The impact that a piece's hits play. Empty means "Impact.Prop.Debris", or for glass
  /// "Impact.Glass.Shard".
  std::string impact_tag{};
  bool operator==(const DebrisProfile&) const = default;
};

/// `PropProfile{}` suits a light wooden fence.
struct PropProfile {
  /// m/s from which a hit with `break_energy` breaks the prop. A slower hit also needs the energy
  /// that a 1,500 kg car has at this speed.
  float break_speed = 2.0F;
  /// J that breaking the prop takes from the hitter. A weaker hit is a solid contact.
  float break_energy = 2500.0F;
  /// The impact that a break plays. Empty means "Impact.Prop.Break", or for glass
  /// "Impact.Glass.Break".
  std::string break_tag{};
  bool glass = false;  ///< The prop cracks before it breaks.
  /// m/s of a hit that cracks glass. A second such hit breaks the glass.
  float crack_speed = 0.8F;
  RespawnRules respawn{};  ///< When a broken prop stands again.
  DebrisProfile debris{};  ///< How the pieces behave.
  bool operator==(const PropProfile&) const = default;
};

struct PieceDescription {
  /// The corners of the piece's convex hull, where the piece lies in the standing prop: m, in the
  /// prop's space.
  std::vector<Vec3> hull{};
  Vec3 centre_of_mass{0.0F};  ///< m, in the prop's space.
  float mass = 1.0F;          ///< kg, over 0.
};

struct PropDescription {
  PropProfile profile{};  ///< When the prop breaks and respawns, and how its pieces behave.
  std::vector<CollisionShape> collision{};  ///< Of the standing prop, in the prop's space.
  std::vector<PieceDescription> pieces{};   ///< With none, the prop breaks with no debris.
};

enum class TreeMode {
  fell,  ///< It snaps at its base, and falls.
  bend,  ///< It folds at its base, and stays.
};

/// A kind of tree or pole. `Species{}` suits a birch.
struct Species {
  TreeMode mode = TreeMode::fell;  ///< Whether the trunk falls or folds.
  float height = 9.0F;             ///< Of the trunk, in m. At least three times `radius`.
  float radius = 0.11F;            ///< Of the trunk where cars hit it, in m.
  float mass = 150.0F;             ///< kg, with the crown.
  /// Hz of the sway. With mass and height, this sets the stiffness of the trunk's spring.
  float frequency = 0.7F;
  /// The sway's damping ratio: at 1 the trunk does not swing back and forth.
  float damping = 0.12F;
  /// Radians of bend from which the trunk does not spring back.
  Angle yield_angle = Angle::from_degrees(12);
  /// J. A vehicle with this much energy drives through, and loses this much. A vehicle with less
  /// meets the spring.
  float break_energy = 30000.0F;
  /// rad/s: the fastest that a vehicle which drives through knocks the trunk over.
  Angle max_spin = Angle::from_degrees(170);
  float fade_time = 0.15F;  ///< s in which the spring fades once the trunk has yielded.
  float drag = 0.8F;        ///< The share of its speed that a falling trunk loses per second.
  /// Radians of bend at which a pole stays. For a pole it must exceed `yield_angle`.
  Angle stop_angle = Angle::from_degrees(84);
  float bend_length = 0.35F;  ///< m of a pole that are drawn curved at the fold.
  /// m within which a vehicle arms the tree, which makes the trunk dynamic. A fast vehicle arms it
  /// from further: see `arming_radius`.
  float arm_min_radius = 6.0F;
  float disarm_delay = 4.0F;  ///< s for which the tree stays armed after it was last armed.
  std::string hit_tag{};      ///< The impact that a hit plays. Empty means "Impact.Tree.Hit".
  /// The impact that yielding plays. Empty means "Impact.Tree.Break", or for a pole
  /// "Impact.Tree.Bend".
  std::string yield_tag{};
  std::string land_tag{};  ///< The impact that landing plays. Empty means "Impact.Tree.Land".
  RespawnRules respawn{};  ///< When a tree that has yielded stands again.
  bool operator==(const Species&) const = default;
};

/// The distance in m within which a vehicle arms a tree, at `speed` m/s and a step of `seconds`.
inline float arming_radius(const Species& species, float speed, float seconds) {
  return std::max(species.arm_min_radius, 3.0F * speed * std::clamp(seconds, 0.1F, 0.35F));
}

}  // namespace crumple
