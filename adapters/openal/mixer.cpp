#include <algorithm>

#include "crumple/openal.h"
#include "device.h"
#include "recording.h"
#include "voices.h"

namespace crumple::openal {
namespace {

/// Frames mixed offline between two steps of a fade.
constexpr std::int64_t offline_block = 256;
/// s. A WAV file counts its bytes in 32 bits.
constexpr double longest_recording = 6.0 * 3600.0;
/// s. A loop that is first heard of in an update fades in over this.
constexpr float late_fade = 0.1F;

template <typename Event>
void follow_loop(Voices& voices, LoopFamily family, const Event& event, Loop loop) {
  if (event.phase == Event::Phase::stop) {
    voices.stop(family, event.loop, event.fade);
    return;
  }
  loop.id = event.loop;
  loop.name = event.name;
  loop.fade = event.phase == Event::Phase::start ? event.fade : late_fade;
  voices.play(family, loop);
}

}  // namespace

struct Mixer::State {
  State(MixerOptions given, std::unique_ptr<Device> opened)
      : options(std::move(given)), device(std::move(opened)) {
    if (!device) return;
    const Device::Use use(*device);
    voices = std::make_unique<Voices>(options);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    with_voices([&](Voices& /*last*/) { voices.reset(); });
  }

  template <typename Work>
  void with_voices(const Work& work) {
    if (!device) return;
    const Device::Use use(*device);
    work(*voices);
  }

  MixerOptions options;
  std::unique_ptr<Device> device;
  std::unique_ptr<Voices> voices;
  bool is_offline = false;
  Recording recording{rate};
  double time = 0.0;
  std::int64_t frames_mixed = 0;
};

Mixer Mixer::on_device(const MixerOptions& options, const std::string& device) {
  std::unique_ptr<Device> opened = Device::open(device);
  if (!opened && options.log) {
    const std::string named = device.empty() ? "" : " named \"" + device + "\"";
    options.log("there is no audio device" + named + ", so there is no sound");
  }
  return Mixer(std::make_unique<State>(options, std::move(opened)));
}

Result<Mixer> Mixer::offline(const MixerOptions& options) {
  std::unique_ptr<Device> opened = Device::open_loopback(rate);
  if (!opened) return Error{"cannot mix sound offline: this OpenAL has no ALC_SOFT_loopback"};
  auto state = std::make_unique<State>(options, std::move(opened));
  state->is_offline = true;
  return Mixer(std::move(state));
}

Mixer::Mixer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Mixer::Mixer(Mixer&&) noexcept = default;
Mixer& Mixer::operator=(Mixer&&) noexcept = default;
Mixer::~Mixer() = default;

bool Mixer::is_mixing() const { return state_->device != nullptr; }

void Mixer::preload(std::string_view name) {
  state_->with_voices([&](Voices& voices) { voices.buffer_of(name); });
}

void Mixer::preload(const ImpactSet& set) {
  const auto load = [&](const std::vector<ImpactSound>& sounds) {
    for (const ImpactSound& sound : sounds) preload(sound.name);
  };
  for (const ImpactRow& row : set.rows) {
    load(row.sounds);
    for (const SurfaceOverride& each : row.overrides) {
      if (each.sounds) load(*each.sounds);
    }
  }
}

void Mixer::set_listener(const Listener& listener) {
  state_->with_voices([&](Voices& voices) { voices.set_listener(listener); });
}

void Mixer::play(const SoundEvent& sound) {
  state_->with_voices([&](Voices& voices) {
    voices.play(LoopFamily::none, {0, sound.name, sound.impact.point, sound.volume, sound.pitch,
                                   sound.attenuation, 0.0F});
  });
}

void Mixer::play(const RollingEvent& rolling) {
  if (rolling.kind != RollingEvent::Kind::sound) return;
  const MixerOptions& options = state_->options;
  state_->with_voices([&](Voices& voices) {
    follow_loop(voices, LoopFamily::rolling, rolling,
                {.point = rolling.point,
                 .volume = options.rolling_volume * std::pow(rolling.intensity, 0.7F),
                 .pitch = 0.8F + 0.45F * rolling.intensity,
                 .attenuation = options.rolling_attenuation});
  });
}

void Mixer::play(const ScrapeEvent& scrape) {
  if (scrape.kind != ScrapeEvent::Kind::sound) return;
  state_->with_voices([&](Voices& voices) {
    follow_loop(voices, LoopFamily::scrape, scrape,
                {.point = scrape.impact.point,
                 .volume = scrape.volume,
                 .pitch = scrape.pitch,
                 .attenuation = scrape.attenuation});
  });
}

void Mixer::play(const FeedbackEvents& events) {
  for (const SoundEvent& sound : events.sounds) play(sound);
  for (const ScrapeEvent& scrape : events.scrapes) play(scrape);
}

void Mixer::play(const Loop& loop) {
  state_->with_voices([&](Voices& voices) { voices.play(LoopFamily::game, loop); });
}

void Mixer::stop_loop(std::uint64_t id, float fade) {
  if (state_->voices) state_->voices->stop(LoopFamily::game, id, fade);
}

void Mixer::stop_all(float fade) {
  if (state_->voices) state_->voices->stop_all(fade);
}

void Mixer::advance(float seconds) {
  if (!(seconds > 0.0F && std::isfinite(seconds))) return;
  State& state = *state_;
  state.with_voices([&](Voices& voices) {
    if (!state.is_offline) {
      voices.advance(seconds);
      return;
    }
    // Counted from the start, so that a step of no whole number of frames causes no drift.
    state.time = std::min(state.time + static_cast<double>(seconds), longest_recording);
    const std::int64_t due = std::llround(state.time * rate);
    std::array<float, 2 * offline_block> samples{};
    while (state.frames_mixed < due) {
      const std::int64_t frames = std::min(due - state.frames_mixed, offline_block);
      const auto block = std::span(samples).first(static_cast<std::size_t>(2 * frames));
      voices.advance(static_cast<float>(frames) / rate);
      state.device->render(block);
      state.recording.add(block);
      state.frames_mixed += frames;
    }
  });
}

std::size_t Mixer::voices() const { return state_->voices ? state_->voices->count() : 0; }

std::string Mixer::wav() const { return state_->recording.wav(); }

}  // namespace crumple::openal
