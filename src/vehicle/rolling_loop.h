#pragma once

#include "crumple/events.h"
#include "crumple/memory.h"
#include "crumple/world_settings.h"
#include "vehicle/surface_index.h"

namespace crumple {

/// What all of a world's wheels share in one step.
struct WheelContext {
  const WorldSettings& settings;
  const SurfaceIndex& surfaces;
  double time;
  float seconds;
  std::uint64_t& loops_started;
  std::pmr::vector<WheelSurfaceEvent>& surface_events;
  std::pmr::vector<RollingEvent>& rolling_events;
};

/// One rolling sound or effect, which follows the surface once that has lasted the hold time.
class RollingLoop {
 public:
  /// `pace` is the speed with the slip added, in m/s. `event` has its kind, body, wheel and point.
  void step(const Surface& surface, float pace, RollingEvent event, const WheelContext& context);
  /// Stops what is playing, and forgets the surface.
  void stop(RollingEvent event, const WheelContext& context);

 private:
  void silence(RollingEvent event, const WheelContext& context);

  const Surface* held_ = nullptr;
  const Surface* latest_ = nullptr;
  float lasted_ = 0.0F;        ///< s that `latest_` has.
  std::uint64_t playing_ = 0;  ///< The loop's number.
};

}  // namespace crumple
