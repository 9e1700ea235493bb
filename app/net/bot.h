#pragma once

#include <random>

#include "scenario/stage.h"

namespace crumple::app {

/// Drives a car at the others, one after another.
class Bot {
 public:
  /// With a `group`, the lab's cars are in groups of that many, and it keeps to its own. It chooses
  /// its prey as it would if the lab had `first` more cars before its own.
  explicit Bot(std::size_t car, std::size_t group = 0, std::size_t first = 0)
      : car_(car), group_(group), random_(static_cast<std::uint32_t>(first + car) + 1) {}

  Controls drive(const Lab& lab, float seconds);

 private:
  std::size_t car_;
  std::size_t group_;
  std::minstd_rand random_;
  std::size_t prey_ = 0;
  float chase_left_ = 0.0F;  ///< s.
  float stuck_ = 0.0F;       ///< s that it has stood still; under 0 while it backs away.
};

}  // namespace crumple::app
