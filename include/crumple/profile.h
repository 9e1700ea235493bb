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
  Box box;                 ///< m, on the undented body.
  float stiffness = 1.0F;  ///< Under 1 is softer than the rest of the body, and over 1 stiffer.
  bool mirrored = false;   ///< The zone also covers its mirror image across X = 0.
  bool operator==(const StiffnessZone&) const = default;
};

/// A body-space box that reads 0 when untouched and 1 once any of it has moved `full_depth`.
struct Sensor {
  std::string name;                     ///< Not empty, and unique among the profile's sensors.
  Box box;                              ///< m, on the undented body.
  float full_depth = 0.3F;              ///< m of movement at which the sensor reads 1.
  std::vector<float> thresholds{0.5F};  ///< Readings, over 0 and up to 1, that fire an event.
  bool operator==(const Sensor&) const = default;
};

/// How a body dents, wears and gets dirty. `Profile{}` suits a car. The ranges are in the
/// `profile.*` rows of docs/settings.md, and `settings_of` gives them at run time.
struct Profile {
  /// Lattice nodes along the length, width and height (Z, X and Y): each a multiple of 4, up to 64.
  std::array<int, 3> resolution{16, 8, 8};
  float margin = 0.1F;  ///< m by which the lattice exceeds the collision's box on every side.
  /// A box for the lattice to fill exactly, in place of the collision's: m, in body space.
  std::optional<Box> bounds;
  /// The smallest radius of a dent or scrape, in cells, so that none falls between nodes.
  float min_radius_cells = 1.25F;
  /// Only meshes with one of these tags dent. Empty allows all.
  std::vector<std::string> deform_tags;
  /// Meshes with one of these tags never dent, whatever `deform_tags` says.
  std::vector<std::string> rigid_tags;
  float bounds_scale = 1.1F;  ///< The factor by which a dented mesh's culling box grows.

  bool dents = true;  ///< False: nothing dents or scratches the body. It still gets dirty.
  CrushModel crush_model = CrushModel::speed;  ///< How a crash becomes a depth.
  float min_delta_v = 0.5F;       ///< m/s: the loss of speed under which nothing dents.
  float depth_per_speed = 0.03F;  ///< m of depth for each m/s over `min_delta_v`.
  /// m: the deepest dent from one hit at stiffness 1. It does not limit a crash that is absorbed
  /// under `CrushModel::force`.
  float max_dent_per_hit = 0.2F;
  float max_displacement = 0.6F;    ///< m. No node ever moves further.
  float base_radius = 0.3F;         ///< m: a dent's radius at a Δv of 0.
  float radius_per_speed = 0.015F;  ///< m of radius added for each m/s of Δv.
  float width_ratio = 1.5F;         ///< A dent's width across the hit, as a multiple of its radius.
  /// How far into the body a point hit fades, as a multiple of its depth.
  float crumple_depth = 3.0F;
  float drag = 0.3F;  ///< A sliding point hit's sideways drag, as a multiple of its depth.
  /// The largest share of depth that a point hit randomly takes from a node, 0 to 1.
  float noise = 0.3F;
  float buckle = 0.5F;          ///< A press's outward bulge, as a multiple of its depth.
  float crease_depth = 0.045F;  ///< m: the height of the creases in fully squeezed metal.
  /// m/s. A client clamps the hits and slides that it reports to this, and the authority refuses
  /// faster ones.
  float max_reported_speed = 40.0F;
  std::vector<StiffnessZone> stiffness_zones;  ///< Softer and stiffer regions of the body.
  std::vector<Sensor> sensors;                 ///< Regions that report how far they are dented.

  /// 0 to 1. Under `CrushModel::force`, 1 follows crash tests. At 0 the body dents less, bounces
  /// and glances off.
  float crush_realism = 1.0F;
  /// N for each kg of the body at which its whole width starts to fold.
  float crush_strength = 125.0F;
  float crush_hardening = 625.0F;   ///< N/kg that each m of crush adds to `crush_strength`.
  float crush_spring_back = 0.18F;  ///< The share of a deep crush that springs back.
  float crush_bounce = 0.07F;  ///< The share of its force that the metal keeps as it springs back.
  /// How far beside a pole or an edge the metal resists, as a share of the body's width.
  float crush_spread = 0.14F;
  /// Under `CrushModel::force`, how many times as strong the body is from below.
  float floor_strength = 8.0F;

  bool deform_collision = true;  ///< The collision follows the dents.
  /// False: parts stay in place and dent like any panel. Fixed when the body is made.
  bool hinged_parts = true;
  /// A loose part collides as one dented hull. False: as its own undented shapes. Fixed when the
  /// body is made.
  bool dented_part_collision = true;

  /// Paint wear for each m that a node has moved beyond `abrasion_start`.
  float dent_abrasion = 0.2F;
  float abrasion_start = 0.03F;   ///< m that a node may move with no wear.
  float min_scrape_speed = 1.5F;  ///< m/s of sliding under which the paint is untouched.
  float scrape_wear = 0.05F;      ///< Paint wear for each m slid.
  float scratch_rate = 0.05F;     ///< Scratch cover for each m slid over a node. 0 draws no lines.
  float scrape_radius = 0.3F;     ///< m around a sliding contact within which the paint is marked.
  /// The largest share of paint that any point loses to primer and bare metal, 0 to 1.
  float max_wear = 0.2F;
  /// The most scratch cover at any point, 0 to 1. The drawn lines saturate near 0.36.
  float max_scratch = 0.033F;

  /// Multiplies every deposit of dirt. At 0 the body is always clean, and has no dirt grid.
  float dirt_multiplier = 1.0F;
  /// Where dust settles: by default it climbs the tail.
  DirtShape dust_shape{0.25F, 0.35F, 0.6F, 1.7F, 0.12F, 0.72F, 0.5F};
  /// Where mud settles: by default it fans out low behind the wheels.
  DirtShape mud_shape{0.45F, 1.2F, 0.25F, 0.6F, 0.0F, 0.68F, 0.46F};
  /// Where snow settles: by default it packs in arches and sills.
  DirtShape snow_shape{0.9F, 0.6F, 1.2F, 0.9F, 0.0F, 0.55F, 0.3F};
  /// Where spray settles: by default it wets the lower half.
  DirtShape wet_shape{0.7F, 0.9F, 1.2F, 0.8F, 0.0F, 0.75F, 0.6F};

  bool operator==(const Profile&) const = default;
};

/// The stiffness at a point of the undented body: 1 outside every zone.
CRUMPLE_API float stiffness_at(const Profile& profile, Vec3 point);

/// Whether a mesh with these tags follows the dents. Letter case does not matter.
CRUMPLE_API bool deforms(const Profile& profile, std::span<const std::string> tags);

}  // namespace crumple
