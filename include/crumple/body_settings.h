#pragma once

#include <optional>
#include <string>

#include "crumple/ids.h"

namespace crumple {

/// One body's overrides of the world's settings. A member that is unset follows the world. Ranges
/// are those of the world's settings, in docs/settings.md. None of these decides damage, so peers
/// need not agree on them.
struct BodySettings {
  std::optional<bool> impact_feedback{};    ///< Overrides `vehicle.impact_feedback`.
  std::optional<std::string> impact_tag{};  ///< Overrides `vehicle.impact_tag`.

  std::optional<float> min_impulse_per_kg{};   ///< m/s. Overrides `judge.min_impulse_per_kg`.
  std::optional<float> full_impulse_per_kg{};  ///< m/s. Overrides `judge.full_impulse_per_kg`.
  std::optional<float> overdrive{};            ///< 0 to 1. Overrides `judge.overdrive`.
  std::optional<float> contact_gap{};          ///< s. Overrides `judge.contact_gap`.
  std::optional<float> contact_spike_ratio{};  ///< Overrides `judge.contact_spike_ratio`.
  std::optional<float> min_relay_interval{};   ///< s. Overrides `judge.min_relay_interval`.

  std::optional<float> slam_min_speed{};         ///< m/s. Overrides `slam.min_speed`.
  std::optional<float> slam_full_speed{};        ///< m/s. Overrides `slam.full_speed`.
  std::optional<std::string> slam_closed_tag{};  ///< Overrides `slam.closed_tag`.
  std::optional<std::string> slam_open_tag{};    ///< Overrides `slam.open_tag`.

  std::optional<KindMask> ground_mask{};  ///< Overrides `wheels.ground_mask`.
  std::optional<float> probe_margin{};    ///< m. Overrides `wheels.probe_margin`.

  bool operator==(const BodySettings&) const = default;
};

}  // namespace crumple
