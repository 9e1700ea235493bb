#include "play/speakers.h"

#include <algorithm>
#include <utility>

#include "crumple/sounds.h"
#include "scenario/soundtrack.h"

namespace crumple::app {
namespace {

constexpr float idle_revs = 850.0F;
constexpr float shift_down_revs = 2000.0F;
constexpr float shift_up_revs = 5000.0F;
constexpr float most_revs = 6500.0F;
/// Revolutions a minute for each m/s of the wheels. The car has no gearbox: only its note does.
constexpr std::array gearing{460.0F, 270.0F, 185.0F, 135.0F, 105.0F};

float tread_speed(std::span<const WheelContact> wheels) {
  float sum = 0.0F;
  for (const WheelContact& wheel : wheels) sum += std::abs(wheel.surface_speed);
  return wheels.empty() ? 0.0F : sum / static_cast<float>(wheels.size());
}

}  // namespace

Speakers::Speakers(const Level& level)
    : mixer_(openal::Mixer::on_device(mixer_options())), generation_(level.generation()) {
  preload(level.stage().scenario().settings);
}

void Speakers::preload(const WorldSettings& settings) {
  mixer_.preload(settings.feedback.impact.set);
  mixer_.preload(content::engine_sound);
  for (const Surface& row : settings.wheels.surfaces.rows) {
    if (!row.sound.empty()) mixer_.preload(row.sound);
  }
}

void Speakers::follow_new_stage(const Level& level) {
  mixer_.stop_all();
  const WorldSettings& settings = level.stage().scenario().settings;
  const bool is_reloaded = std::exchange(generation_, level.generation()) != level.generation();
  // A mixer reads each file once, and the set's files may be what has changed.
  if (is_reloaded && mixer_.is_mixing() && !settings.feedback.impact.set.file.empty()) {
    mixer_ = openal::Mixer::on_device(mixer_options());
    preload(settings);
  }
}

void Speakers::add_step(const Level& level, float throttle) {
  const Lab& lab = level.stage().lab();
  const auto seconds = static_cast<float>(lab.time() - std::exchange(time_, lab.time()));
  if (seconds <= 0.0F || generation_ != level.generation()) follow_new_stage(level);
  play_step(mixer_, lab);
  play_engine(lab, std::abs(throttle), std::max(seconds, 0.0F));
}

void Speakers::play_engine(const Lab& lab, float throttle, float seconds) {
  const Car& car = lab.player();
  const float speed = tread_speed(lab.world().wheels(car.id));
  const auto geared = [&] { return speed * gearing.at(static_cast<std::size_t>(gear_)); };
  if (geared() > shift_up_revs && gear_ + 1 < std::ssize(gearing)) ++gear_;
  if (geared() < shift_down_revs && gear_ > 0) --gear_;
  const float follow = 1.0F - std::exp(-8.0F * seconds);
  // The clutch slips when it pulls away.
  const float wanted = std::clamp(geared(), idle_revs + 1300.0F * throttle, most_revs);
  revs_ = std::max(glm::mix(revs_, wanted, follow), idle_revs);
  load_ = glm::mix(load_, throttle, follow);
  mixer_.play(openal::Loop{.id = 1,
                           .name = content::engine_sound,
                           .point = lab.state(car.rigid_body).centre_of_mass,
                           .volume = 0.14F + 0.16F * load_ + 0.1F * revs_ / most_revs,
                           .pitch = revs_ / content::engine_sound_rpm});
}

void Speakers::add_frame(const View& view, float seconds, bool is_paused) {
  if (!std::exchange(is_paused_, is_paused) && is_paused) mixer_.stop_all();
  mixer_.set_listener({view.eye, unit_or(view.target - view.eye, {0, 0, 1}), view.up});
  mixer_.advance(seconds);
}

}  // namespace crumple::app
