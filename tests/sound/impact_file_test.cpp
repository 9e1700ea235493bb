#include <sndfile.h>

#include "crumple/authoring/impact_set.h"
#include "crumple/authoring/settings_text.h"
#include "feedback/feedback_test.h"
#include "sound/measures.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

class ImpactFile : public FeedbackTest {
 protected:
  /// Half a second of 440 Hz, in the last channel alone.
  std::string write_tone(const std::string& name, int format, int rate, int channels) const {
    std::string path = scratch.write(name, "");
    SF_INFO info{0, rate, channels, format};
    SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
    std::vector<float> frames;
    for (const float sample : tone_of(440, 0.5, rate).samples) {
      frames.resize(frames.size() + static_cast<std::size_t>(channels));
      frames.back() = sample;
    }
    sf_write_float(file, frames.data(), std::ssize(frames));
    sf_close(file);
    return path;
  }
  Result<ImpactSet> read(const std::string& text) const {
    return authoring::read_impact_set(scratch.write("set.toml", text));
  }

  Scratch scratch;
};

TEST_F(ImpactFile, ReadsEveryKeyOfARow) {
  const ImpactSet set = must(read(R"(format = 1
[[row]]
tag = "Game.Bell"
sounds = ["event:/bell", {name = "peal", length = "1500 ms"}, "slam_2"]
effect = "notes"
volume = [0.1, 0.8]
Pitch = 2
min_intensity = 0.25
cooldown = "50 ms"
max_voices = 9
full_distance = "200 cm"
rolloff = 0.5
[[row.override]]
surfaces = "water"
sounds = []
[[row]]
tag = "Impact"
)"));
  const ImpactRow bell{"Game.Bell",
                       {{"event:/bell"}, {"peal", 1.5F}, {"slam_2", 0.45F}},
                       "notes",
                       {0.1F, 0.8F},
                       {2, 2},
                       0.25F,
                       0.05F,
                       0.5F,
                       9,
                       {2, 0.5F},
                       {{{"water"}, std::vector<ImpactSound>()}}};
  EXPECT_TRUE(set.rows == (std::vector{bell, ImpactRow{"Impact"}}));
}

TEST_F(ImpactFile, ExtendsTheShippedSetKeyByKey) {
  const ImpactSet set =
      must(read("extends = 'shipped'\n[[row]]\ntag = 'impact.hit'\nsounds = 'boing'"));
  ImpactSet expected = ImpactSet::shipped();
  expected.rows[1].sounds = {{"boing"}};
  EXPECT_TRUE(set.rows == expected.rows);
}

TEST_F(ImpactFile, ListsEveryProblemWithItsLineAndKey) {
  const std::string problems = refusal(read(R"([[row]]
tag = "Impact..Hit"
coldown = 1
volume = [1, 2, 3]
max_voices = -1
[[row]]
tag = "Impact"
pitch = [0, 1]
[[row.override]]
effect = "mud"
[[row]]
tag = "IMPACT"
sounds = [7]
)"));
  for (const char* problem :
       {"set.toml:2: row.tag: found \"Impact..Hit\"",
        "set.toml:3: row.coldown: there is no such key", "did you mean \"cooldown\"",
        "set.toml:4: row.volume: found a list of 3", "set.toml:5: row.max_voices: the value is -1",
        "set.toml:8: row.pitch: ", "set.toml:9: row.override.surfaces: it is missing",
        "set.toml:12: row.tag: \"IMPACT\" is given twice", "set.toml:13: row.sounds: found 7"}) {
    EXPECT_THAT(problems, HasSubstr(problem));
  }
  EXPECT_THAT(refusal(read("")), HasSubstr("row: it is missing"));
}

TEST_F(ImpactFile, DecodesEachFormatAtAnyRateMonoOrStereo) {
  const std::tuple<const char*, int, int, int> files[] = {
      {"a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 8000, 1},
      {"b.WAV", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 96000, 2},
      {"c.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 44100, 2},
      {"d.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 22050, 1}};
  for (const auto& [name, format, rate, channels] : files) {
    const SoundClip clip = must(authoring::read_sound(write_tone(name, format, rate, channels)));
    EXPECT_TRUE(authoring::is_sound_file(name));
    EXPECT_NEAR(clip.length(), 0.5, 1e-3) << name;
    EXPECT_NEAR(brightness_of(clip), 440, 10) << name;
    EXPECT_NEAR(rms_of(clip.samples), 0.354 / channels, 0.01) << name;
  }
}

TEST_F(ImpactFile, AFileCutShortGivesWhatIsLeftOrAnErrorThatNamesIt) {
  for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_OGG | SF_FORMAT_VORBIS,
                           SF_FORMAT_FLAC | SF_FORMAT_PCM_16}) {
    const std::string bytes = contents_of(write_tone("whole", format, 8000, 1));
    for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 3) {
      const Result<SoundClip> clip =
          authoring::read_sound(scratch.write("cut.wav", bytes.substr(0, size)));
      if (clip) {
        EXPECT_LT(clip->length(), 0.5F);
      } else {
        EXPECT_THAT(clip.error().message, HasSubstr("cut.wav: "));
      }
    }
  }
}

TEST_F(ImpactFile, AMissingOrUndecodableSoundIsNamedOnceAndTheRestPlays) {
  const std::string good =
      write_tone("sounds/thump.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 11025, 1);
  scratch.write("text.ogg", "This is no sound.");
  const ImpactSet set = must(read(R"([[row]]
tag = "Impact"
sounds = ["gone.wav", 'Sounds\Thump.wav', "text.ogg"]
[[row]]
tag = "Impact.Hit"
sounds = ["./gone.wav", "text.ogg"]
effect = "dust"
)"));
  change([&](auto& settings) { settings.impact.set = set; });
  change([](auto& settings) { settings.slam.min_speed = 1; });
  for (const char* tag : {"Impact", "Impact", "Impact", "Impact.Hit"}) play({tag});
  EXPECT_THAT(log, ::testing::ElementsAre(HasSubstr("gone.wav: there is no such file"),
                                          HasSubstr("text.ogg: cannot decode it")));
  ASSERT_EQ(heard.sounds.size(), 3U);
  EXPECT_EQ(heard.sounds[2].name, good);
  EXPECT_EQ(heard.effects.size(), 1U);
  EXPECT_NEAR(set.rows[0].sounds.at(0).length, 0.5, 1e-3);
}

TEST(SurfaceSounds, AFileIsRelativeToItsTable) {
  const Scratch scratch;
  const SurfaceTable table = must(authoring::read_surface_table(scratch.write(
      "ground.toml",
      "surface = [{name = 'ice', sound = 'ice.wav'}, {name = 'tar', sound = 'hum'}]")));
  EXPECT_EQ(table.rows.at(0).sound, scratch / "ice.wav");
  EXPECT_EQ(table.rows.at(1).sound, "hum");
}

TEST_F(ImpactFile, ABackslashIsASeparatorInItsPathsAndAnEscapeElsewhere) {
  write_tone("tones/café.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 48000, 1);
  const ImpactSet set = must(read(R"([[row]]
tag = "Impact"
sounds = ["tones\\caf\u00e9.wav", {name = 'tones\café.wav'}]
effect = "a \"big\"\tone")"));
  EXPECT_THAT(set.failures, ::testing::IsEmpty());
  EXPECT_EQ(set.rows[0].sounds.size(), 2U);
  EXPECT_EQ(set.rows[0].effect, "a \"big\"\tone");
}

TEST_F(ImpactFile, ABackslashIsASeparatorHoweverASoundsTableIsWritten) {
  write_tone("tones/tap.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 48000, 1);
  const ImpactSet set = must(read(R"([[row]]
tag = "Impact"
[[row.sounds]]
name = "tones\tap.wav"
[[row.override]]
surfaces = ["sounds"]
effect = "a\tb"
[row.override.sounds]
name = "tones\tap.wav"
[[row]]
tag = "Impact.Hit"
sounds.name = "tones\tap.wav"
effect = "a\tb")"));
  EXPECT_THAT(set.failures, ::testing::IsEmpty());
  EXPECT_EQ(set.rows.at(0).overrides.at(0).effect, "a\tb");
  EXPECT_EQ(set.rows.at(1).effect, "a\tb");
}

}  // namespace
}  // namespace crumple::testing
