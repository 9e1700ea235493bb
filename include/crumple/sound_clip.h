#pragma once

#include <vector>

namespace crumple {

/// A sound in one channel. The core never reads one: it passes from a loader to a mixer.
struct SoundClip {
  int rate = 48000;              ///< Hz.
  std::vector<float> samples{};  ///< From -1 to 1.

  float length() const { return static_cast<float>(samples.size()) / static_cast<float>(rate); }
};

}  // namespace crumple
