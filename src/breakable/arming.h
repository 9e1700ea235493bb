#pragma once

#include <algorithm>

#include "crumple/scenery.h"

namespace crumple {

/// m within which a vehicle arms a tree, for its speed and the length of the step.
inline float arming_radius(const Species& species, float speed, float seconds) {
  return std::max(species.arm_min_radius, 3.0F * speed * std::clamp(seconds, 0.1F, 0.35F));
}

}  // namespace crumple
