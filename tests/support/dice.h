#pragma once

#include <random>

#include "crumple/geometry.h"

namespace crumple::testing {

/// The same numbers from every standard library, and exact in binary.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  int below(int count) {
    return static_cast<int>((engine_() >> 8U) % static_cast<unsigned>(count));
  }
  float between(float low, float high) {
    return low + (high - low) * (static_cast<float>(below(1025)) / 1024);
  }
  Vec3 in(const Box& box) {
    return {between(box.min.x, box.max.x), between(box.min.y, box.max.y),
            between(box.min.z, box.max.z)};
  }

 private:
  std::mt19937 engine_;
};

}  // namespace crumple::testing
