#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "crumple/dirt.h"
#include "crumple/export.h"

namespace crumple {

/// How a crash becomes a depth.
enum class CrushModel {
  speed,  ///< The physics engine stops the body, and the speed lost sets the depth.
  force,  ///< The metal stops the body as it folds, over several steps.
};

/// A body-space box in which dents are `1 / stiffness` as deep. Where zones overlap the stiffest
/// holds.
struct StiffnessZone {
  Box box;
  float stiffness = 1.0F;
  bool mirrored = false;  ///< Also covers its image across X = 0.
  bool operator==(const StiffnessZone&) const = default;
};

/// A body-space box that reads 0 when untouched and 1 once any of it has moved `full_depth`.
struct Sensor {
  std::string name;
  Box box;
  float full_depth = 0.3F;              ///< m.
  std::vector<float> thresholds{0.5F};  ///< Readings, over 0 and up to 1, that fire an event.
  bool operator==(const Sensor&) const = default;
};

/// How a body dents, wears and gets dirty. `Profile{}` suits a car. The units, ranges and meanings
/// are the `profile.*` rows of docs/settings.md, and `settings_of` gives them at run time.
struct Profile {
  std::array<int, 3> resolution{16, 8, 8};
  float margin = 0.1F;
  std::optional<Box> bounds;
  float min_radius_cells = 1.25F;
  std::vector<std::string> deform_tags;
  std::vector<std::string> rigid_tags;
  float bounds_scale = 1.1F;

  bool dents = true;
  CrushModel crush_model = CrushModel::speed;
  float min_delta_v = 0.5F;
  float depth_per_speed = 0.03F;
  float max_dent_per_hit = 0.2F;
  float max_displacement = 0.6F;
  float base_radius = 0.3F;
  float radius_per_speed = 0.015F;
  float width_ratio = 1.5F;
  float crumple_depth = 3.0F;
  float drag = 0.3F;
  float noise = 0.3F;
  float buckle = 0.5F;
  float crease_depth = 0.045F;
  float max_reported_speed = 40.0F;
  std::vector<StiffnessZone> stiffness_zones;
  std::vector<Sensor> sensors;

  float crush_realism = 1.0F;
  float crush_strength = 125.0F;
  float crush_hardening = 625.0F;
  float crush_spring_back = 0.18F;
  float crush_bounce = 0.07F;
  float crush_spread = 0.14F;
  float floor_strength = 8.0F;

  bool deform_collision = true;
  bool hinged_parts = true;
  bool dented_part_collision = true;

  float dent_abrasion = 0.2F;
  float abrasion_start = 0.03F;
  float min_scrape_speed = 1.5F;
  float scrape_wear = 0.05F;
  float scratch_rate = 0.05F;
  float scrape_radius = 0.3F;
  float max_wear = 0.2F;
  float max_scratch = 0.033F;

  float dirt_multiplier = 1.0F;
  DirtShape dust_shape{0.25F, 0.35F, 0.6F, 1.7F, 0.12F, 0.72F, 0.5F};
  DirtShape mud_shape{0.45F, 1.2F, 0.25F, 0.6F, 0.0F, 0.68F, 0.46F};
  DirtShape snow_shape{0.9F, 0.6F, 1.2F, 0.9F, 0.0F, 0.55F, 0.3F};
  DirtShape wet_shape{0.7F, 0.9F, 1.2F, 0.8F, 0.0F, 0.75F, 0.6F};

  bool operator==(const Profile&) const = default;
};

/// The stiffness at a point of the undented body: 1 outside every zone.
CRUMPLE_API float stiffness_at(const Profile& profile, Vec3 point);

/// Whether a mesh with these tags follows the dents. Letter case does not matter.
CRUMPLE_API bool deforms(const Profile& profile, std::span<const std::string> tags);

}  // namespace crumple
