#pragma once

#include <tuple>
#include <vector>

#include "crumple/events.h"
#include "crumple/memory.h"

namespace crumple {

/// The events of one step, in the order of `Events`.
struct EventQueue {
  Events as_events(const FeedbackEvents& feedback) const {
    return {dents, sensors, wheel_surfaces, rolling,          commands, parts,
            glass, scenery, debris,         scenery_commands, feedback, crush_samples};
  }
  auto lists() {
    return std::tie(dents, sensors, wheel_surfaces, rolling, commands, parts, glass, scenery,
                    debris, scenery_commands, crush_samples);
  }
  /// Gives these events to `published`, and takes its memory for the next step's.
  void publish_to(EventQueue& published) {
    auto theirs = published.lists();
    lists().swap(theirs);
    std::apply([](auto&... list) { (list.clear(), ...); }, lists());
  }
  /// In one step each wheel may change surface, and each loop may stop as another starts.
  void reserve_for_wheels(std::size_t count) {
    if (wheel_surfaces.capacity() < count) wheel_surfaces.reserve(2 * count);
    if (rolling.capacity() < 4 * count) rolling.reserve(6 * count);
  }

  Memory memory;
  std::pmr::vector<DentEvent> dents{memory};
  std::pmr::vector<SensorEvent> sensors{memory};
  std::pmr::vector<WheelSurfaceEvent> wheel_surfaces{memory};
  std::pmr::vector<RollingEvent> rolling{memory};
  std::pmr::vector<Command> commands{memory};
  std::pmr::vector<PartEvent> parts{memory};
  std::pmr::vector<GlassEvent> glass{memory};
  std::pmr::vector<SceneryEvent> scenery{memory};
  std::pmr::vector<DebrisEvent> debris{memory};
  std::pmr::vector<SceneryCommand> scenery_commands{memory};
  std::pmr::vector<CrushSample> crush_samples{memory};
};

}  // namespace crumple
