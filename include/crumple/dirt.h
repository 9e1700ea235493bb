#pragma once
/// Dirt is four channels, each from 0 to 1, on a grid of the lattice's resolution.

#include <array>
#include <string_view>

#include "crumple/geometry.h"

namespace crumple {

enum class DirtChannel { dust, mud, snow, wet };

inline constexpr std::array dirt_channels{DirtChannel::dust, DirtChannel::mud, DirtChannel::snow,
                                          DirtChannel::wet};
inline constexpr std::array<std::string_view, 4> dirt_channel_names{"dust", "mud", "snow", "wet"};

/// An amount, or a rate, of each channel.
struct Dirt {
  float dust = 0.0F;  ///< As an amount, 0 (clean) to 1 (covered).
  float mud = 0.0F;   ///< As an amount, 0 (clean) to 1 (covered).
  float snow = 0.0F;  ///< As an amount, 0 (clean) to 1 (covered).
  float wet = 0.0F;   ///< As an amount, 0 (dry) to 1 (soaked).

  float& operator[](DirtChannel channel) { return this->*member_for(channel); }
  float operator[](DirtChannel channel) const { return this->*member_for(channel); }
  bool operator==(const Dirt&) const = default;

 private:
  static float Dirt::* member_for(DirtChannel channel) {
    constexpr std::array members{&Dirt::dust, &Dirt::mud, &Dirt::snow, &Dirt::wet};
    return members[static_cast<std::size_t>(channel)];
  }
};

/// Where one channel settles. The first five weigh a surface's rate in each region.
struct DirtShape {
  float arches = 0.0F;    ///< Around each wheel.
  float fan = 0.0F;       ///< In a wedge that rises behind each wheel.
  float sills = 0.0F;     ///< Low along the wheel's side.
  float tail = 0.0F;      ///< On the end that trails.
  float all_over = 0.0F;  ///< Everywhere, the roof included.
  float height = 0.5F;    ///< The share of the body's height that fan and sills reach.
  float trail = 0.4F;     ///< The share of the body's length that the fan reaches.
  bool operator==(const DirtShape&) const = default;
};

/// What one wheel has thrown at a body: its surface's rates, multiplied by time and speed.
struct Spray {
  Vec3 contact{0.0F};      ///< The point under the wheel: m, in body space.
  float radius = 0.3F;     ///< Of the wheel, in m.
  bool reversing = false;  ///< The wheel turns backwards, so fan and tail swap ends.
  Dirt deposit{};  ///< The amount of each channel to add, before the channel's shape weighs it.
  /// The amount of each channel to take off at ground level. Less comes off higher up.
  Dirt removal{};
};

/// `Wash{}` leaves the whole body clean and dry.
struct Wash {
  float share = 1.0F;   ///< Of each channel to take off, 0 to 1.
  Vec3 centre{0.0F};    ///< m, on the undented body.
  float radius = 0.0F;  ///< m. Zero washes the whole body.
  float wet = 0.0F;     ///< How wet a wash with a `share` of 1 leaves the body, 0 to 1.
};

}  // namespace crumple
