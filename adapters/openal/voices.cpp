#include "voices.h"

#include <AL/alext.h>

#include <algorithm>
#include <numbers>

namespace crumple::openal {
namespace {

bool is_playable(const Loop& sound) {
  const Attenuation& falling = sound.attenuation;
  return is_finite(Vec3(sound.point)) && is_finite({sound.volume, sound.pitch, sound.fade}) &&
         is_finite({falling.full_distance, falling.rolloff, 0.0F}) && sound.volume >= 0.0F &&
         sound.pitch > 0.0F && falling.full_distance > 0.0F && falling.rolloff >= 0.0F;
}

}  // namespace

Voices::Voices(const MixerOptions& options) : options_(options) {
  alDistanceModel(AL_INVERSE_DISTANCE_CLAMPED);
  alListenerf(AL_GAIN, options.volume);
  set_listener({});
  // They are listed from worst to best. The default dulls glass, and aliases a file of a high rate.
  const ALint resamplers = alIsExtensionPresent("AL_SOFT_source_resampler") == AL_TRUE
                               ? alGetInteger(AL_NUM_RESAMPLERS_SOFT)
                               : 0;
  free_sources_.reserve(Mixer::most_voices);
  voices_.reserve(Mixer::most_voices);
  while (free_sources_.size() < Mixer::most_voices) {
    ALuint source = 0;
    alGenSources(1, &source);
    if (source == 0) break;
    alSourcef(source, AL_MAX_GAIN, 4.0F);
    if (resamplers > 0) alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, resamplers - 1);
    free_sources_.push_back(source);
  }
}

Voices::~Voices() {
  for (const Voice& voice : voices_) release(voice);
  alDeleteSources(static_cast<ALsizei>(free_sources_.size()), free_sources_.data());
  for (const auto& [name, buffer] : buffers_) alDeleteBuffers(1, &buffer);
}

ALuint Voices::buffer_of(std::string_view name) {
  if (name.empty()) return 0;
  const auto known = buffers_.find(name);
  if (known != buffers_.end()) return known->second;
  return buffers_.emplace(name, upload(name)).first->second;
}

ALuint Voices::upload(std::string_view name) const {
  const auto refuse = [&](const std::string& why) {
    const bool is_named = why.find(name) != std::string::npos;
    if (options_.log) options_.log(is_named ? why : std::string(name) + ": " + why);
    return ALuint{0};
  };
  if (!options_.load) return refuse("the mixer has no function to load sounds with");
  const Result<SoundClip> clip = options_.load(name);
  if (!clip) return refuse(clip.error().message);
  if (clip->samples.empty() || clip->samples.size() > std::size_t{1} << 28U || clip->rate <= 0)
    return refuse("its length or its rate is out of range");

  std::vector<ALshort> pcm(clip->samples.size());
  std::ranges::transform(clip->samples, pcm.begin(), [](float sample) {
    const float level = std::isnan(sample) ? 0.0F : std::clamp(sample, -1.0F, 1.0F);
    return static_cast<ALshort>(std::lround(level * 32767.0F));
  });
  ALuint buffer = 0;
  alGetError();
  alGenBuffers(1, &buffer);
  alBufferData(buffer, AL_FORMAT_MONO16, pcm.data(),
               static_cast<ALsizei>(pcm.size() * sizeof(ALshort)), clip->rate);
  if (alGetError() == AL_NO_ERROR) return buffer;
  alDeleteBuffers(1, &buffer);
  return refuse("OpenAL refused it");
}

void Voices::set_listener(const Listener& listener) {
  if (!is_finite(Vec3(listener.point) + listener.forward + listener.up)) return;
  listener_ = listener.point;
  const Vec3 forward = unit_or(listener.forward, {0, 0, 1});
  const Vec3 up = unit_or(across(listener.up, forward), any_across(forward));
  const std::array orientation{forward.x, forward.y, forward.z, up.x, up.y, up.z};
  alListenerfv(AL_ORIENTATION, orientation.data());
}

Voices::Voice* Voices::find(LoopFamily family, std::uint64_t id) {
  const auto found = std::ranges::find_if(voices_, [&](const Voice& voice) {
    return voice.family == family && voice.sound.id == id && !voice.is_stopping;
  });
  return family == LoopFamily::none || found == voices_.end() ? nullptr : &*found;
}

