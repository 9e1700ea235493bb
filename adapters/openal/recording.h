#pragma once

#include <span>
#include <string>
#include <vector>

namespace crumple::openal {

/// Stereo sound on its way to a WAV file, through a limiter that looks ahead and adds no delay.
class Recording {
 public:
  explicit Recording(int rate) : rate_(rate) {}

  /// Left and right in turn.
  void add(std::span<const float> samples);
  std::string wav() const;

 private:
  /// Appends the first block of `samples`, whose second block it looks at, and gives the new gain.
  float limit(std::span<const float> samples, float gain, std::string& to) const;

  int rate_;
  std::vector<float> waiting_;
  float gain_ = 1.0F;  ///< At the start of `waiting_`.
  std::string pcm_;
};

}  // namespace crumple::openal
