#pragma once

#include <AL/al.h>

#include <map>

#include "crumple/openal.h"

namespace crumple::openal {

/// Whose numbering a loop's id is in.
enum class LoopFamily { none, rolling, scrape, game };

/// OpenAL's buffers and sources. All but the stops and the count need its context current.
class Voices {
 public:
  explicit Voices(const MixerOptions& options);
  Voices(const Voices&) = delete;
  Voices& operator=(const Voices&) = delete;
  ~Voices();

  /// 0 if the sound cannot be had.
  ALuint buffer_of(std::string_view name);
  void set_listener(const Listener& listener);
  /// With no family it plays once. Otherwise it starts a loop, or changes the one with its id.
  void play(LoopFamily family, const Loop& sound);
  void stop(LoopFamily family, std::uint64_t id, float fade);
  void stop_all(float fade);
  /// Moves the fades on, and frees the sources that have finished.
  void advance(float seconds);
  std::size_t count() const { return voices_.size(); }

 private:
  struct Voice {
    ALuint source = 0;
    ALuint buffer = 0;
    LoopFamily family = LoopFamily::none;
    Loop sound{};        ///< Without its name.
    float level = 1.0F;  ///< How far it has faded in, from 0 to 1.
    bool is_stopping = false;
  };

  ALuint upload(std::string_view name) const;
  Voice* find(LoopFamily family, std::uint64_t id);
  float loudness(const Loop& sound) const;
  /// 0 if all are busy with louder sounds.
  ALuint take_source(const Loop& sound);
  void release(const Voice& voice);
  void send(const Voice& voice) const;

  const MixerOptions& options_;
  std::map<std::string, ALuint, std::less<>> buffers_;
  std::vector<ALuint> free_sources_;
  std::vector<Voice> voices_;
  WorldPoint listener_{0.0};
};

}  // namespace crumple::openal
