#include "body/crush_law.h"

#include <algorithm>

#include "base/packing.h"
#include "body/definition_data.h"
#include "body/dent_shapes.h"
#include "body/inside.h"

namespace crumple {
namespace {

/// What `crush_realism = 0` makes of depth, bounce and friction.
constexpr float arcade_depth = 0.4F;
constexpr float arcade_bounce = 0.4F;
constexpr float arcade_grip = 0.2F;
/// m. Real cars crush alike whatever their length. Shorter bodies are taken for scale models.
constexpr float shortest_car = 3.0F;
/// Of a body's size along any axis. Its centre of mass must stay within what is left.
constexpr float deepest_share = 0.4F;
/// Of two opposite sides together. An engine throws what is any thinner out of a trap.
constexpr float deepest_pair_share = 0.6F;

/// A `max_displacement` of so many margins can spare the whole margin and the spring back.
constexpr float ample_margins = 10.0F;

/// The share of its width with which a body is taken to resist, at the least: a corner's.
constexpr float narrowest_share = 0.22F;
/// m that a blow may press before it meets that much.
constexpr float free_depth = 0.04F;

/// m that the nodes lie outside the skin. They land on a face too, and so go further than the skin.
float margin_along(const Grid& grid, Vec3 push) {
  return 0.5F * glm::dot(glm::abs(push), grid.bounds.size() - grid.skin_bounds.size());
}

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

CrushLaw::CrushLaw(const BodyDefinition& definition, float damage_scale) {
  const Profile& profile = definition.profile();
  const Vec3 size = Inside::data(definition).grid.skin_bounds.size();
  const float realism = profile.crush_realism;
  // The same energy goes this many times as deep.
  const float softness = std::max(damage_scale, 1e-3F) * glm::mix(arcade_depth, 1.0F, realism) *
                         std::min(std::max({size.x, size.y, size.z}) / shortest_car, 1.0F);
  const float slope = profile.crush_hardening / (softness * softness);
  strength = profile.crush_strength / softness;
  hardening = slope / (1.0F - profile.crush_spring_back);
  spring = slope / profile.crush_spring_back;
  bounce = glm::mix(std::max(arcade_bounce, profile.crush_bounce), profile.crush_bounce, realism);
  grip = glm::mix(arcade_grip, 1.0F, realism);
  width = size.x;
}

CrushRoom crush_room(const BodyDefinition& definition, Vec3 push, Vec3 moved, float opposed) {
  const Grid& grid = Inside::data(definition).grid;
  const Vec3 size = grid.skin_bounds.size();
  const float margin = margin_along(grid, push);
  const float most = definition.profile().max_displacement;
  // A small limit would be used up by what a large one keeps in hand.
  const float spare = most < ample_margins * margin ? most / (ample_margins * margin) : 1.0F;
  float room = most - margin * spare * spare - std::max(glm::dot(moved, push), 0.0F);
  float shared = std::numeric_limits<float>::max();
  for (int axis = 0; axis < 3; ++axis) {
    const float gone = std::max(push[axis] < 0.0F ? -moved[axis] : moved[axis], 0.0F);
    const float along = std::abs(push[axis]);
    if (along <= 0.3F) continue;
    room = std::min(room, (deepest_share * size[axis] - gone) / along);
    shared = std::min(shared, (deepest_pair_share * size[axis] - gone) / along - opposed);
  }
  room = std::max(std::min(room, shared), 0.0F);
  return {room, room * (1.0F - spare * definition.profile().crush_spring_back), shared};
}

float press_depth(const BodyDefinition& definition, Vec3 push, float earlier, float depth) {
  const float most = definition.profile().max_displacement;
  depth = std::clamp(depth, 0.0F, most);
  const float margin = margin_along(Inside::data(definition).grid, push);
  return depth + std::clamp(earlier + depth + margin - most, 0.0F, std::min(depth, margin));
}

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
