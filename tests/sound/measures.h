#pragma once
/// Ways to measure a sound.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "crumple/sound_clip.h"

namespace crumple::testing {

inline std::span<const float> part_of(const SoundClip& clip, double from, double until) {
  const auto index = [&](double time) {
    return std::min(static_cast<std::size_t>(time * clip.rate), clip.samples.size());
  };
  return std::span(clip.samples).subspan(index(from), index(until) - index(from));
}

inline double rms_of(std::span<const float> samples) {
  double sum = 0;
  for (const double sample : samples) sum += sample * sample;
  return std::sqrt(sum / static_cast<double>(samples.size()));
}

inline float peak_of(std::span<const float> samples) {
  float peak = 0;
  for (const float sample : samples) peak = std::max(peak, std::abs(sample));
  return peak;
}

/// Hz: the root of the mean square frequency, weighted by power. That of a tone is its own.
inline double brightness_of(const SoundClip& clip) {
  std::vector<float> slope(clip.samples.size() - 1);
  for (std::size_t i = 0; i < slope.size(); ++i) slope[i] = clip.samples[i + 1] - clip.samples[i];
  return std::asin(0.5 * rms_of(slope) / rms_of(clip.samples)) * clip.rate / std::numbers::pi;
}

/// s at which the 10 ms begin that are the most louder than the 10 ms before them.
inline double loudest_onset_of(const SoundClip& clip) {
  double onset = 0;
  double steepest = 0;
  double before = 0;
  for (int i = 0; i + 1 < static_cast<int>(clip.length() * 100); ++i) {
    const double level = rms_of(part_of(clip, 0.01 * i, 0.01 * (i + 1)));
    if (level - before > steepest) {
      steepest = level - before;
      onset = 0.01 * i;
    }
    before = level;
  }
  return onset;
}

inline SoundClip tone_of(double frequency, double seconds, int rate = 48000) {
  SoundClip clip{rate, std::vector<float>(static_cast<std::size_t>(seconds * rate))};
  const double step = 2 * std::numbers::pi * frequency / rate;
  for (std::size_t i = 0; i < clip.samples.size(); ++i)
    clip.samples[i] = static_cast<float>(0.5 * std::sin(step * static_cast<double>(i)));
  return clip;
}

}  // namespace crumple::testing
