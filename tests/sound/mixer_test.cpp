#include <cstdlib>

#include "crumple/authoring/impact_set.h"
#include "crumple/openal.h"
#include "crumple/sounds.h"
#include "feedback/listening.h"
#include "sound/measures.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

using openal::Mixer;

class Mixing : public ::testing::Test {
 protected:
  Mixing() : options(quiet_options()), mixer(must(Mixer::offline(options))) {}

  openal::MixerOptions quiet_options() {
    // No test makes a noise, or depends on the machine's sound server.
    setenv("ALSOFT_DRIVERS", "null", 1);
    const auto load = [](std::string_view name) -> Result<SoundClip> {
      if (name == "low") return tone_of(200, 0.5, 8000);
      if (name == "high") return tone_of(1000, 0.5, 192000);
      return content::load_sound(name);
    };
    return {load, [this](std::string_view line) { log.emplace_back(line); }};
  }
  void restart() { mixer = must(Mixer::offline(options)); }

  /// The left channel is 0.
  SoundClip channel(std::size_t which = 0) const {
    const std::string bytes = mixer.wav();
    SoundClip clip{Mixer::rate, std::vector<float>((bytes.size() - 44) / 4)};
    for (std::size_t i = 0; i < clip.samples.size(); ++i) {
      const std::size_t at = 44 + 4 * i + 2 * which;
      const int level =
          static_cast<unsigned char>(bytes[at]) + 256 * static_cast<signed char>(bytes[at + 1]);
      clip.samples[i] = static_cast<float>(level) / 32768;
    }
    return clip;
  }
  double level(double from, double until) const { return rms_of(part_of(channel(), from, until)); }

  std::vector<std::string> log;
  openal::MixerOptions options;
  Mixer mixer;
};

TEST_F(Mixing, ARecordingIsAWavFileInStepWithSimulatedTime) {
  for (int frame = 0; frame < 140; ++frame) {
    if (frame == 70) mixer.play(SoundEvent{.name = "high"});
    mixer.advance(1.0F / 70);
  }
  const Scratch scratch;
  const SoundClip clip = must(authoring::read_sound(scratch.write("sound.wav", mixer.wav())));
  EXPECT_EQ(clip.samples.size(), 96000U);
  EXPECT_EQ(peak_of(part_of(clip, 0, 1)), 0.0F);
  EXPECT_GT(peak_of(part_of(clip, 1, 1.003)), 0.1F);
  EXPECT_EQ(peak_of(part_of(clip, 1.51, 2)), 0.0F);
  EXPECT_EQ(mixer.voices(), 0U);
}

TEST_F(Mixing, AClipOfAnyRateHasItsPitchTimesTheEvents) {
  for (const auto& [name, pitch, expected] : {std::tuple("low", 1.0F, 200), {"high", 1.5F, 1500}}) {
    restart();
    mixer.play(SoundEvent{.name = name, .pitch = pitch});
    mixer.advance(0.3F);
    EXPECT_NEAR(brightness_of(channel()), expected, 0.03 * expected);
  }
}

TEST_F(Mixing, ASoundHasItsVolumeItsAttenuationAndItsSideFarFromTheOrigin) {
  const auto levels = [&](WorldPoint offset, float volume) {
    const WorldPoint far(1e9, 0, 1e9);
    restart();
    mixer.set_listener({far});
    mixer.play(SoundEvent{{.point = far + offset}, {}, "low", 0, volume, 1, {4, 1}});
    mixer.advance(0.1F);
    return std::pair(rms_of(channel(0).samples), rms_of(channel(1).samples));
  };
  const double near = levels({0, 0, 3}, 1).first;
  EXPECT_GT(near, 0.15);
  EXPECT_NEAR(levels({0, 0, 3}, 0.5F).first / near, 0.5, 0.01);
  EXPECT_NEAR(levels({0, 0, 16}, 1).first / near, 0.25, 0.01);
  const auto [left, right] = levels({3, 0, 0}, 1);
  EXPECT_GT(left, 3 * right);
}

