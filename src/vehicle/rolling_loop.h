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
  /// Where it plays: at a wheel for an effect, and at the body for a sound.
  struct Source {
    LoopKind kind;
    const Party& body;
    int wheel;
    const WorldPoint& point;
  };

  /// `pace` is the speed with the slip added, in m/s.
  void step(const Surface& surface, float pace, const Source& source, const WheelContext& context);
  /// Stops what is playing, and forgets the surface.
  void stop(const Source& source, const WheelContext& context);

 private:
  RollingEvent& add_event(LoopPhase phase, const Source& source, const WheelContext& context) const;
  void silence(const Source& source, const WheelContext& context);

  const Surface* held_ = nullptr;
  const Surface* latest_ = nullptr;
  float lasted_ = 0.0F;        ///< s that `latest_` has.
  std::uint64_t playing_ = 0;  ///< The loop's number.
};

}  // namespace crumple
