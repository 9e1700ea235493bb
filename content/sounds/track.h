#pragma once
/// The few ways in which things make sound. Times are in s, and frequencies in Hz.

#include <cstdint>
#include <span>

#include "crumple/sound_clip.h"

namespace crumple::content::sounds {

/// The same numbers from every standard library.
class Chance {
 public:
  explicit Chance(std::uint64_t seed) : state_(seed) {}

  float between(float low, float high);
  /// Even in ratio, as pitch is heard.
  float spread(float low, float high);
  /// `value`, give or take `share` of it.
  float around(float value, float share = 0.12F) { return value * between(1 - share, 1 + share); }
  /// Mostly small and now and then near 1, of either sign, as the sizes of fractures are.
  float spiky();

 private:
  std::uint64_t state_;
};

/// One way in which a thing rings.
struct Mode {
  float frequency;
  float decay;  ///< The time in which it falls to 1/e.
  float gain;
};
using Modes = std::vector<Mode>;

struct Material {
  float decay;    ///< Of a mode at 1 kHz.
  float damping;  ///< The decay goes with the frequency to minus this power.
  float tilt;     ///< The gain goes with the frequency to this power.
};

/// A sheet's modes, which are dense and have no pattern.
Modes plate_modes(Chance& chance, const Material& material, float lowest, float highest, int count);
/// A free bar's, in two planes of bending whose frequencies differ by the ratio `split`.
Modes bar_modes(Chance& chance, const Material& material, float lowest, float split, int count);

/// Rises over `attack`, and then decays.
struct Swell {
  float start;
  float attack;
  float decay;

  float at(float time) const;
  float end() const { return start + attack + 7.0F * decay; }
};

/// A sound in the making, or the force that will drive one. On a loop, all that runs off the end
/// comes in at the start, so that there is no seam to hide.
class Track {
 public:
  static constexpr int rate = 48000;

  Track(float length, bool loops);
  /// A silent one of the same length.
  Track blank() const { return {length(), loops_}; }
  float length() const { return static_cast<float>(samples_.size()) / rate; }

  /// A push that lasts `contact`: the longer, the duller all that it drives.
  void tap(float time, float size, float contact = 0.0F);
  /// Tiny fractures, `density` a second at the height of the swell.
  void crackle(Chance& chance, const Swell& swell, float density, float size);
  void noise(Chance& chance, const Swell& swell, float size);
  /// These two last throughout.
  void crackle(Chance& chance, float density);
  void noise(Chance& chance);
  /// Sticking and slipping, at a rate that slides from one to the other.
  void creak(Chance& chance, float start, float end, float first_rate, float last_rate);

  /// A mode that is struck. Its frequency changes by the ratio `glide` in each decay time, up for
  /// a bubble and down for a sheet that relaxes.
  void ring(float time, const Mode& mode, float glide = 1.0F);
  void strike(float time, const Modes& modes, float size);

  /// What a thing with these modes does when this track is the force on it.
  Track through(const Modes& modes) const;
  /// With slopes of 12 dB an octave outside the two.
  Track band(float low, float high) const;
  /// With a loudness that wanders, `pace` times a second, by up to `depth` in powers of e.
  Track wavering(Chance& chance, float pace, float depth) const;

  /// Adds `layer` so that its loudest 50 ms have this RMS level.
  void mix(const Track& layer, float level);
  /// At this level likewise, with its peaks rounded off, and its end faded out unless it loops.
  SoundClip finish(float level) const;

 private:
  void add(std::size_t index, float value);
  float loudest() const;
  /// Runs each sample through a filter with a memory, which on a loop first hears the end.
  template <typename Filter>
  Track filtered(Filter filter) const;

  std::vector<float> samples_;
  bool loops_;
};

}  // namespace crumple::content::sounds
