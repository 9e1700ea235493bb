#include "sounds/track.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace crumple::content::sounds {
namespace {

constexpr float sound_pi = std::numbers::pi_v<float>;
constexpr float sample_time = 1.0F / Track::rate;
/// Keeps a filter that has rung out from reaching denormal numbers, which are slow.
constexpr float filter_floor = 1e-15F;

std::size_t index_at(float time) {
  return static_cast<std::size_t>(std::lround(std::max(time, 0.0F) * Track::rate));
}

float time_at(std::size_t index) { return static_cast<float>(index) * sample_time; }

/// A state-variable filter with a flat pass band.
class TwoPoles {
 public:
  explicit TwoPoles(float corner)
      : g_(std::tan(sound_pi * corner * sample_time)),
        scale_(1.0F / (1.0F + g_ * (g_ + damping))) {}

  /// The parts below and above the corner.
  std::pair<float, float> step(float input) {
    const float high = (input + filter_floor - (g_ + damping) * band_ - low_) * scale_;
    const float band = g_ * high + band_;
    const float low = g_ * band + low_;
    band_ = g_ * high + band + filter_floor;
    low_ = g_ * band + low;
    return {low, high};
  }

 private:
  static constexpr float damping = std::numbers::sqrt2_v<float>;
  float g_;
  float scale_;
  float band_ = 0.0F;
  float low_ = 0.0F;
};

/// Modes side by side, as turning and shrinking vectors, so that the compiler can vectorise them.
struct ModeLanes {
  static constexpr std::size_t count = 8;
  using Lanes = std::array<float, count>;
  Lanes cosine{}, sine{}, gain{}, x{}, y{};

  void step(float force, Lanes& sum) {
    for (std::size_t i = 0; i < count; ++i) {
      const float turned = x[i] * cosine[i] - y[i] * sine[i] + force * gain[i] + filter_floor;
      y[i] = x[i] * sine[i] + y[i] * cosine[i];
      x[i] = turned;
    }
    for (std::size_t i = 0; i < count; ++i) sum[i] += y[i];
  }
};

}  // namespace

Track::Track(float length, bool loops) : samples_(index_at(length)), loops_(loops) {}

void Track::add(std::size_t index, float value) {
  if (index < samples_.size()) {
    samples_[index] += value;
  } else if (loops_) {
    samples_[index % samples_.size()] += value;
  }
}

void Track::tap(float time, float size, float contact) {
  const std::size_t first = index_at(time);
  const std::size_t count = std::max<std::size_t>(index_at(contact), 1);
  const float share = 1.0F / static_cast<float>(count);
  for (std::size_t i = 0; i < count; ++i)
    add(first + i, size * share * std::sin(sound_pi * (static_cast<float>(i) + 0.5F) * share));
}

void Track::crackle(Chance& chance, const Swell& swell, float density, float size) {
  const float span = swell.end() - swell.start;
  for (int left = static_cast<int>(density * span); left > 0; --left) {
    const float time = swell.start + chance.between(0, span);
    // The cracks grow both rarer and smaller.
    const float share = std::sqrt(swell.at(time));
    if (chance.between(0, 1) < share) add(index_at(time), size * share * chance.spiky());
  }
}

void Track::noise(Chance& chance, const Swell& swell, float size) {
  const std::size_t end = index_at(loops_ ? swell.end() : std::min(swell.end(), length()));
  for (std::size_t i = index_at(swell.start); i < end; ++i)
    add(i, size * swell.at(time_at(i)) * chance.between(-1, 1));
}

void Track::crackle(Chance& chance, float density) {
  for (int left = static_cast<int>(density * length()); left > 0; --left) {
    const float time = chance.between(0, length());
    add(index_at(time), chance.spiky());
  }
}

void Track::noise(Chance& chance) {
  for (float& sample : samples_) sample += chance.between(-1, 1);
}

void Track::creak(Chance& chance, float start, float end, float first_rate, float last_rate) {
  float time = start;
  float drift = 1.0F;
  while (time < end) {
    const float share = (time - start) / (end - start);
    tap(time, std::sqrt(std::abs(std::sin(sound_pi * share))) * chance.between(0.5F, 1));
    drift = std::lerp(drift, chance.around(1.0F, 0.5F), 0.08F);
    time += chance.around(drift, 0.04F) / std::lerp(first_rate, last_rate, share);
  }
}

