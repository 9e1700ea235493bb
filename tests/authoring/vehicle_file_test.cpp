#include "crumple/content.h"
#include "support/files.h"
#include "support/vehicles.h"

namespace crumple::testing {
namespace {

using authoring::read_vehicle_file;
using authoring::Vehicle;
using authoring::vehicle_file_text;

TEST(VehicleFile, GivesBackTheVehicleThatItWasWrittenFrom) {
  const Scratch scratch;
  const std::string text = vehicle_file_text(sedan(), scratch / "car.toml");
  const Vehicle again = must(authoring::fit(
      content::sedan_model(), must(read_vehicle_file(scratch.write("car.toml", text)))));
  EXPECT_EQ(vehicle_file_text(again, scratch / "car.toml"), text);
  EXPECT_EQ(again.definition.profile(), sedan().definition.profile());
  EXPECT_EQ(again.definition.description().collision, sedan().definition.description().collision);
  EXPECT_EQ(again.model.triangle_count(), sedan().model.triangle_count());
}

TEST(VehicleFile, OverridesEveryGuessAndSurvivesAReExport) {
  const authoring::VehicleSettings settings = must(read_vehicle_file(Scratch().write("car.toml", R"(
    model = "car.glb"
    length = "450 cm"
    mass = "1,2 t"
    wheel = [{name = "only", centre = [0.8, 0.35, 1.3], radius = 0.35, width = 0.2, nodes = ["WHEEL_FRONT_L"]}]
    part = [{name = "flap", nodes = ["wheel_rear_l", "shel"]}]
    collision = [{min = [-1, 0, -2], max = [1, 1, 2]}, {points = [[0, 1, 0]], radius = 0.5}]
    profile.stiffness_zones = [])")));
  // In another order, and in centimetres.
  authoring::Model model = box_car_model();
  std::ranges::reverse(model.meshes);
  for (authoring::Mesh& mesh : model.meshes) {
    for (Vec3& position : mesh.positions) position *= 100.0F;
  }
  const Vehicle vehicle = must(authoring::fit(model, settings));
  EXPECT_EQ(vehicle.mass, 1200);
  EXPECT_THAT(names_of(vehicle.wheels), ::testing::ElementsAre("only"));
  EXPECT_EQ(vehicle.roles[3].role, authoring::Role::wheel);
  EXPECT_EQ(vehicle.roles[1].role, authoring::Role::part);
  EXPECT_EQ(vehicle.definition.description().collision[1], CollisionShape::sphere({0, 1, 0}, 0.5F));
  EXPECT_TRUE(vehicle.definition.profile().stiffness_zones.empty());
  EXPECT_THAT(vehicle.model.warnings,
              ::testing::ElementsAre("the model has no node \"shel\"; did you mean \"shell\"?"));
}

TEST(VehicleFile, ReadsAsWindowsSavesIt) {
  const Scratch scratch;
  const std::string model = scratch.write("models/new car.glb", "");
  const std::string text =
      "Model = 'Models\\New Car.glb'\r\nMASS = 900\r\n[Profile]\r\nBuckle = \"0,25\"\r\n";
  for (const std::string& bytes : {text, "\xef\xbb\xbf" + text}) {
    const authoring::VehicleSettings settings =
        must(read_vehicle_file(scratch.write("car.toml", bytes)));
    EXPECT_EQ(settings.model, model);
    EXPECT_EQ(settings.mass, 900);
    EXPECT_EQ(settings.profile.buckle, 0.25F);
  }
}

TEST(VehicleFile, ListsEveryProblemWithItsLineAndKey) {
  const std::string message = refusal(read_vehicle_file(Scratch().write("car.toml", R"(format = 2
mas = 5
forward = "north"
[[wheel]]
name = "a"
centre = [0, 0]
[profile]
buckle = 9
[[part]]
name = ""
nodes = "door"
)")));
  for (const char* part :
       {"car.toml: model is missing", "car.toml:1: format: found 2, from a newer Crumple",
        "car.toml:2: mas: ", "car.toml:10: part.name: found the name \"\"",
        "did you mean \"mass\"?", "car.toml:3: forward: \"north\" is not an axis",
        "car.toml:6: wheel.centre: found [ 0, 0 ]",
        "car.toml:8: profile.buckle: the value is 9; allowed: 0 to 2"}) {
    EXPECT_THAT(message, HasSubstr(part));
  }
  EXPECT_THAT(refusal(read_vehicle_file(Scratch().write("car.toml", "\nmodel = ["))),
              HasSubstr("car.toml:2: it is not valid TOML"));
}

}  // namespace
}  // namespace crumple::testing