TEST_F(Mixing, ALoopFadesInOutlastsItsClipAndFadesOut) {
  using Phase = RollingEvent::Phase;
  mixer.play(RollingEvent{.kind = RollingEvent::Kind::effect, .loop = 9, .name = "dust"});
  mixer.play(RollingEvent{.loop = 1, .name = "low", .intensity = 1, .fade = 0.25F});
  mixer.advance(1);
  mixer.play(RollingEvent{.phase = Phase::update, .loop = 1, .name = "low", .intensity = 0.2F});
  mixer.advance(0.5F);
  mixer.play(RollingEvent{.phase = Phase::stop, .loop = 1, .fade = 0.25F});
  mixer.advance(0.5F);
  const double full = level(0.8, 1);
  const double slow = level(1.3, 1.5);
  EXPECT_NEAR(level(0.1, 0.15) / full, 0.7, 0.06);
  EXPECT_NEAR(slow / full, 0.32, 0.03);
  EXPECT_NEAR(level(1.6, 1.65) / slow, 0.7, 0.06);
  EXPECT_EQ(level(1.77, 2), 0.0);
  EXPECT_EQ(mixer.voices(), 0U);
  EXPECT_THAT(log, ::testing::IsEmpty());

  const SoundClip clip = channel();
  float steepest = 0;
  for (std::size_t i = 1; i < clip.samples.size(); ++i)
    steepest = std::max(steepest, std::abs(clip.samples[i] - clip.samples[i - 1]));
  EXPECT_LT(steepest, 0.04F * peak_of(clip.samples));
}

TEST_F(Mixing, RollingScrapingAndTheGamesLoopsAreNumberedApart) {
  mixer.play(RollingEvent{.loop = 1, .name = "low", .intensity = 1});
  mixer.play(ScrapeEvent{.loop = 1, .name = "low"});
  mixer.play(openal::Loop{1, content::engine_sound});
  mixer.play(openal::Loop{.id = 1, .name = content::engine_sound, .pitch = 2});
  mixer.play(openal::Loop{.id = 2, .name = "low", .volume = NAN});
  EXPECT_EQ(mixer.voices(), 3U);
  mixer.stop_loop(1);
  mixer.advance(0.2F);
  EXPECT_EQ(mixer.voices(), 2U);
  mixer.stop_all();
  mixer.advance(0.2F);
  EXPECT_EQ(mixer.voices(), 0U);
}

TEST_F(Mixing, APileUpDoesNotClip) {
  for (int frame = 0; frame < 20; ++frame) {
    for (int i = 0; i < 6; ++i)
      mixer.play(SoundEvent{.name = i < 4 ? "metal_crunch_1" : "glass_shatter_1"});
    mixer.advance(frame_time);
  }
  EXPECT_EQ(mixer.voices(), Mixer::most_voices);
  const std::vector<float> samples = channel().samples;
  const float peak = peak_of(samples);
  EXPECT_NEAR(peak, 0.88F, 0.012F);
  // A wave that is cut off stays at its peak.
  const auto is_flat_top = [&](float first, float second) {
    return first == second && std::abs(first) == peak;
  };
  EXPECT_EQ(std::ranges::adjacent_find(samples, is_flat_top), samples.end());
}

TEST_F(Mixing, ASoundThatCannotBeLoadedIsNamedOnceAndTheRestPlays) {
  mixer.preload(ImpactSet{{{"Impact", {{"gone.flac"}}}}});
  EXPECT_EQ(log.size(), 1U);
  for (const char* name : {"gone.flac", "low", "gone.flac"}) mixer.play(SoundEvent{.name = name});
  mixer.advance(0.1F);
  EXPECT_THAT(log, ::testing::ElementsAre("gone.flac: there is no such file"));
  EXPECT_GT(level(0, 0.1), 0.1);
}

TEST_F(Mixing, WithNoDeviceItSaysSoOnceAndRunsOn) {
  for (const bool exists : {true, false}) {
    Mixer live = Mixer::on_device(options, exists ? "" : "Unplugged");
    for (int frame = 0; frame < 3; ++frame) {
      live.play(openal::Loop{1, "low"});
      live.advance(frame_time);
    }
    EXPECT_EQ(live.is_mixing(), exists);
    EXPECT_EQ(live.voices(), exists ? 1U : 0U);
  }
  EXPECT_THAT(log, ::testing::ElementsAre(HasSubstr("no audio device named \"Unplugged\"")));
}

TEST_F(Mixing, AWallCrashIsHeardAsItTouchesAndAFasterOneIsLouder) {
  for (const std::string& engine : app::engine_names()) {
    double quieter = 0;
    for (const float speed : {2.0F, 4.0F, 15.0F}) {
      restart();
      mixer.set_listener({{6, 2, 3}, {-1, 0, 0}});
      Listening scene(engine);
      scene.add_wall();
      scene.arena->launch(scene.add_car(), {}, {0, 0, speed});
      for (int frame = 0; frame < 60; ++frame) {
        scene.step();
        mixer.play(scene.feedback.events());
        mixer.advance(frame_time);
      }
      const double onset = loudest_onset_of(channel());
      EXPECT_NEAR(onset, (3.0 - nose.z) / speed, 0.05) << engine << speed;
      const double loudness = level(onset, onset + 0.1);
      EXPECT_GT(loudness, 1.1 * quieter) << engine << speed;
      quieter = loudness;
    }
  }
}

}  // namespace
}  // namespace crumple::testing
