#include "body/depth_bound.h"

#include <algorithm>

#include "base/packing.h"
#include "body/crush_law.h"
#include "body/dent_shapes.h"

namespace crumple {
namespace {

/// The share of its width with which a body is taken to resist, at the least: a corner's.
constexpr float narrowest_share = 0.22F;
/// m that a blow may press before it meets that much.
constexpr float free_depth = 0.04F;

/// Where the energy of `speed` is spent, in the weakest zone. A crush may run through several.
float deepest_fold(const BodyDefinition& definition, float speed, float damage_scale) {
  const Profile& profile = definition.profile();
  float weakest = 1.0F;
  for (const StiffnessZone& zone : profile.stiffness_zones)
    weakest = std::min(weakest, zone.stiffness);
  weakest *= std::min(profile.floor_strength, 1.0F);

  const CrushLaw law(definition, damage_scale);
  const float spring = narrowest_share * std::min(weakest * law.spring, CrushLaw::stiffest_spring);
  const float hardening = narrowest_share * weakest * law.hardening;
  const float strength = narrowest_share * weakest * law.strength;
  const float elastic = speed / std::sqrt(spring);
  if (elastic * spring <= strength) return free_depth + elastic;
  const float slope = 1.0F / (1.0F / spring + 1.0F / hardening);
  const float force =
      std::sqrt(strength * strength * (1.0F - slope / spring) + slope * speed * speed);
  return free_depth + strength / spring + (force - strength) / slope;
}

}  // namespace

float deepest_dent(const BodyDefinition& definition, const DentAction& dent, float damage_scale) {
  const Profile& profile = definition.profile();
  if (!profile.dents || !(damage_scale > 0.0F)) return 0.0F;
  // Speed and depth have each been rounded.
  const float speed = unpack_speed(dent.speed) + metres_per_second_per_speed_unit;
  const float painted = depth_for(profile, dent, speed, damage_scale);
  if (profile.crush_model == CrushModel::speed || !dent.is_press)
    return painted + metres_per_length_unit;
  const float folded = press_depth(definition, unpack_direction(dent.direction), 0.0F,
                                   deepest_fold(definition, speed, damage_scale));
  return std::max(painted, folded) + metres_per_length_unit;
}

}  // namespace crumple
