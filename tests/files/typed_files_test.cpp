#include "crumple/authoring/settings_text.h"
#include "crumple/authoring/vehicle.h"
#include "files/samples.h"

namespace crumple::testing {
namespace {

authoring::VehicleSettings vehicle_in(const std::string& text) {
  return must(authoring::parse_vehicle_file(text, "car.toml"));
}

TEST(TypedFiles, ABackslashInAPathIsASeparatorUnlessItCanOnlyBeAnEscape) {
  for (const auto& [typed, meant] : std::vector<std::pair<std::string, std::string>>{
           {R"("new\users\tan.glb")", "new/users/tan.glb"},
           {R"("new\\tan.glb")", "new/tan.glb"},
           {R"('new\tan.glb')", "new/tan.glb"},
           {R"(" tan.glb ")", "tan.glb"},
           {R"("caf\u00e9.glb")", "café.glb"},
           {R"("rims 17\".glb" # "Big")", "rims 17\".glb"}}) {
    EXPECT_EQ(vehicle_in("model = " + typed).model, meant);
  }
  EXPECT_THAT(vehicle_in(R"(model = "sedan"
profile.rigid_tags = ["model = 'a\tb'"])")
                  .profile.rigid_tags,
              ElementsAre("model = 'a\tb'"));
}

TEST(TypedFiles, EveryPathOfAScenarioMayHaveBackslashes) {
  const Scratch scratch;
  Sample().write(scratch);
  scratch.write("looks/new.toml", "budget = 5");
  scratch.write("looks/roads.toml", "surface = [{name = 'mud'}]");
  const Outcome outcome = run_crumple({"RUN", scratch.write("run.toml", R"(duration = 0.1
effects = "Looks\new.toml"
set."wheels.surfaces" = "looks\roads.toml"
vehicle = [{model = "car\car.gltf"}]
action = [{do = "save", file = "saves\first.save"}])"),
                                       "--No-Media", "--out", scratch / "results\\today"});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(outcome.errors, ::testing::Not(HasSubstr("roads")));
  EXPECT_TRUE(fs::exists(scratch / "saves/first.save"));
  EXPECT_TRUE(fs::exists(scratch / "results/today/report.json"));
}

TEST(TypedFiles, WhatAWordProcessorDoesIsUndone) {
  for (const char* text :
       {"model = “sedan”\nforward =\u00a0‘−z’\ntessellate = False\nmass = “1,2\u2009t”",
        "model = \x93sedan\x94\nforward = '\x96z'\ntessellate = FALSE\nmass = 1200"}) {
    const authoring::VehicleSettings settings = vehicle_in(text);
    EXPECT_EQ(settings.model, "sedan");
    EXPECT_EQ(settings.forward, authoring::Axis::minus_z);
    EXPECT_FALSE(settings.tessellate);
    EXPECT_EQ(settings.mass, 1200);
  }
  EXPECT_THAT(vehicle_in("model = 'sedan'\nprofile.rigid_tags = '“True”'").profile.rigid_tags,
              ElementsAre("“True”"));
}

TEST(TypedFiles, ASyntaxErrorShowsTheLineAndTheCure) {
  for (const std::string line : {"mass = 1200 kg", "length = 4,1", "up = z"}) {
    EXPECT_THAT(
        refusal(authoring::parse_vehicle_file("model = 'sedan'\r\n" + line, "car.toml")),
        ::testing::AllOf(HasSubstr("car.toml:2: "), HasSubstr(line), HasSubstr("in quotes")));
  }
}

TEST(TypedFiles, AQuantityIsNeverInfiniteOrHalfRead) {
  EXPECT_THAT(refusal(authoring::parse_quantity("1e308 t", Unit::kilograms)),
              HasSubstr("too large"));
  for (const char* text : {"1 500 kg", "1.500,5 kg", "1'500"})
    EXPECT_THAT(refusal(authoring::parse_quantity(text, Unit::kilograms)), HasSubstr("thousands"));
  EXPECT_FALSE(authoring::parse_quantity("+-5", Unit::metres));
  EXPECT_FALSE(authoring::parse_quantity(std::string("5\0 cm", 5), Unit::metres));
}

}  // namespace
}  // namespace crumple::testing