void Track::ring(float time, const Mode& mode, float glide) {
  const float shrink = std::exp(-sample_time / mode.decay);
  const float angle = 2.0F * sound_pi * mode.frequency * sample_time;
  const std::size_t first = index_at(time);
  const std::size_t end = index_at(time + 8.0F * mode.decay);
  float x = mode.gain;
  float y = 0.0F;
  // The glide moves on once in a stride, and levels off as the ring dies.
  constexpr std::size_t stride = 32;
  for (std::size_t i = first; i < end && (loops_ || i < samples_.size()); i += stride) {
    const float age = time_at(i - first) / mode.decay;
    const float turn = angle * (1.0F + (glide - 1.0F) * 2.0F * age / (1.0F + age));
    const float cosine = shrink * std::cos(turn);
    const float sine = shrink * std::sin(turn);
    for (std::size_t k = 0; k < stride; ++k) {
      add(i + k, y);
      const float turned = x * cosine - y * sine;
      y = x * sine + y * cosine;
      x = turned;
    }
  }
}

void Track::strike(float time, const Modes& modes, float size) {
  for (const Mode& mode : modes) ring(time, {mode.frequency, mode.decay, mode.gain * size});
}

template <typename Filter>
Track Track::filtered(Filter filter) const {
  Track result = *this;
  if (loops_) {
    const std::size_t memory = std::min(index_at(0.5F), samples_.size());
    for (const float sample : std::span(samples_).last(memory)) filter(sample);
  }
  for (float& sample : result.samples_) sample = filter(sample);
  return result;
}

Track Track::through(const Modes& modes) const {
  std::vector<ModeLanes> bank((modes.size() + ModeLanes::count - 1) / ModeLanes::count);
  for (std::size_t i = 0; i < modes.size(); ++i) {
    ModeLanes& lanes = bank[i / ModeLanes::count];
    const float shrink = std::exp(-sample_time / modes[i].decay);
    const float angle = 2.0F * sound_pi * modes[i].frequency * sample_time;
    lanes.cosine[i % ModeLanes::count] = shrink * std::cos(angle);
    lanes.sine[i % ModeLanes::count] = shrink * std::sin(angle);
    lanes.gain[i % ModeLanes::count] = modes[i].gain;
  }
  return filtered([&](float force) {
    ModeLanes::Lanes sum{};
    for (ModeLanes& lanes : bank) lanes.step(force, sum);
    return ((sum[0] + sum[4]) + (sum[1] + sum[5])) + ((sum[2] + sum[6]) + (sum[3] + sum[7]));
  });
}

Track Track::band(float low, float high) const {
  return filtered([above = TwoPoles(low), below = TwoPoles(high)](float sample) mutable {
    return below.step(above.step(sample).second).first;
  });
}

Track Track::wavering(Chance& chance, float pace, float depth) const {
  std::vector<float> gains(std::max<std::size_t>(static_cast<std::size_t>(pace * length()), 2));
  for (float& gain : gains) gain = std::exp(chance.between(-depth, depth));
  Track result = *this;
  const float scale = static_cast<float>(gains.size()) / static_cast<float>(samples_.size());
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    const float place = static_cast<float>(i) * scale;
    const std::size_t knot = std::min(static_cast<std::size_t>(place), gains.size() - 1);
    const float next = gains[knot + 1 < gains.size() ? knot + 1 : 0];
    const float share = place - static_cast<float>(knot);
    result.samples_[i] *= gains[knot] + (next - gains[knot]) * share * share * (3 - 2 * share);
  }
  return result;
}

float Track::loudest() const {
  const std::size_t window = index_at(0.05F);
  const auto power = [&](std::size_t i) { return static_cast<double>(samples_[i]) * samples_[i]; };
  double sum = 0.0;
  double most = 1e-20;
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    sum += power(i) - (i >= window ? power(i - window) : 0.0);
    most = std::max(most, sum);
  }
  return static_cast<float>(std::sqrt(most / static_cast<double>(window)));
}

void Track::mix(const Track& layer, float level) {
  const float gain = level / layer.loudest();
  for (std::size_t i = 0; i < samples_.size(); ++i) samples_[i] += gain * layer.samples_[i];
}

SoundClip Track::finish(float level) const {
  constexpr float ceiling = 0.95F;
  Track whole = band(22.0F, 19000.0F);
  const float gain = level / whole.loudest();
  const float fading = 0.25F * length();
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    const float sample = gain * whole.samples_[i];
    const float left = loops_ ? 1.0F : std::min(time_at(samples_.size() - 1 - i) / fading, 1.0F);
    whole.samples_[i] =
        left * left * sample / std::sqrt(1.0F + sample * sample / (ceiling * ceiling));
  }
  return {rate, std::move(whole.samples_)};
}

}  // namespace crumple::content::sounds
