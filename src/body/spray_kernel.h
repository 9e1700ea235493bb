#pragma once

#include <span>

#include "body/grid.h"

namespace crumple {

/// The amount that stands for 1.
inline constexpr float full_dirt = 65535.0F;

/// One channel of a dirt grid, and what lands on it.
struct SprayJob {
  const Grid& grid;
  const DirtShape& shape;
  float multiplier;
  std::span<const Spray> sprays;
  DirtChannel channel;
  float drying;    ///< Taken off everywhere.
  float rounding;  ///< From 0 up to 1: added to each amount before it is cut to a whole number.
  std::uint16_t* amounts;  ///< Z runs fastest, then Y, then X.
};

/// False if it leaves the channel clean.
bool spray_channel(const SprayJob& job);

}  // namespace crumple
