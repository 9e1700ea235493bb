// What the program writes to sound.wav, and to its report.

#include <cstring>
#include <nlohmann/json.hpp>

#include "crumple/authoring/impact_set.h"
#include "sound/measures.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

class Soundtrack : public ::testing::Test {
 protected:
  struct Take {
    nlohmann::json report;
    SoundClip sound;
    std::string errors;

    std::vector<nlohmann::json> events(std::string_view type) const {
      std::vector<nlohmann::json> found;
      std::ranges::copy_if(report["events"], std::back_inserter(found),
                           [&](const nlohmann::json& event) { return event["type"] == type; });
      return found;
    }
  };

  Take record(std::vector<std::string> words) const {
    words.insert(words.end(), {"--json", "--out", scratch / "out"});
    const Outcome outcome = run_crumple(words);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    const std::string file = scratch / "out/sound.wav";
    return {nlohmann::json::parse(outcome.out),
            fs::exists(file) ? must(authoring::read_sound(file)) : SoundClip{}, outcome.errors};
  }
  Take play(const std::string& scenario, std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"run", scratch.write("test.toml", scenario)});
    return record(flags);
  }

  static constexpr const char* two_impacts = R"(
    duration = 1.5
    view = [0, 1, -2]
    action = [{do = "play_impact", time = 0.2, tag = "Impact.Hit", at = [0, 0, 1], intensity = 0.5},
              {do = "play_impact", time = 1, tag = "impact.glass.break.mine", at = [0, 0, 1]}]
  )";

  Scratch scratch;
};

TEST_F(Soundtrack, ACrashBeginsAtContactAndAFasterOneIsLouder) {
  double quieter = 0;
  for (const char* speed : {"12 km/h", "30 km/h", "60 km/h"}) {
    const Take crash = record({"crash", "--speed", speed});
    const double contact = crash.events("dent").at(0)["time"];
    EXPECT_NEAR(loudest_onset_of(crash.sound), contact, 0.05) << speed;
    EXPECT_EQ(crash.events("sound").at(0)["source"], "car");
    const double level = rms_of(part_of(crash.sound, contact, contact + 0.3));
    EXPECT_GT(level, 1.2 * quieter) << speed;
    quieter = level;
  }
}

TEST_F(Soundtrack, APileUpDoesNotClip) {
  std::string scenario = "duration = 1.2\nview = [0, 2, 0]\n";
  for (const char* x : {"-3", "0", "3"}) {
    for (const char* rest : {", 0, -8]\n", ", 0, 8]\nheading = 180\n"})
      scenario.append("[[vehicle]]\nspeed = 35\nat = [").append(x).append(rest);
  }
  EXPECT_GT(peak_of(play(scenario, {"--set", "row.volume=[2, 4]"}).sound.samples), 0.5F);
  const std::string bytes = contents_of(scratch / "out/sound.wav");
  std::vector<std::int16_t> levels((bytes.size() - 44) / 2);
  std::memcpy(levels.data(), &bytes[44], 2 * levels.size());
  EXPECT_LT(std::ranges::max(levels), 30000);
  EXPECT_GT(std::ranges::min(levels), -30000);
}

TEST_F(Soundtrack, PlayImpactIsHeardAndReportedAtItsTime) {
  const Take result = play(two_impacts);
  EXPECT_NEAR(result.sound.length(), 1.5, 0.02);
  EXPECT_LT(peak_of(part_of(result.sound, 0, 0.19)), 1e-3F);
  EXPECT_GT(peak_of(part_of(result.sound, 0.2, 0.25)), 0.03F);
  const std::vector<nlohmann::json> sounds = result.events("sound");
  ASSERT_EQ(sounds.size(), 2U);
  EXPECT_EQ(sounds[0]["time"], 0.2);
  EXPECT_EQ(sounds[0]["intensity"], 0.5);
  EXPECT_EQ(sounds[0]["volume"], 0.7);
  EXPECT_EQ(sounds[1]["row"], "Impact.Glass.Break");
  EXPECT_EQ(result.events("effect").size(), 2U);
}

