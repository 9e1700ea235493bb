#include "vehicle/rolling_loop.h"

#include <algorithm>
#include <utility>

namespace crumple {
namespace {

/// m/s. They differ, so that a creeping car does not start and stop its loops in every step.
constexpr float starting_pace = 0.5F;
constexpr float stopping_pace = 0.25F;

}  // namespace

void RollingLoop::silence(RollingEvent event, const WheelContext& context) {
  if (playing_ == 0) return;
  event.phase = RollingEvent::Phase::stop;
  event.loop = std::exchange(playing_, 0);
  event.fade = context.settings.wheels.crossfade;
  context.rolling_events.push_back(event);
}

void RollingLoop::stop(RollingEvent event, const WheelContext& context) {
  silence(event, context);
  held_ = latest_ = nullptr;
}

void RollingLoop::step(const Surface& surface, float pace, RollingEvent event,
                       const WheelContext& context) {
  const WheelSettings& settings = context.settings.wheels;
  const bool is_sound = event.kind == RollingEvent::Kind::sound;
  const auto name_in = [&](const Surface& row) -> const std::string& {
    return is_sound ? row.sound : row.effect;
  };
  lasted_ = std::exchange(latest_, &surface) == &surface ? lasted_ + context.seconds : 0.0F;
  if (held_ == nullptr) held_ = &surface;
  if (held_ != &surface && lasted_ >= settings.surface_hold - 1e-5F) {
    if (name_in(*held_) != name_in(surface)) silence(event, context);
    held_ = &surface;
  }
  if (name_in(*held_).empty() || pace < (playing_ != 0 ? stopping_pace : starting_pace)) {
    silence(event, context);
    return;
  }

  event.phase = playing_ == 0 ? RollingEvent::Phase::start : RollingEvent::Phase::update;
  if (playing_ == 0) {
    playing_ = ++context.loops_started;
    event.fade = settings.crossfade;
  }
  event.loop = playing_;
  event.name = name_in(*held_);
  event.intensity = std::min(pace / settings.full_speed, 1.0F);
  if (!is_sound) event.parameter = held_->intensity_parameter;
  context.rolling_events.push_back(event);
}

}  // namespace crumple
