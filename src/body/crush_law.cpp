#include "body/crush_law.h"

#include <algorithm>

#include "body/definition_data.h"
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

/// m that the nodes lie outside the skin. They land on a face too, and so go further than the skin.
float margin_along(const Grid& grid, Vec3 push) {
  return 0.5F * glm::dot(glm::abs(push), grid.bounds.size() - grid.skin_bounds.size());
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

}  // namespace crumple
