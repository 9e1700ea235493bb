#pragma once

#include "lab/sides.h"
#include "scenario/scenario.h"

namespace crumple::app {

enum class Target { wall, pole, car };
inline constexpr std::array<std::string_view, 3> target_names{"wall", "pole", "car"};

struct CrashTest {
  float speed = 56.0F / 3.6F;
  Target into = Target::wall;
  Side side = Side::front;
  float angle = 0.0F;             ///< Radians of yaw.
  std::optional<float> offset{};  ///< m along the car's +X, or +Z on a side.
  float step_rate = 60.0F;
  float pole_diameter = 0.254F;
};

/// The car, named "car", is towed along +Z, or dropped if its roof leads, and the run lasts until
/// everything is still. `engine` measures where the car first touches.
Scenario crash_scenario(const std::shared_ptr<authoring::Vehicle>& vehicle, const CrashTest& test,
                        const WorldSettings& settings, const std::string& engine);

}  // namespace crumple::app