TEST_F(Soundtrack, WithNoMediaThereAreEventsAndNoFile) {
  const Take result = play(two_impacts, {"--no-media"});
  EXPECT_EQ(result.events("sound").size(), 2U);
  EXPECT_FALSE(fs::exists(scratch / "out/sound.wav"));
}

TEST_F(Soundtrack, ARowSettingHoldsForEveryRowOfWhicheverSetIsChosen) {
  scratch.write("set.toml", "extends = 'shipped'\n[[row]]\ntag = 'Impact.Hit'\nvolume = 3");
  const Take result =
      play(std::string(two_impacts) + "[set]\nrow.volume = [0, 0.5]\nimpact.set = 'set.toml'",
           {"--no-media", "--set", "row.pitch=2"});
  const std::vector<nlohmann::json> sounds = result.events("sound");
  ASSERT_EQ(sounds.size(), 2U);
  EXPECT_EQ(sounds[0]["volume"], 0.25);
  EXPECT_EQ(sounds[1]["volume"], 0.5);
  EXPECT_EQ(sounds[1]["pitch"], 2);
}

TEST_F(Soundtrack, AMissingFileIsNamedOnceAndTheRestPlays) {
  const std::string set = scratch.write("set.toml", R"(
    extends = "shipped"
    row = [{tag = "Impact.Hit", sounds = ["gone.wav"]}, {tag = "Impact", sounds = ["gone.wav"]}]
  )");
  const Take result = play(two_impacts, {"--set", "impact.set=" + set});
  EXPECT_THAT(result.errors, HasSubstr("gone.wav"));
  EXPECT_EQ(result.errors.find("gone.wav"), result.errors.rfind("gone.wav"));
  EXPECT_LT(peak_of(part_of(result.sound, 0, 0.99)), 1e-3F);
  EXPECT_GT(peak_of(part_of(result.sound, 1, 1.1)), 0.03F);

  const Outcome checked = run_crumple({"check", set, scratch / "out/sound.wav"});
  EXPECT_EQ(checked.status, 2);
  EXPECT_THAT(checked.errors, HasSubstr("gone.wav"));
  EXPECT_THAT(checked.out, HasSubstr("a sound of 1.5 s"));
}

TEST_F(Soundtrack, ASetThatCannotBeReadIsNamedInPlaceOfItsSurfaces) {
  const Take result = play(R"(
    duration = 0.1
    set.impact.set = "gone.toml"
    action = [{do = "play_impact", tag = "Impact", at = [0, 0, 0], surface = "tin"}]
  )",
                           {"--no-media"});
  EXPECT_THAT(result.errors, HasSubstr("gone.toml"));
}

TEST_F(Soundtrack, TheVideoHasTheSound) {
  if (run({"ffprobe", "-version"}).status != 0) GTEST_SKIP() << "there is no ffprobe";
  play("duration = 0.2\naction = [{do = 'play_impact', tag = 'Impact', at = [0, 0, 0]}]",
       {"--video"});
  EXPECT_EQ(run({"ffprobe", "-v", "error", "-show_entries", "stream=codec_type", "-of", "csv=p=0",
                 scratch / "out/video.mp4"})
                .out,
            "video\naudio\n");
}

TEST_F(Soundtrack, DefaultsListsTheSetAndItsRows) {
  const nlohmann::json defaults = nlohmann::json::parse(run_crumple({"defaults", "--json"}).out);
  EXPECT_EQ(defaults["impact.set"], "shipped");
  EXPECT_EQ(defaults["impact.ignored_kinds"], nlohmann::json::array());
  EXPECT_EQ(defaults["row.volume"], nlohmann::json({0.4, 1.0}));
  EXPECT_EQ(defaults["row.pitch"], nlohmann::json({0.92, 1.08}));
  EXPECT_EQ(defaults["slam.open_tag"], "Impact.Part.Slam.Open");
}

}  // namespace
}  // namespace crumple::testing
