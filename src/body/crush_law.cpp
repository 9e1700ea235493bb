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

float crush_room(const BodyDefinition& definition, Vec3 push, Vec3 moved) {
  const Grid& grid = Inside::data(definition).grid;
  const Vec3 size = grid.skin_bounds.size();
  // The nodes of the margin land on the face too, and so go further than the skin.
  const float margin = 0.5F * glm::dot(glm::abs(push), grid.bounds.size() - size);
  const float most = definition.profile().max_displacement;
  float room = std::max(most - margin, 0.5F * most) - std::max(glm::dot(moved, push), 0.0F);
  for (int axis = 0; axis < 3; ++axis) {
    const float gone = std::max(push[axis] < 0.0F ? -moved[axis] : moved[axis], 0.0F);
    if (std::abs(push[axis]) > 0.3F)
      room = std::min(room, (deepest_share * size[axis] - gone) / std::abs(push[axis]));
  }
  return std::max(room, 0.0F);
}

}  // namespace crumple
