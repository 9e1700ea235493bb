#pragma once
/// What each effect looks like. docs/effects.md describes the file and its keys.

#include <filesystem>
#include <string>
#include <vector>

#include "crumple/geometry.h"

namespace crumple::app {

/// The particle shaders know these by number.
enum class ParticleShape { sliver, glint, leaf, flake, clod, droplet, streak, flash, puff };

/// Each particle draws its own value from between the two.
struct FloatRange {
  float least = 0.0F;
  float most = 0.0F;
  bool operator==(const FloatRange&) const = default;
};

/// One kind of particle in an effect. Amounts and speeds are those at intensity 1.
struct EffectLayer {
  ParticleShape shape = ParticleShape::puff;
  int count = 0;                    ///< For each impact.
  float scrape_rate = 0.0F;         ///< A second.
  float rolling_rate = 0.0F;        ///< A second, from each wheel.
  std::vector<std::string> tags{};  ///< If any, `count` is only for impacts with or under one.
  float min_intensity = 0.0F;

  Vec3 offset{0.0F};               ///< m from the point to the middle of where particles start.
  Vec3 radius{0.0F};               ///< m: the half axes of that ellipsoid.
  FloatRange speed{1.0F, 2.0F};    ///< m/s.
  FloatRange spread{0.0F, 60.0F};  ///< Degrees from the normal.
  FloatRange lift{};               ///< m/s upwards.
  FloatRange outward{};            ///< m/s from a wheel to its own side of the vehicle.
  FloatRange inherit{0.2F, 0.5F};  ///< The share of a moving emitter's velocity.

  float gravity = 1.0F;  ///< As a share of the Earth's. Smoke's is negative.
  float drag = 0.0F;     ///< The rate a second at which speed decays.
  float bounce = 0.0F;   ///< The share of its speed of fall with which it leaves the ground.
  bool settles = true;   ///< Otherwise it goes where it would have come to rest.
  float flutter = 0.0F;  ///< m/s of swaying from side to side.
  float spin = 0.0F;     ///< Degrees a second, at most.

  FloatRange life{1.0F, 1.0F};   ///< s.
  FloatRange size{0.05F, 0.1F};  ///< m along its longest side; but across a streak or a droplet.
  float growth = 1.0F;           ///< Its last size over its first.
  Vec3 colour{0.5F};             ///< Linear.
  Vec3 other_colour{0.5F};       ///< Each particle's lies between the two.
  float opacity = 1.0F;
  bool operator==(const EffectLayer&) const = default;
};

struct Effect {
  static constexpr std::size_t most_layers = 12;

  std::string name{};
  float min_rolling_intensity = 0.1F;  ///< 3 m/s, with the default `wheels.full_speed`.
  std::vector<EffectLayer> layers{};
  /// Another name by which a surface's row may call its parameter `intensity`.
  std::string intensity_parameter{};
  bool operator==(const Effect&) const = default;
};

struct EffectSet {
  std::vector<Effect> effects{};
  std::size_t budget = 8192;  ///< The most particles alive at once.

  /// By its name in any letter case, or null.
  const Effect* find(std::string_view name) const;
  bool operator==(const EffectSet&) const = default;
};

EffectSet shipped_effects();
/// The shipped effects, with the file's in place of those of the same name. Throws `BadInput`,
/// which lists every problem with its file, line and key.
EffectSet read_effects(const std::filesystem::path& path);

}  // namespace crumple::app
