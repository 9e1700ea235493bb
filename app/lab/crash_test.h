#pragma once

#include <functional>

#include "lab/lab.h"

namespace crumple::app {

enum class Target { wall, pole, car };
enum class Side { front, rear, left, right, roof };

inline constexpr std::array<std::string_view, 3> target_names{"wall", "pole", "car"};
inline constexpr std::array<std::string_view, 5> side_names{"front", "rear", "left", "right",
                                                            "roof"};

/// The way that a side faces, in body space.
inline Vec3 outward_of(Side side) {
  const std::array<Vec3, 5> directions{{{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}}};
  return directions[static_cast<std::size_t>(side)];
}

struct CrashTest {
  float speed = 56.0F / 3.6F;
  Target into = Target::wall;
  Side side = Side::front;
  float angle = 0.0F;             ///< Radians of yaw.
  std::optional<float> offset{};  ///< m along the car's +X, or +Z on a side.
  float step_rate = 60.0F;
};

/// Sets up an empty lab and runs the crash until everything is still. The car, named "car", is
/// towed along +Z, or dropped if its roof leads. `watch` is called after each step.
void run_crash_test(Lab& lab, const authoring::Vehicle& vehicle, const CrashTest& test,
                    const std::function<void()>& watch = {});

}  // namespace crumple::app
