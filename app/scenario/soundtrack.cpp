#include "scenario/soundtrack.h"

#include <utility>

#include "console.h"
#include "crumple/sounds.h"
#include "failure.h"

namespace crumple::app {
namespace {

/// Where the video's camera is: at the scenario's `view`, or beside the first car.
openal::Listener listener_of(const Stage& stage) {
  const Lab& lab = stage.lab();
  WorldPoint target(0.0);
  WorldPoint eye = spare_view;
  if (!lab.cars().empty()) {
    const Car& car = lab.player();
    target = lab.state(car.rigid_body).centre_of_mass;
    eye = target + WorldPoint(film_offset(*car.vehicle));
  }
  eye = stage.scenario().view.value_or(eye);
  return {eye, unit_or(Vec3(target - eye) * Vec3(1, 0, 1), {0, 0, 1})};
}

}  // namespace

openal::MixerOptions mixer_options() {
  return {.load = content::load_sound, .log = warn, .volume = 0.5F};
}

void play_step(openal::Mixer& mixer, const Lab& lab) {
  const Events events = lab.world().events();
  mixer.play(events.feedback);
  for (const RollingEvent& rolling : events.rolling) mixer.play(rolling);
}

Soundtrack::Soundtrack() : mixer_(or_throw<RunFailed>(openal::Mixer::offline(mixer_options()))) {}

void Soundtrack::add_step(const Stage& stage) {
  mixer_.set_listener(listener_of(stage));
  play_step(mixer_, stage.lab());
  const double began = std::exchange(time_, stage.lab().time());
  mixer_.advance(static_cast<float>(time_ - began));
}

}  // namespace crumple::app
