#pragma once

#include "base/packing.h"
#include "body/dent_shapes.h"
#include "crumple/body_definition.h"

namespace crumple {

inline float deepest_dent(const BodyDefinition& definition, const DentAction& dent, float scale) {
  const Profile& profile = definition.profile();
  const float excess = std::max(unpack_speed(dent.speed) + 0.01F - profile.min_delta_v, 0.0F);
  const float depth = std::min(profile.depth_per_speed * excess, profile.max_dent_per_hit);
  return profile.dents ? depth * scale / stiffness_under(profile, dent) + 0.002F : 0.0F;
}

}  // namespace crumple
