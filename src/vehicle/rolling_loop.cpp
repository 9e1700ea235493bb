#include "vehicle/rolling_loop.h"

#include <algorithm>
#include <utility>

namespace crumple {
namespace {

/// m/s. They differ, so that a creeping car does not start and stop its loops in every step.
constexpr float starting_pace = 0.5F;
constexpr float stopping_pace = 0.25F;

}  // namespace

/// Filled in where it lies, since copying one that has just been written stalls the processor.
RollingEvent& RollingLoop::add_event(LoopPhase phase, const Source& source,
                                     const WheelContext& context) const {
  static constexpr RollingEvent blank;
  RollingEvent& event = context.rolling_events.emplace_back(blank);
  event.kind = source.kind;
  event.phase = phase;
  event.loop = playing_;
  event.body = source.body;
  event.wheel = source.wheel;
  event.point = source.point;
  return event;
}

void RollingLoop::silence(const Source& source, const WheelContext& context) {
  if (playing_ == 0) return;
  add_event(LoopPhase::stop, source, context).fade = context.settings.wheels.crossfade;
  playing_ = 0;
}

void RollingLoop::stop(const Source& source, const WheelContext& context) {
  silence(source, context);
  held_ = latest_ = nullptr;
}

void RollingLoop::step(const Surface& surface, float pace, const Source& source,
                       const WheelContext& context) {
  const WheelSettings& settings = context.settings.wheels;
  const bool is_sound = source.kind == LoopKind::sound;
  const auto name_in = [&](const Surface& row) -> const std::string& {
    return is_sound ? row.sound : row.effect;
  };
  lasted_ = std::exchange(latest_, &surface) == &surface ? lasted_ + context.seconds : 0.0F;
  if (held_ == nullptr) held_ = &surface;
  if (held_ != &surface && lasted_ >= settings.surface_hold - 1e-5F) {
    if (name_in(*held_) != name_in(surface)) silence(source, context);
    held_ = &surface;
  }
  if (name_in(*held_).empty() || pace < (playing_ != 0 ? stopping_pace : starting_pace)) {
    silence(source, context);
    return;
  }

  const bool starts = playing_ == 0;
  if (starts) playing_ = ++context.loops_started;
  RollingEvent& event = add_event(starts ? LoopPhase::start : LoopPhase::update, source, context);
  if (starts) event.fade = settings.crossfade;
  event.name = name_in(*held_);
  event.intensity = std::min(pace / settings.full_speed, 1.0F);
  if (!is_sound) event.parameter = held_->intensity_parameter;
}

}  // namespace crumple
