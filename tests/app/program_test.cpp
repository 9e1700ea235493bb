#include <nlohmann/json.hpp>

#include "support/files.h"

namespace crumple::testing {
namespace {

using Words = std::vector<std::string>;

TEST(Program, BadInputGivesOneMessageAndStatus2AndWritesNothing) {
  const Scratch scratch;
  const std::vector<std::pair<Words, std::string>> cases{
      {{scratch / "lost.glb"}, "lost.glb: there is no such file"},
      {{scratch.write("empty.glb", "")}, "the file is empty"},
      {{scratch.write("cut.glb", std::string("glTF\2\0\0\0\0\1\0\0", 12) + std::string(20, ' '))},
       "truncated: it has 32 of its 256 bytes"},
      {{scratch.write("text.glb", "hello")}, "not a glTF file"},
      {{scratch.write("text.fbx", "hello")}, "not a whole .fbx model"},
      {{scratch.write("notes.txt", "hello")}, "not a model; allowed: .glb"},
      {{scratch.write("car.toml", "model = 'lost.glb'")}, "car.toml: model: "},
      {{scratch / ""}, "it is a folder"},
      {{"--speed", "fast"}, "--speed: \"fast\" is not a finite number"},
      {{"--speed", "-5"}, "allowed: 0 to 150 m/s"},
      {{"--mass", "1,500 kg"}, "ambiguous"},
      {{"--length", "0"}, "--length"},
      {{"--into", "tree"}, "allowed: wall, pole, car"},
      {{"--physics", "havok"}, "allowed: jolt, bullet"},
      {{"--forward", "up"}, "not an axis"},
      {{"--into", "pole", "--offset", "3"}, "the pole misses the car"},
      {{"--set", "profile.bukle=1"}, "did you mean \"profile.buckle\"?"},
      {{"--set", "profile.resolution=[64,8,8]"}, "atlas.slot_width"},
      {{"--out", scratch.write("file", "")}, "is a file"},
      {{"--sped", "5"}, "--sped"}};
  for (const auto& [arguments, message] : cases) {
    Words words{"crash", "--out", scratch / "out"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    const Outcome outcome = run_crumple(words);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.errors, HasSubstr(message));
    EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
    EXPECT_EQ(outcome.out, "");
    EXPECT_FALSE(fs::exists(scratch / "out"));
  }
}

TEST(Program, AFailedRunLeavesEarlierOutputWhole) {
  const Scratch scratch;
  scratch.write("report.json", "earlier");
  fs::create_directory(scratch / "car.wreck.glb");
  const Outcome outcome = run_crumple({"crash", "--no-media", "--out", scratch / ""});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("car.wreck.glb: cannot write it"));
  EXPECT_EQ(contents_of(scratch / "report.json"), "earlier");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch / ""), {}), 2);
}

TEST(Program, DefaultsAreThoseOfTheSpecification) {
  const nlohmann::json expected = nlohmann::json::parse(R"({
    "profile.resolution": [16, 8, 8], "profile.margin": 0.1, "profile.bounds": null, "profile.min_radius_cells": 1.25,
    "profile.deform_tags": [], "profile.rigid_tags": [], "profile.bounds_scale": 1.1, "profile.dents": true,
    "profile.crush_model": "speed", "profile.min_delta_v": 0.5, "profile.depth_per_speed": 0.03,
    "profile.max_dent_per_hit": 0.2, "profile.max_displacement": 0.6, "profile.base_radius": 0.3,
    "profile.radius_per_speed": 0.015, "profile.width_ratio": 1.5, "profile.crumple_depth": 3, "profile.drag": 0.3,
    "profile.noise": 0.3, "profile.buckle": 0.5, "profile.stiffness_zones": [], "profile.deform_collision": true,
    "profile.dent_abrasion": 0.2, "profile.abrasion_start": 0.03, "profile.min_scrape_speed": 1.5,
    "profile.scrape_wear": 0.05, "profile.scratch_rate": 0.05, "profile.scrape_radius": 0.3, "profile.max_wear": 0.2,
    "profile.max_scratch": 0.033, "profile.dirt_multiplier": 1, "wheels.surface_hold": 0.15,
    "wheels.ground_mask": "world", "wheels.intensity_parameter": "intensity",
    "collision.deform": true, "collision.block_tolerance": 0.05})");
  const nlohmann::json found = nlohmann::json::parse(run_crumple({"defaults", "--json"}).out);
  for (const auto& entry : expected.items())
    EXPECT_EQ(found.at(entry.key()), entry.value()) << entry.key();
}

TEST(Program, CheckListsTheProblemsOfEveryFile) {
  const Scratch scratch;
  const Outcome outcome =
      run_crumple({"check", scratch.write("bad.toml", "model = 'sedan'\nmass = -1\nup = 4"),
                   scratch.write("good.toml", "model = 'sedan'"), scratch / "lost.glb"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 3) << outcome.errors;
  EXPECT_THAT(outcome.out, HasSubstr("good.toml: ok"));
}

TEST(Docs, TheSettingsPageHoldsWhatDefaultsPrints) {
  EXPECT_THAT(contents_of(CRUMPLE_SOURCE "/docs/settings.md"),
              HasSubstr("```toml\n" + run_crumple({"defaults"}).out + "```"));
}

TEST(Docs, TheJoltExampleAddsAtMost30Lines) {
  std::istringstream example(contents_of(CRUMPLE_SOURCE "/examples/add_to_jolt.cpp"));
  int added = 0;
  for (std::string line; std::getline(example, line);) {
    const bool is_marked = line.ends_with("// +");
    added += is_marked ? 1 : 0;
    EXPECT_TRUE(is_marked || line.find("crumple") == std::string::npos) << line;
  }
  EXPECT_LE(added, 30);
}

}  // namespace
}  // namespace crumple::testing
