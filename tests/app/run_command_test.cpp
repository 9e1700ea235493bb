#include <nlohmann/json.hpp>

#include "crumple/authoring/model.h"
#include "crumple/content.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

using Json = nlohmann::json;

class RunCommand : public ::testing::Test {
 protected:
  Outcome attempt(const std::string& text, const std::vector<std::string>& flags = {}) const {
    std::vector<std::string> words{
        "run", scratch.write("test.toml", text), "--no-media", "--json", "--out", scratch / "out"};
    words.insert(words.end(), flags.begin(), flags.end());
    return run_crumple(words);
  }
  Json report(const std::string& text, const std::vector<std::string>& flags = {}) const {
    const Outcome outcome = attempt(text, flags);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return Json::parse(outcome.out);
  }

  Scratch scratch;
};

TEST_F(RunCommand, RunsTheTablesAndActionsOfTheFormat) {
  const Json result = report(R"(
    duration = "5.5 s"
    step_rate = 60
    seed = 1
    view = [6, 2, 10]
    [set]
    profile.crush_model = "speed"
    profile.max_dent_per_hit = "10 cm"
    [[ground]]
    surface = "mud"
    at = [0, 0, 30]
    size = [10, 40]
    [[obstacle]]
    shape = "box"
    at = [0, 0, 70]
    size = [10, 3, 1]
    [[vehicle]]
    name = "car"
    model = "sedan"
    at = [0, 0, 0]
    heading = 0
    speed = "50 km/h"
    [[action]]
    time = 0
    do = "cruise"
    target = "car"
    speed = "50 km/h")");
  const Json& car = result["bodies"]["car"];
  EXPECT_NEAR(car["crush"]["front"]["max"], 0.1 / 0.45, 0.04);
  EXPECT_GT(car["dirt"]["mud"], 0.05);
  EXPECT_GT(car["paint"]["wear"], 0.02);
  EXPECT_GT(car["sides"]["rear"]["dirt"]["mud"],
            2 * car["sides"]["front"]["dirt"]["mud"].get<double>());
  const Json& first = result["events"][0];
  EXPECT_EQ(first["type"], "wheel_surface");
  EXPECT_EQ(first["surface"], "mud");
  EXPECT_EQ(first["source"], "car");
  EXPECT_NEAR(first["time"], (10 - 1.42) / 13.89, 0.03);
  EXPECT_TRUE(fs::exists(scratch / "out/car.wreck.glb"));
}

TEST_F(RunCommand, ActionsReachTheirTargetsInOrderOfTime) {
  const Json bodies = report(R"(
    duration = 1
    vehicle = [{name = "a"}, {name = "b", at = [10, 0, 0]}, {name = "c", at = [20, 0, 0], set = {profile.dirt_multiplier = 0}}]
    action = [
      {time = 1, do = "wash", target = "b"},
      {time = 0.5, do = "repair", target = "A"},
      {do = "fill", channel = "snow", amount = 0.4},
      {do = "hit", target = "a", at = [0, 0.6, 2.2], direction = [0, 0, -1], speed = 9},
      {do = "crush", target = "b", at = [0, 1.2, 0], direction = [0, -1, 0]},
      {do = "scrape", target = "c", at = [0.9, 0.6, 0], velocity = [0, 0, 5], duration = "1 s"},
      {do = "launch", target = "c", at = [50, 0, 0], heading = 90, speed = "36 km/h"}])")["bodies"];
  EXPECT_EQ(bodies["a"]["max_displacement"], 0.0);
  EXPECT_EQ(bodies["a"]["dirt"]["snow"], 0.4);
  EXPECT_GT(bodies["b"]["crush"]["roof"]["max"], 0.2);
  EXPECT_EQ(bodies["b"]["dirt"]["snow"], 0.0);
  EXPECT_EQ(bodies["c"]["dirt"]["snow"], 0.0);
  EXPECT_EQ(bodies["c"]["paint"]["scratch"], 0.033);
  EXPECT_NEAR(bodies["c"]["position"][0], 60.0, 0.2);
  EXPECT_NEAR(bodies["c"]["heading"], 90.0, 0.5);
}

TEST_F(RunCommand, AnUnnamedVehicleTakesNoNameThatTheFileGives) {
  const Json bodies =
      report("duration = 0\nvehicle = [{}, {name = 'car', at = [9, 0, 0]}]")["bodies"];
  EXPECT_EQ(bodies["car"]["position"][0], 9.0);
  EXPECT_EQ(bodies["car2"]["position"][0], 0.0);
}

TEST_F(RunCommand, TheSeedVariesPointHitsAndARunRepeats) {
  const std::string rest =
      "\nduration = 0.1\n[[vehicle]]\n[[action]]\ndo = 'hit'\nat = [0, 0.6, 2.2]\ndirection = [0, "
      "0, -1]\nspeed = 9";
  EXPECT_EQ(report("seed = 5" + rest), report("seed = 5" + rest));
  EXPECT_NE(report("seed = 5" + rest)["state_hash"], report("seed = 6" + rest)["state_hash"]);
}

