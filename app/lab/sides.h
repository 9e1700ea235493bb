#pragma once

#include <array>
#include <string_view>

#include "crumple/geometry.h"

namespace crumple::app {

enum class Side { front, rear, left, right, roof };

inline constexpr std::array<std::string_view, 5> side_names{"front", "rear", "left", "right",
                                                            "roof"};

/// The way that a side faces, in body space.
inline Vec3 outward_of(Side side) {
  const std::array<Vec3, 5> directions{{{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}}};
  return directions[static_cast<std::size_t>(side)];
}

}  // namespace crumple::app
