#pragma once
/// Plays the core's sound events through OpenAL Soft.

#include <functional>
#include <memory>

#include "crumple/events.h"
#include "crumple/impacts.h"
#include "crumple/sound_clip.h"

namespace crumple::openal {

struct MixerOptions {
  /// Loads the sound with a name, and is called once for each name. If it fails, the error is
  /// logged and that sound is silent.
  std::function<Result<SoundClip>(std::string_view name)> load{};
  /// Receives warnings, on the calling thread.
  std::function<void(std::string_view)> log{};
  float volume = 1.0F;                ///< A linear gain on everything.
  float rolling_volume = 0.35F;       ///< The linear gain of a rolling loop at intensity 1.
  Attenuation rolling_attenuation{};  ///< How a rolling loop falls with distance.
};

struct Listener {
  WorldPoint point{0.0};  ///< m, in world space.
  Vec3 forward{0, 0, 1};  ///< The direction in which the listener faces, in world space.
  Vec3 up{0, 1, 0};       ///< In world space.
};

/// A loop of the game's own, such as an engine.
struct Loop {
  /// The game's number for the loop. It cannot clash with the `loop` numbers of events.
  std::uint64_t id = 0;
  std::string_view name{};    ///< The sound to play, as given to `MixerOptions::load`.
  WorldPoint point{0.0};      ///< m, in world space.
  float volume = 1.0F;        ///< A linear gain, before `attenuation`.
  float pitch = 1.0F;         ///< A ratio: 1 plays the sound as it is.
  Attenuation attenuation{};  ///< How the sound falls with distance.
  float fade = 0.1F;          ///< s over which the loop fades in.
};

/// Each frame: `set_listener`, `play` the events, then `advance`. Each call makes the mixer's own
/// OpenAL context current, and then puts back the one that was, so use OpenAL from one thread at a
/// time. A sound with a number that is not finite is passed over.
class Mixer {
 public:
  static constexpr int rate = 48000;  ///< The sample rate of an offline recording, in Hz.
  /// Sounds at once. A further sound replaces the faintest, unless it is fainter still.
  static constexpr std::size_t most_voices = 96;

  /// Plays on the named device, or the default one. If there is none it says so once, and every
  /// call does nothing.
  static Mixer on_device(const MixerOptions& options, const std::string& device = {});
  /// Records, with no device and as fast as `advance` is called.
  static Result<Mixer> offline(const MixerOptions& options);
  Mixer(Mixer&&) noexcept;
  Mixer& operator=(Mixer&&) noexcept;
  ~Mixer();

  /// False if there is no device.
  bool is_mixing() const;
  /// Loads sounds now, so that their first use causes no hitch.
  void preload(std::string_view name);
  void preload(const ImpactSet& set);

  void set_listener(const Listener& listener);
  void play(const SoundEvent& sound);
  /// These two ignore events whose kind is `effect`. An update of a loop that is not playing starts
  /// the loop.
  void play(const RollingEvent& rolling);
  void play(const ScrapeEvent& scrape);
  /// The sounds and scrapes of a frame.
  void play(const FeedbackEvents& events);
  /// Starts the loop with this id, or changes it.
  void play(const Loop& loop);
  void stop_loop(std::uint64_t id, float fade = 0.1F);
  /// Fades out every sound and loop.
  void stop_all(float fade = 0.1F);

  /// Advances the fades by `seconds`. An offline mixer also mixes this much sound.
  void advance(float seconds);
  /// The number of sounds that are playing or fading.
  std::size_t voices() const;
  /// The bytes of a 16-bit stereo WAV file of all that has been mixed offline, up to six hours. A
  /// limiter keeps it 1 dB under full scale.
  std::string wav() const;

 private:
  struct State;
  explicit Mixer(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace crumple::openal
