#pragma once

#include "effects/effect_set.h"

namespace crumple::app {

/// In world space.
struct Particle {
  const EffectLayer* layer = nullptr;
  Vec3 position{0.0F};
  Vec3 velocity{0.0F};
  float age = 0.0F;       ///< s.
  float life = 1.0F;      ///< s.
  float size = 0.0F;      ///< m at birth.
  float strength = 1.0F;  ///< It scales the layer's opacity.
  float seed = 0.0F;      ///< 0 to 1. Its colour, outline, spin and sway follow from this.
  float rested = 0.0F;    ///< s for which it has lain on the ground.

  /// Flies, bounces on the plane y = 0, and settles there.
  void advance(float seconds);
  bool is_gone() const { return age >= life; }

  float size_now() const;
  float opacity_now() const;
  /// Radians through which it has tumbled.
  float angle_now() const;
};

}  // namespace crumple::app
