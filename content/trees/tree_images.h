#pragma once
/// The textures of trees. Bark repeats, with its grain down the image.

#include "crumple/authoring/model.h"

namespace crumple::content {

authoring::Image birch_bark_image();
authoring::Image oak_bark_image();
/// Split wood, with its fibres down the image.
authoring::Image torn_wood_image();

/// A leafy branch. Lengths are shares of the image's side.
struct Sprig {
  Vec3 dark;
  Vec3 light;
  float leaf_length;
  float leaf_width;  ///< As a share of its length.
  float lobes;       ///< 0 for a pointed leaf with a plain edge, and 1 for an oak's.
  int shoots;
  int leaves_per_shoot;
  float spread;  ///< Radians between the stem and its lowest shoots.
  float twig_width = 0.003F;
};

/// Clear around the leaves. The stem starts at the middle of the edge where v = 0.
authoring::Image sprig_image(const Sprig& sprig, int side);

}  // namespace crumple::content
