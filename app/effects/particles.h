#pragma once

#include <array>
#include <random>
#include <span>

#include "crumple/events.h"
#include "crumple/impacts.h"
#include "effects/particle.h"

namespace crumple::app {

/// A vehicle. An impact has no velocity of its own, so one within its reach takes the vehicle's.
struct MovingVehicle {
  Vec3 centre{0.0F};
  float reach = 3.0F;  ///< m.
  Vec3 velocity{0.0F};
};

/// Turns effect events into particles, and moves them. The same seed and events give the same
/// particles. It allocates only when it is made, and to warn of an unknown name.
class Particles {
 public:
  Particles(EffectSet effects, std::uint32_t seed);
  Particles(Particles&&) = default;
  Particles& operator=(Particles&&) = default;

  /// Call once after each physics step, with that step's events. A loop that is not among them
  /// has stopped.
  void step(const FeedbackEvents& events, std::span<const RollingEvent> rolling, float seconds,
            std::span<const MovingVehicle> vehicles = {});

  /// The oldest first. Valid until the next step.
  std::span<const Particle> alive() const { return alive_; }
  /// How many there have ever been.
  std::size_t born() const { return born_; }

 private:
  /// Which properties scale with an emitter's intensity. The others are as at intensity 1.
  struct IntensityTargets {
    bool rate = true;
    bool speed = true;
    bool size = true;
  };

  /// Where and how particles start, at the end of a step.
  struct Emitter {
    Vec3 point{0.0F};
    Vec3 normal{0, 1, 0};
    float intensity = 0.0F;
    Vec3 velocity{0.0F};
    Vec3 outward{0.0F};  ///< A unit vector, or zero for either side of the velocity.
    IntensityTargets driven{};
  };

  /// What a scrape's or a wheel's loop carries from step to step.
  struct Stream {
    std::uint64_t loop = 0;
    bool is_rolling = false;
    bool goes_on = true;
    Vec3 point{0.0F};
    std::array<float, Effect::most_layers> owed{};  ///< For each layer, a part of a particle.
  };

  /// Warns once of each name that it does not know.
  const Effect* effect_named(std::string_view name);
  /// What a parameter drives. One that the effect lacks counts as `intensity`, with one warning.
  IntensityTargets driven_by(const Effect& effect, std::string_view parameter);
  /// Null if there are too many.
  Stream* stream_for(std::uint64_t loop, bool is_rolling, Vec3 point);

  void burst(const EffectEvent& event, std::span<const MovingVehicle> vehicles);
  void scrape(const ScrapeEvent& event, float seconds);
  /// `later` are the step's events after this one.
  void roll(const RollingEvent& event, std::span<const RollingEvent> later, float seconds);
  void pour(const Effect& effect, const Emitter& emitter, Stream& stream, float seconds);
  /// One particle, which left the emitter `ago` seconds before the end of the step.
  void spawn(const EffectLayer& layer, const Emitter& emitter, float ago);
  void keep_to_budget();

  /// From 0 up to 1, and the same with any standard library.
  float chance() { return static_cast<float>(random_() >> 8U) * 0x1p-24F; }
  float chance(FloatRange range) { return glm::mix(range.least, range.most, chance()); }
  /// Evenly over the directions whose degrees from `axis` lie in `spread`.
  Vec3 direction_about(Vec3 axis, FloatRange spread);

  EffectSet set_;  ///< Particles point into it.
  std::mt19937 random_;
  std::vector<Particle> alive_;
  std::vector<Stream> streams_;
  std::vector<std::string> unknown_;
  std::vector<std::pair<const Effect*, std::string>> unknown_parameters_;
  std::size_t born_ = 0;
};

}  // namespace crumple::app
