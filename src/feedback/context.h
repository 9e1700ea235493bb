#pragma once

#include <algorithm>
#include <set>
#include <string>

#include "base/hash.h"
#include "crumple/feedback.h"

namespace crumple {

/// s. Sums of steps are not exact, and six steps of 1/60 s must count as 0.1 s.
inline constexpr double clock_slack = 1e-5;
/// Entries that each list has room for from the start, so that a first hit allocates nothing.
inline constexpr std::size_t initial_capacity = 32;
/// The most that an impact's gain can be.
inline constexpr float most_gain = 2.5F;

/// 0 at `least` and 1 at `full`, or a step where `full` is no greater.
inline float intensity_between(float value, float least, float full) {
  if (value >= std::max(least, full)) return 1.0F;
  return value > least ? (value - least) / (full - least) : 0.0F;
}

/// What a row plays on one surface.
struct RowChoice {
  RowChoice(const ImpactRow& row, MaterialId surface);

  std::span<const ImpactSound> sounds;
  std::string_view effect;
};

/// What the judge, the player and the scrape loops share.
class FeedbackContext {
 public:
  explicit FeedbackContext(FeedbackOptions given);

  /// Takes valid settings, and logs the failures that their set brings.
  void adopt(const FeedbackSettings& next);
  const FeedbackSettings& settings() const { return options.settings; }
  void log(std::string_view line) const;

  /// An empty list with room for `initial_capacity` entries.
  template <typename Entry>
  std::pmr::vector<Entry> make_list() const {
    std::pmr::vector<Entry> list(options.memory);
    list.reserve(initial_capacity);
    return list;
  }
  /// Returns a copy that outlasts the caller's string and any impact set. Equal texts share a copy.
  std::string_view keep(std::string_view text);
  /// Whether `point` is within `distance` m of the view point. True if there is no view point.
  bool is_within(float distance, WorldPoint point) const;
  /// From 0 up to, but not including, `count`.
  std::size_t random_below(std::size_t count);
  float random_between(std::array<float, 2> range);

  FeedbackOptions options;
  std::optional<WorldPoint> view_point;

 private:
  /// Logs the impact set's failures that are not in `logged`, and keeps its names.
  void take_in_set(const std::vector<std::string>& logged);
  std::uint32_t random_bits();

  std::pmr::set<std::pmr::string, std::less<>> texts_{options.memory};
  std::uint32_t random_state_ = scramble(options.seed);
};

}  // namespace crumple