void Voices::play(LoopFamily family, const Loop& sound) {
  if (!is_playable(sound)) return;
  Voice next{.buffer = buffer_of(sound.name), .family = family, .sound = sound};
  next.sound.name = {};
  if (Voice* playing = find(family, sound.id)) {
    if (playing->buffer == next.buffer) {
      next.sound.fade = playing->sound.fade;
      playing->sound = next.sound;
      return;
    }
    stop(family, sound.id, sound.fade);
  }
  if (next.buffer == 0) return;
  next.source = take_source(sound);
  if (next.source == 0) return;
  if (sound.fade > 0.0F) next.level = 0.0F;
  alSourcei(next.source, AL_BUFFER, static_cast<ALint>(next.buffer));
  alSourcei(next.source, AL_LOOPING, family == LoopFamily::none ? AL_FALSE : AL_TRUE);
  if (family != LoopFamily::none) {
    // Two cars that start one loop together would otherwise sound as one, twice as loud.
    ALint bytes = 0;
    alGetBufferi(next.buffer, AL_SIZE, &bytes);
    const std::uint64_t samples = static_cast<std::uint64_t>(bytes) / sizeof(ALshort);
    alSourcei(next.source, AL_SAMPLE_OFFSET, static_cast<ALint>(sound.id * 30011U % samples));
  }
  send(next);
  alSourcePlay(next.source);
  voices_.push_back(next);
}

void Voices::stop(LoopFamily family, std::uint64_t id, float fade) {
  if (Voice* voice = find(family, id)) {
    voice->is_stopping = true;
    voice->sound.fade = fade;
  }
}

void Voices::stop_all(float fade) {
  for (Voice& voice : voices_) {
    voice.is_stopping = true;
    voice.sound.fade = fade;
  }
}

float Voices::loudness(const Loop& sound) const {
  return sound.volume *
         sound.attenuation.gain_at(static_cast<float>(glm::distance(sound.point, listener_)));
}

ALuint Voices::take_source(const Loop& sound) {
  if (free_sources_.empty()) {
    const auto faintest = std::ranges::min_element(
        voices_, {}, [&](const Voice& voice) { return loudness(voice.sound); });
    if (faintest == voices_.end() || loudness(faintest->sound) >= loudness(sound)) return 0;
    release(*faintest);
    voices_.erase(faintest);
  }
  const ALuint source = free_sources_.back();
  free_sources_.pop_back();
  return source;
}

void Voices::release(const Voice& voice) {
  alSourceStop(voice.source);
  alSourcei(voice.source, AL_BUFFER, 0);
  free_sources_.push_back(voice.source);
}

void Voices::send(const Voice& voice) const {
  const Loop& sound = voice.sound;
  // OpenAL's listener stays at the origin, since floats are too coarse far from it.
  const Vec3 offset(sound.point - listener_);
  // A quarter of a sine keeps the power of a crossfade level.
  const float faded = std::sin(0.5F * std::numbers::pi_v<float> * voice.level);
  alSource3f(voice.source, AL_POSITION, offset.x, offset.y, offset.z);
  alSourcef(voice.source, AL_GAIN, sound.volume * faded);
  alSourcef(voice.source, AL_PITCH, sound.pitch);
  alSourcef(voice.source, AL_REFERENCE_DISTANCE, sound.attenuation.full_distance);
  alSourcef(voice.source, AL_ROLLOFF_FACTOR, sound.attenuation.rolloff);
}

void Voices::advance(float seconds) {
  for (auto voice = voices_.begin(); voice != voices_.end();) {
    ALint state = AL_STOPPED;
    alGetSourcei(voice->source, AL_SOURCE_STATE, &state);
    // One that has faded out was sent its gain of 0 last time, and OpenAL has eased down to that.
    if (state == AL_STOPPED || (voice->is_stopping && voice->level == 0.0F)) {
      release(*voice);
      voice = voices_.erase(voice);
      continue;
    }
    const float step = voice->sound.fade > 0.0F ? seconds / voice->sound.fade : 1.0F;
    voice->level = std::clamp(voice->level + (voice->is_stopping ? -step : step), 0.0F, 1.0F);
    send(*voice++);
  }
}

}  // namespace crumple::openal