TEST_F(RunCommand, FlagsOverrideTheFileAndPathsAreRelativeToIt) {
  scratch.write("parts/car.toml", "model = 'sedan'\nmass = 900\n[profile]\ndirt_multiplier = 0");
  scratch.write("parts/roads.toml", "[[surface]]\nname = 'chalk'\ndeposit = {dust = 0.5}");
  const std::string text = R"(
    duration = 1
    [set]
    wheels.surfaces = 'Parts\roads.toml'
    [[ground]]
    surface = "Chalk"
    size = [100, 100]
    [[vehicle]]
    model = 'parts\CAR.toml'
    speed = 10)";
  EXPECT_EQ(report(text)["bodies"]["car"]["dirt"]["dust"], 0.0);
  const Json car = report(text, {"--set", "profile.dirt_multiplier=1", "--set",
                                 "profile.dust_shape.all_over=0"})["bodies"]["car"];
  EXPECT_EQ(car["mass"], 900.0);
  EXPECT_GT(car["dirt"]["dust"], 0.05);
  EXPECT_EQ(car["sides"]["roof"]["dirt"]["dust"], 0.0);
}

TEST_F(RunCommand, ASurfaceTableThatDoesNotLoadIsOneWarningButFailsCheck) {
  const Outcome outcome =
      attempt("duration = 0.2\nset.wheels.surfaces = 'lost.toml'\n[[vehicle]]\nspeed = 5");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("lost.toml: there is no such file"));
  EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
  EXPECT_EQ(run_crumple({"check", scratch / "test.toml"}).status, 2);
}

TEST_F(RunCommand, EachFaultIsNamedWithItsLineBeforeAnythingRuns) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"duraton = 3", ":1: duraton: there is no such key; allowed: format, duration,"},
      {"duraton = 3", "did you mean \"duration\"?"},
      {"duration = nan", ":1: duration: \"nan\" is not a finite number"},
      {"duration = '3 kg'", "has the unit \"kg\""},
      {"step_rate = 1e9", "allowed: 20 to 2000 Hz"},
      {"duration = [", ":1: it is not valid TOML"},
      {"[[vehicles]]\n[[action]]\ndo = 'wash'\ntarget = 'car'", "did you mean \"vehicle\"?"},
      {"[[vehicle]]\nnmae = 'a'\n[[action]]\ndo = 'wash'\ntarget = 'a'", "did you mean \"name\"?"},
      {"[[obstacle]]\nshape = 'poel'\nsize = [0.3, 3, 0]", "did you mean \"pole\"?"},
      {"vehicle = [{}, {}]\n[set]\nprofile.resolution = [64, 8, 8]", ":2: set: profile.resolution"},
      {"[set]\n'profile.mud_shape.fan' = 'x'", ":2: set.profile.mud_shape.fan: \"x\""},
      {"[[vehicle]]\n[[action]]\ndo = 'repair'\nat = [0, 0, 0]", "action.radius: it is missing"},
      {"vehicle = [{model = 'cars\\x.glb'}]", "cars/x.glb: there is no such file"},
      {"# nothing", "the file is empty"},
      {"format = 2", "from a newer Crumple"},
      {"[set]\nprofile.bukle = 1",
       ":2: set.profile.bukle: there is no such setting; did you mean \"profile.buckle\"?"},
      {"[set.profile]\nmud_shape = {fan = 99}", "fan is 99; allowed: 0 to 10"},
      {"[[ground]]\nsurface = 'mudd'\nsize = [1, 1]",
       ":2: ground.surface: found \"mudd\"; allowed: asphalt,"},
      {"[[ground]]\nsurface = 'mud'\nsize = [1, 1, 1]", ":3: ground.size: found 3 numbers"},
      {"\n[[obstacle]]\nshape = 'box'", ":2: obstacle.size: it is missing"},
      {"[[obstacle]]\nsize = [1, -1, 1]", ":2: obstacle.size: \"-1\" is out of range"},
      {"[[obstacle]]\nsize = [1, 1, 1]\nat = [0, inf, 0]",
       ":3: obstacle.at: \"inf\" is not a finite number"},
      {"[[vehicle]]\nmass = '1,500 kg'", ":2: vehicle.mass: \"1,500 kg\" is ambiguous"},
      {"[[vehicle]]\nmodel = 'lost.glb'", "lost.glb: there is no such file"},
      {"[[vehicle]]\nname = '../car'", "characters that a file's name may have"},
      {"[[vehicle]]\nname = 'a'\n[[vehicle]]\nname = 'A'",
       ":4: vehicle.name: found \"A\"; allowed: a name that nothing else has"},
      {"[[vehicle]]\nset.profile.resolution = [64, 8, 8]", "atlas.slot_width"},
      {"[[vehicle]]\n[[action]]\ndo = 'wsh'", ":3: action.do: found \"wsh\"; allowed: drive,"},
      {"[[vehicle]]\n[[action]]\ndo = 'wash'\ntarget = 'cra'",
       ":4: action.target: found \"cra\"; allowed: car"},
      {"[[vehicle]]\n[[action]]\ndo = 'drive'\nthrottle = 2",
       ":4: action.throttle: \"2\" is out of range; allowed: -1 to 1"},
      {"[[vehicle]]\n[[action]]\ndo = 'cruise'\nsped = 2", "did you mean \"speed\"?"},
      {"[[action]]\ndo = 'drive'", "action.target: it is missing, and there are 0 vehicles"},
      {"[[vehicle]]\n[[action]]\ndo = 'hit'\nat = [0, 0, 9]\ndirection = [0, 0, 1]\nspeed = 1",
       ":4: action.at: the hit at (0, 0, 9) is outside"}};
  for (const auto& [text, message] : cases) {
    const Outcome outcome = attempt(text);
    EXPECT_EQ(outcome.status, 2) << text;
    EXPECT_THAT(outcome.errors, HasSubstr(message));
    EXPECT_THAT(outcome.errors, HasSubstr("test.toml"));
    EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
    EXPECT_EQ(outcome.out, "");
    EXPECT_FALSE(fs::exists(scratch / "out"));
  }
}

