#pragma once

#include <limits>

#include "crumple/feedback.h"

namespace crumple {

inline constexpr double long_ago = -std::numeric_limits<double>::infinity();

/// The fastest slide of a body in the latest step in which it slid.
struct Sliding {
  double until = long_ago;  ///< The end of that step, on the judge's clock.
  float lasted = 0.0F;      ///< s of sliding since the last gap.
  RigidBodyId other{};
  WorldPoint point{0.0};
  Vec3 normal{0.0F};
  Vec3 velocity{0.0F};
  MaterialId surface{};
};

/// What is known of one observed body.
struct Observed {
  /// These are its `Observation`'s, but with a kept tag and always a source.
  RigidBodyId id;
  std::pmr::string name;
  RigidBodyId vehicle{};
  std::string_view tag{};
  ImpactSource source{};
  float mass = 0.0F;
  bool relays = false;
  bool scrapes = false;
  bool is_vehicle = false;

  bool owns_watch = false;
  bool is_remote = false;
  double relayed_at = long_ago;
  float relayed_impulse = 0.0F;
  /// How its velocity changed in the step in hand, less what its hits so far account for.
  Vec3 velocity_change{0.0F};
  std::optional<RigidBodyState> state{};  ///< After the step that began at `state_at`.
  double state_at = long_ago;
  Sliding sliding{};
};

}  // namespace crumple
