// Slips of the hand, each of which must be named and must lose nothing.

#include "crumple/authoring/vehicle.h"
#include "files/samples.h"

namespace crumple::testing {
namespace {

using ::testing::AllOf;

class Slips : public ::testing::Test {
 protected:
  static std::string refusal_of(const std::vector<std::string>& words) {
    const Outcome outcome = run_crumple(words);
    EXPECT_EQ(outcome.status, 2) << outcome.errors;
    return outcome.errors;
  }
  std::string refusal_of_file(const std::string& text,
                              const std::string& name = "file.toml") const {
    return refusal_of({"check", scratch.write(name, text)});
  }

  Scratch scratch;
};

TEST_F(Slips, CookingNeverReplacesAFileThatIsNotCooked) {
  const std::string buffer = scratch.write("car.bin", "the model's own buffer");
  EXPECT_THAT(refusal_of({"cook", "picket_fence", "--out", buffer}), HasSubstr("is left alone"));
  EXPECT_EQ(contents_of(buffer), "the model's own buffer");
  for (int time = 0; time < 2; ++time)
    EXPECT_EQ(run_crumple({"cook", "picket_fence", "--out", scratch / "game.pak"}).status, 0);
}

TEST_F(Slips, FittingReplacesOnlyAVehicleFileOfTheSameModel) {
  const std::string model = Sample().write(scratch);
  scratch.write("van.obj", tetrahedron_obj);
  for (const char* text : {"duration = 1", "model = 'sedan'", "model = 'van.obj'", "model ="}) {
    const std::string file = scratch.write("other.toml", text);
    EXPECT_THAT(refusal_of({"fit", model, "--out", file}), HasSubstr("is left alone"));
    EXPECT_EQ(contents_of(file), text);
  }
  for (const std::string& source : {model, std::string("trailer")}) {
    const std::string file = scratch.write("own.toml", "");
    for (const std::string& fitted : {source, source, file})
      EXPECT_EQ(run_crumple({"fit", fitted, "--out", file}).status, 0) << fitted;
  }
}

TEST_F(Slips, AnEmptyFileHasNothingToLose) {
  EXPECT_EQ(run_crumple({"cook", "crate", "--out", scratch.write("game.pak", "")}).status, 0);
  const std::string save = scratch.write("a.save", "");
  const std::string saving =
      scratch.write("run.toml", "duration = 0.1\naction = [{do = 'save', file = 'a.save'}]");
  EXPECT_EQ(run_crumple({"run", saving, "--no-media", "--out", scratch / "out"}).status, 0);
  EXPECT_FALSE(fs::is_empty(save));
}

TEST_F(Slips, EveryFaultOfAVehiclesListsIsNamedByItsKey) {
  EXPECT_THAT(
      refusal_of_file(R"(model = "sedan"
wheel = [{name = "a", centre = [0, 0, 0], radius = -1, width = -1}, {name = "A", centre = 1}]
[part]
name = "door"
nodes = "door"
on = "Door")"),
      AllOf(HasSubstr("wheel.radius: "), HasSubstr("wheel.width: "), HasSubstr("wheel.name: "),
            HasSubstr("wheel.centre: "), HasSubstr(":6: part.on: found its own name")));
}

TEST_F(Slips, AMistypedNameGetsASuggestion) {
  EXPECT_THAT(refusal_of({"fit", "seden"}), HasSubstr("did you mean \"sedan\""));
  EXPECT_THAT(refusal_of_file("modle = 'sedan'"), HasSubstr("did you mean \"model\""));
  EXPECT_THAT(run_crumple({"fit", "trailer", "--set", "profile.deform_tags=bodi"}).errors,
              HasSubstr("names no node, material or role; did you mean \"body\""));
  EXPECT_THAT(refusal_of_file(R"(duration = 1
prop = [{name = "fence", definition = "picket_fence"}]
action = [{do = "hit", target = "fense", at = [0, 0, 0], direction = [0, 0, 1], speed = 9},
          {do = "play_impact", tag = "Impact", at = [0, 0, 0], surface = "gravl"}])"),
              AllOf(HasSubstr("did you mean \"fence\""), HasSubstr("did you mean \"gravel\"")));
}

TEST_F(Slips, AModelInPlaceOfADefinitionIsNamedAsSuch) {
  const std::string model =
      scratch.write("fence.glb", std::string("glTF\2\0\0\0\x10\x27\0\0JSON{\"asset\":{}}", 28));
  EXPECT_THAT(refusal_of({"bake", model, "--out", scratch / "out"}), HasSubstr("not a text file"));
}

TEST_F(Slips, ALengthScalesThePointsOfAFileOrIsRefused) {
  ASSERT_EQ(
      run_crumple({"fit", "sedan", "--length", "2.3", "--out", scratch / "small.toml"}).status, 0);
  EXPECT_NEAR(
      must(authoring::read_vehicle_file(scratch / "small.toml")).profile.sensors[1].box.max.z, 1.11,
      0.01);
  const std::string file = scratch.write(
      "car.toml", "model = 'sedan'\ncollision = [{min = [-1, 0, -2], max = [1, 1, 2]}]");
  EXPECT_THAT(refusal_of({"fit", file, "--length", "8"}), HasSubstr("has no length to scale"));
  scratch.write("car.toml", "model = 'trailer'\ncollision = []");
  EXPECT_EQ(run_crumple({"fit", file, "--length", "8"}).status, 0);
}

TEST_F(Slips, AScenariosKeysThatWouldDoNothingAreRefused) {
  EXPECT_THAT(refusal_of_file(R"(duration = 1
vehicle = [{name = "car"}, {model = "trailer", hitched_to = "car", speed = 3}]
tree = [{species = "birch", count = 4, spacing = 3, size = [9, 9]}]
action = [{do = "play_impact", tag = "Impact"}])"),
              AllOf(HasSubstr("vehicle.speed: a trailer"), HasSubstr("tree.spacing: size is given"),
                    HasSubstr("action.at: it is missing")));
}

TEST_F(Slips, ALoadFindsItsSaveByTimeAndNotByItsPlaceInTheFile) {
  const auto scenario = [](const std::string& time) {
    return "duration = 1\naction = [{do = 'load', file = 'a.save', time = " + time +
           "}, {do = 'save', file = 'a.save', time = 0.2}]";
  };
  EXPECT_EQ(run_crumple({"check", scratch.write("good.toml", scenario("0.5"))}).status, 0);
  EXPECT_THAT(refusal_of_file(scenario("0.1")), HasSubstr(":2: action.file: "));
}

TEST_F(Slips, EveryBadRowOfACrashTableIsNamed) {
  const std::string heading = "nhtsa_test,config,vehicle,mass_kg,length_m,speed_ms,crush_mean_m\n";
  EXPECT_THAT(
      refusal_of_file(heading + "1,front_rigid,a,x,4,9,0.3\n2,front_rigid,a,1500,4,x,0.3", "t.csv"),
      AllOf(HasSubstr(":2: mass_kg"), HasSubstr(":3: speed_ms")));
  EXPECT_THAT(
      refusal_of_file(
          heading + "1,front_rigid_repeat,a,1500,4,9,0.3\n2,front_rigid_repeat,b,1500,4,9,0.3",
          "t.csv"),
      AllOf(HasSubstr(":2: test 1: it repeats a hit"), HasSubstr(":3: test 2: it repeats a hit")));
}

TEST_F(Slips, TheSedansOwnWreckReadsBackWithNoWarning) {
  ASSERT_EQ(run_crumple({"crash", "--no-media", "--out", scratch / "out"}).status, 0);
  EXPECT_THAT(must(authoring::read_model(scratch / "out/car.intact.glb")).warnings,
              ::testing::IsEmpty());
}

}  // namespace
}  // namespace crumple::testing
