#include "feedback/context.h"

#include <utility>

namespace crumple {

RowChoice::RowChoice(const ImpactRow& row, MaterialId surface)
    : sounds(row.sounds), effect(row.effect) {
  if (!surface) return;
  for (const SurfaceOverride& each : row.overrides) {
    if (std::ranges::count(each.surfaces, surface, material_named) == 0) continue;
    if (each.sounds) sounds = *each.sounds;
    if (each.effect) effect = *each.effect;
    return;
  }
}

FeedbackContext::FeedbackContext(FeedbackOptions given) : options(std::move(given)) {
  take_in_set({});
}

void FeedbackContext::adopt(const FeedbackSettings& next) {
  const std::vector<std::string> logged = settings().impact.set.failures;
  options.settings = next;
  take_in_set(logged);
}

void FeedbackContext::take_in_set(const std::vector<std::string>& logged) {
  for (const std::string& failure : settings().impact.set.failures) {
    if (std::ranges::count(logged, failure) == 0) log(failure);
  }
  // Kept now, so that the first use of a name allocates nothing.
  const auto keep_all = [&](const RowChoice& choice) {
    keep(choice.effect);
    for (const ImpactSound& sound : choice.sounds) keep(sound.name);
  };
  for (const ImpactRow& row : settings().impact.set.rows) {
    keep(row.tag);
    keep_all({row, {}});
    for (const SurfaceOverride& each : row.overrides)
      keep_all({row, material_named(each.surfaces.front())});
  }
}

void FeedbackContext::log(std::string_view line) const {
  if (options.log) options.log(line);
}

std::string_view FeedbackContext::keep(std::string_view text) {
  const auto found = texts_.find(text);
  return found != texts_.end() ? *found : *texts_.emplace(text).first;
}

bool FeedbackContext::is_within(float distance, WorldPoint point) const {
  return !view_point || glm::distance(*view_point, point) <= static_cast<double>(distance);
}

std::uint32_t FeedbackContext::random_bits() { return scramble(random_state_ += 0x9e3779b9U); }

std::size_t FeedbackContext::random_below(std::size_t count) { return random_bits() % count; }

float FeedbackContext::random_between(std::array<float, 2> range) {
  return range[0] + (range[1] - range[0]) * static_cast<float>(random_bits() >> 8U) * 0x1p-24F;
}

}  // namespace crumple
