#include "crumple/authoring/settings_text.h"
#include "crumple/authoring/vehicle.h"
#include "crumple/world_settings.h"
#include "files/samples.h"

namespace crumple::testing {
namespace {

authoring::VehicleSettings vehicle_in(const std::string& text) {
  return must(authoring::parse_vehicle_file(text, "car.toml"));
}

std::string problem_in(const std::string& text) {
  return refusal(authoring::parse_vehicle_file(text, "car.toml"));
}

TEST(TypedFiles, ABackslashThatTomlLeavesInAPathIsASeparator) {
  for (const auto& [typed, meant] : std::vector<std::pair<std::string, std::string>>{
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

TEST(TypedFiles, AnEscapeThatBreaksAPathIsNamed) {
  for (const std::string path : {R"("cars\old.glb")", R"("c:\users\a.glb")", R"("C:\Users\a.glb")",
                                 R"("cars\")", R"("cars\new.glb")"}) {
    EXPECT_THAT(problem_in("model = " + path),
                ::testing::AllOf(HasSubstr("car.toml:1: "), HasSubstr("backslash starts an escape"),
                                 HasSubstr("single quotes")));
  }
}

TEST(TypedFiles, PathsWhoseBackslashesAreValidEscapesStillOpenAndCheckWarns) {
  const Scratch scratch;
  scratch.write("looks/new.toml", "budget = 5");
  scratch.write("looks/roads.toml", "surface = [{name = 'mud'}]");
  const std::string file = scratch.write("run.toml", R"(duration = 0.1
effects = "Looks\new.toml"
set."wheels.surfaces" = "looks\roads.toml"
action = [{do = "save", file = "saves\first.save"}])");
  const Outcome outcome = run_crumple({"RUN", file, "--No-Media", "--out", scratch / "out"});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(outcome.errors, ::testing::Not(HasSubstr("roads")));
  EXPECT_TRUE(fs::exists(scratch / "saves/first.save"));
  const Outcome checked = run_crumple({"check", file});
  EXPECT_EQ(checked.status, 0);
  EXPECT_THAT(checked.errors, HasSubstr("run.toml:2: a path holds a control character"));
}

TEST(TypedFiles, AVehicleFileOfTheFirstReleaseFindsAModelWhoseNameIsNotUtf8) {
  const Scratch scratch;
  const std::string model = scratch.write("caf\xe9 \x80.glb", "");
  const std::string file = scratch.write("car.toml", "model = \"café €.glb\"");
  EXPECT_EQ(must(authoring::read_vehicle_file(file)).model, model);
}

TEST(TypedFiles, TextThatIsNotUtf8IsRefusedWithItsLineAndTheRemedy) {
  const std::string start = "model = 'sedan'\nprofile.rigid_tags = ";
  EXPECT_THAT(vehicle_in(start + "'Жигули'").profile.rigid_tags, ElementsAre("Жигули"));
  for (const auto& [text, line] :
       std::vector<std::pair<std::string, std::string>>{{start + "'\xc6\xe8\xe3\xf3\xeb\xe8'", "2"},
                                                        {start + "[] # caf\xe9", "2"},
                                                        {as_utf16(start + "[]"), "1"},
                                                        {as_utf16(start + "[]").substr(2), "1"}}) {
    EXPECT_THAT(problem_in(text),
                ::testing::AllOf(HasSubstr("car.toml: line " + line + " is not UTF-8"),
                                 HasSubstr("save it as UTF-8")));
  }
}

TEST(TypedFiles, WhatAWordProcessorDoesIsReadInsideQuotesAndNamedOutside) {
  const authoring::VehicleSettings settings = vehicle_in(
      "model = 'sedan'\nforward = '−z'\nmass = '1,2\u2009t'\nprofile.rigid_tags = '“True”'");
  EXPECT_EQ(settings.forward, authoring::Axis::minus_z);
  EXPECT_EQ(settings.mass, 1200);
  EXPECT_THAT(settings.profile.rigid_tags, ElementsAre("“True”"));
  for (const auto& [text, remedy] : std::vector<std::pair<std::string, std::string>>{
           {"model = “sedan”", "straight quotation marks"},
           {"mass =\u00a0900", "plain spaces"},
           {"tessellate = False", "in lower case"},
           {"model = 'sedan'\rmass = 900\r", "not CR alone"},
           {"# Mine\rmodel = 'sedan'\r", "not CR alone"}}) {
    EXPECT_THAT(problem_in(text), HasSubstr(remedy));
  }
}

TEST(TypedFiles, AnAssignmentWithBrokenQuotesIsNotTakenForABareWord) {
  WorldSettings world;
  const auto assign = [&](const std::string& value) {
    return refusal(authoring::assign(settings_of(world), "scrape.tag=" + value));
  };
  EXPECT_EQ(assign("Impact.Hit"), "no error");
  EXPECT_THAT(assign(R"("a\c")"), HasSubstr("backslash starts an escape"));
  EXPECT_THAT(assign("“Impact”"), HasSubstr("straight quotation marks"));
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