TEST_F(RunCommand, AllOfAFilesFaultsAreListed) {
  const Outcome outcome =
      attempt("duration = -1\n[[ground]]\nsurface = 1\nsize = 2\n[[action]]\ntime = 1");
  EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 4) << outcome.errors;
  EXPECT_THAT(run_crumple({"run", "mudd"}).errors, HasSubstr("did you mean \"mud\"?"));
}

TEST_F(RunCommand, WhatEditorsDoToAFileChangesNothing) {
  const std::string clean = "duration = 1.5\n[[vehicle]]\nspeed = \"10.5 km/h\"\n";
  const std::string untidy = "Duration = '1,5 s'\r\n[[VEHICLE]]\r\nSpeed = '10,5kph'\r\n";
  EXPECT_EQ(report("\xef\xbb\xbf" + untidy), report(clean));
}

TEST_F(RunCommand, EveryShippedScenarioPassesCheck) {
  std::vector<std::string> words{"check"};
  for (const auto& [name, text] : content::scenarios())
    words.push_back(std::string(CRUMPLE_SOURCE "/content/scenarios/").append(name) + ".toml");
  const Outcome outcome = run_crumple(words);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.errors, "");
  EXPECT_THAT(outcome.out, HasSubstr("mud.toml: ok, a scenario of 10 s"));
}

TEST_F(RunCommand, ThePictureShowsTheEffectsOfTheScenariosOwnFile) {
  const std::string effects = scratch.write("green.toml", R"(
[[effect]]
name = "sparks"
layer = [{shape = "clod", count = 400, size = "20 cm", life = "5 s", colour = "#00ff00"}]
)");
  EXPECT_THAT(run_crumple({"check", effects}).out, HasSubstr("ok, particle effects"));
  const std::string text = R"(
duration = "0.2 s"
effects = "green.toml"
vehicle = [{}]
action = [{do = "play_impact", tag = "Impact.Vehicle.Crash", at = [0, 1.8, 0]}]
)";
  ASSERT_EQ(run_crumple({"run", scratch.write("a.toml", text), "--out", scratch / "out"}).status,
            0);
  const authoring::Pixels picture =
      must(authoring::decode({"", contents_of(scratch / "out/picture.png")}));
  int green = 0;
  for (std::size_t at = 0; at < picture.rgba.size(); at += 4)
    green += picture.rgba[at + 1] > 60 + std::max(picture.rgba[at], picture.rgba[at + 2]) ? 1 : 0;
  EXPECT_GT(green, 2000);

  scratch.write("green.toml", "[[effect]]\nname = 'sparks'\nlayer = [{shape = 'cube'}]");
  EXPECT_THAT(attempt(text).errors, HasSubstr("green.toml:3"));
}

TEST_F(RunCommand, ThePictureShowsTheMud) {
  const auto brown_share = [&](const char* amount) {
    const std::string text =
        std::string(
            "duration = 0\n[[vehicle]]\n[[action]]\ndo = 'fill'\nchannel = 'mud'\namount = ") +
        amount;
    EXPECT_EQ(
        run_crumple({"run", scratch.write("mud.toml", text), "--out", scratch / "out"}).status, 0);
    const authoring::Pixels picture =
        must(authoring::decode({"", contents_of(scratch / "out/picture.png")}));
    double brown = 0;
    for (std::size_t at = 0; at < picture.rgba.size(); at += 4)
      brown += picture.rgba[at] > picture.rgba[at + 2] + 20 ? 4 : 0;
    return brown / static_cast<double>(picture.rgba.size());
  };
  EXPECT_LT(brown_share("0"), 0.01);
  EXPECT_GT(brown_share("0.9"), 0.1);
}

}  // namespace
}  // namespace crumple::testing
