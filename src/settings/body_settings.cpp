// The rows of a body's own settings. Each copies a row of the world's, and points it at the body's
// value.

#include <algorithm>

#include "crumple/settings.h"

namespace crumple {

std::vector<Setting> settings_of(BodySettings& settings) {
  // Without the shipped tables, which take time to build.
  WorldSettings world{.wheels = {.surfaces = {}}, .feedback = {.impact = {.set = {}}}};
  const std::vector<Setting> rows = settings_of(world);
  const auto own = [&]<typename T>(std::optional<T>& value, T& of_world) {
    Setting row = *std::ranges::find(rows, Setting::Value(&of_world), &Setting::value);
    row.value = &value;
    return row;
  };
  auto& [impact, vehicle, judge, slam, scrape] = world.feedback;
  return {own(settings.impact_feedback, vehicle.impact_feedback),
          own(settings.impact_tag, vehicle.impact_tag),
          own(settings.min_impulse_per_kg, judge.min_impulse_per_kg),
          own(settings.full_impulse_per_kg, judge.full_impulse_per_kg),
          own(settings.overdrive, judge.overdrive),
          own(settings.contact_gap, judge.contact_gap),
          own(settings.contact_spike_ratio, judge.contact_spike_ratio),
          own(settings.min_relay_interval, judge.min_relay_interval),
          own(settings.slam_min_speed, slam.min_speed),
          own(settings.slam_full_speed, slam.full_speed),
          own(settings.slam_closed_tag, slam.closed_tag),
          own(settings.slam_open_tag, slam.open_tag),
          own(settings.ground_mask, world.wheels.ground_mask),
          own(settings.probe_margin, world.wheels.probe_margin)};
}

}  // namespace crumple
