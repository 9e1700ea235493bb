#pragma once
/// What kinds of prop and species of tree are made of. Each has its origin on the ground, with +Y
/// up. The units, ranges and meanings of the settings are the `prop.*` and `tree.*` rows of
/// docs/settings.md.

#include <algorithm>
#include <string>

#include "crumple/collision_shape.h"

namespace crumple {

/// When something that is broken stands again by itself.
struct RespawnRules {
  float delay = 60.0F;
  float clearance = 0.5F;
  float view_distance = 0.0F;
  bool operator==(const RespawnRules&) const = default;
};

/// How the pieces of one kind of prop behave.
struct DebrisProfile {
  bool lasts_until_respawn = false;
  bool pushed_by_vehicles = false;
  float vehicle_contact_time = 3.5F;
  bool collides_with_debris = true;
  float lifetime = 8.0F;
  float rest_time = 3.0F;
  float sink_time = 1.0F;
  float inherit_velocity = 0.6F;
  float scatter_speed = 3.0F;
  float impact_falloff = 1.5F;
  Angle max_spin = Angle::from_degrees(540);
  std::string impact_tag{};
  bool operator==(const DebrisProfile&) const = default;
};

/// `PropProfile{}` suits a light wooden fence.
struct PropProfile {
  float break_speed = 2.0F;
  float break_energy = 2500.0F;
  std::string break_tag{};
  bool glass = false;
  float crack_speed = 0.8F;
  RespawnRules respawn{};
  DebrisProfile debris{};
  bool operator==(const PropProfile&) const = default;
};

struct PieceDescription {
  std::vector<Vec3> hull{};  ///< Where it lies in the standing prop.
  Vec3 centre_of_mass{0.0F};
  float mass = 1.0F;
};

struct PropDescription {
  PropProfile profile{};
  std::vector<CollisionShape> collision{};  ///< Of a standing unit.
  std::vector<PieceDescription> pieces{};   ///< With none, it breaks with no debris.
};

enum class TreeMode {
  fell,  ///< It snaps at its base, and falls.
  bend,  ///< It folds at its base, and stays.
};

/// A kind of tree or pole. `Species{}` suits a birch.
struct Species {
  TreeMode mode = TreeMode::fell;
  float height = 9.0F;
  float radius = 0.11F;
  float mass = 150.0F;
  float frequency = 0.7F;
  float damping = 0.12F;
  Angle yield_angle = Angle::from_degrees(12);
  float break_energy = 30000.0F;
  Angle max_spin = Angle::from_degrees(170);
  float fade_time = 0.15F;
  float drag = 0.8F;
  Angle stop_angle = Angle::from_degrees(84);
  float bend_length = 0.35F;
  float arm_min_radius = 6.0F;
  float disarm_delay = 4.0F;
  std::string hit_tag{};
  std::string yield_tag{};
  std::string land_tag{};
  RespawnRules respawn{};
  bool operator==(const Species&) const = default;
};

/// m within which a vehicle arms a tree, for its speed and the length of the step.
inline float arming_radius(const Species& species, float speed, float seconds) {
  return std::max(species.arm_min_radius, 3.0F * speed * std::clamp(seconds, 0.1F, 0.35F));
}

}  // namespace crumple
