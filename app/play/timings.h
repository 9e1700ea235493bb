#pragma once

#include <deque>

#include "lab/lab.h"

namespace crumple::app {

/// The mean and the worst of each subsystem's recent times.
class Timings {
 public:
  void add_step(const Lab& lab);
  /// `seconds` is the whole frame's time.
  void add_frame(const Lab& lab, float seconds);
  /// With the world's counters.
  void show(const Lab& lab) const;

 private:
  std::deque<std::pair<WorldTimes, float>> steps_;  ///< With the engine's own time.
  std::deque<std::pair<WorldTimes, float>> frames_;
};

}  // namespace crumple::app
