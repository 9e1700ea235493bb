#include <nlohmann/json.hpp>

#include "crumple/authoring/model.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

class Crash : public ::testing::Test {
 protected:
  /// The report.
  Json crash(Words arguments) const {
    arguments.insert(arguments.begin(), {"crash", "--no-media", "--json", "--out", scratch / ""});
    const Outcome outcome = run_crumple(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(outcome.out, contents_of(scratch / "report.json"));
    return Json::parse(outcome.out);
  }
  /// Likewise, with the engine stopping the car and the dent following.
  Json crash_by_speed(Words arguments) const {
    arguments.insert(arguments.end(), {"--set", "profile.crush_model=speed"});
    return crash(arguments);
  }
  static double crush(const Json& report, const char* side, const char* body = "car") {
    return report["bodies"][body]["crush"][side]["max"];
  }
  /// Each vertex of the body as it was, and how far it has moved.
  std::vector<std::pair<Vec3, Vec3>> moves() const {
    const auto read = [&](const char* name) {
      return must(authoring::read_model(scratch / name, {}, authoring::Spares::keep));
    };
    const authoring::Model intact = read("car.intact.glb");
    const authoring::Model wreck = read("car.wreck.glb");
    std::vector<std::pair<Vec3, Vec3>> found;
    for (std::size_t index = 0; index < intact.meshes.size(); ++index) {
      const authoring::Mesh& before = intact.meshes[index];
      const authoring::Mesh& after = wreck.meshes.at(index);
      EXPECT_TRUE(before.path == after.path && before.indices == after.indices);
      if (before.name().starts_with("wheel")) continue;
      for (std::size_t i = 0; i < before.positions.size(); ++i)
        found.emplace_back(before.positions[i], after.positions[i] - before.positions[i]);
    }
    return found;
  }
  /// The middle of the damage, the deepest counting most.
  Vec3 middle_of_damage() const {
    Vec3 sum(0.0F);
    float total = 0;
    for (const auto& [rest, move] : moves()) {
      sum += rest * glm::dot(move, move);
      total += glm::dot(move, move);
    }
    return sum / total;
  }
  void expect_valid_gltf() const {
    const Outcome outcome = run({"node", CRUMPLE_SOURCE "/tests/app/validate_gltf.js",
                                 scratch / "car.intact.glb", scratch / "car.wreck.glb"});
    if (outcome.status == 77 || outcome.status == 127)
      GTEST_SKIP() << "gltf-validator is not installed; ./dev test installs it";
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.errors;
  }

  Scratch scratch;
};

TEST_F(Crash, TheSedansDepthFollowsTheFormula) {
  for (const float speed : {0.4F, 2.0F, 8.0F, 14.0F, 20.0F}) {
    const Json report = crash_by_speed(
        {"--speed", std::to_string(speed), "--set", "profile.stiffness_zones=[]", "--set",
         "profile.max_dent_per_hit=1", "--set", "profile.max_displacement=1.2"});
    EXPECT_NEAR(crush(report, "front"), formula_depth(deep_profile(), speed), 0.015) << speed;
    for (const char* side : {"rear", "left", "right", "roof"})
      EXPECT_EQ(crush(report, side), 0) << side << speed;
    EXPECT_LE(report["bodies"]["car"]["collision_error"], 0.05);
  }
}

TEST_F(Crash, ASidesDepthFollowsTheFormulaToo) {
  EXPECT_NEAR(
      crush(crash_by_speed({"--side", "left", "--speed", "10", "--set",
                            "profile.stiffness_zones=[]", "--set", "profile.max_dent_per_hit=1"}),
            "left"),
      0.285, 0.015);
}

TEST_F(Crash, TheWreckFileHasAFlatFaceAndAnUntouchedTail) {
  const Json report = crash_by_speed({"--set", "profile.hinged_parts=false"});
  const double face = report["bodies"]["car"]["size"][2].get<double>() / 2 - crush(report, "front");
  for (const auto& [rest, move] : moves()) {
    ASSERT_LT(rest.z + move.z, face + 0.02);
    if (rest.z > face + 0.25) ASSERT_GT(rest.z + move.z, face - 0.06);
    if (rest.z < 0) ASSERT_EQ(move, Vec3(0.0F));
  }
  EXPECT_EQ(report["events"][0]["type"], "dent");
  EXPECT_NEAR(report["events"][0]["delta_v"], 56 / 3.6, 0.02);
  EXPECT_EQ(report["bodies"]["car"]["sensors"]["left_headlamp"], 1);
  expect_valid_gltf();
}

TEST_F(Crash, EachSideCanLeadIntoEachObstacle) {
  for (const char* side : {"front", "rear", "left", "right", "roof"}) {
    for (const char* into : {"wall", "pole", "car"}) {
      const Words words{"--side", side, "--into", into, "--set", "profile.stiffness_zones=[]"};
      // By force, two flanks that meet share the blow over all their length.
      for (const auto& [report, least] :
           {std::pair(crash_by_speed(words), 0.12), {crash(words), 0.09}}) {
        EXPECT_GT(crush(report, side), least) << side << " into " << into;
        EXPECT_GT(report["bodies"]["car"]["min_cell_volume"], 0.025);
      }
    }
  }
  EXPECT_GT(crush(crash({"--into", "car"}), "left", "other"), 0.1);
}

TEST_F(Crash, OffsetAndAngleGoTheDocumentedWay) {
  crash({"--offset", "30 cm"});
  EXPECT_GT(middle_of_damage().x, 0.25F);
  crash({"--offset", "-0.5", "--side", "rear", "--into", "pole"});
  EXPECT_NEAR(middle_of_damage().x, -0.5F, 0.15F);
  for (const char* side : {"left", "right"}) {
    crash_by_speed({"--offset", "0.6", "--side", side, "--into", "pole"});
    EXPECT_NEAR(middle_of_damage().z, 0.6F, 0.15F);
    crash({"--angle", "40", "--side", side, "--speed", "3"});
    EXPECT_GT(middle_of_damage().z, 1.0F);
  }
}

TEST_F(Crash, RepeatsExactlyAndAVehicleFileChangesNothing) {
  const Json first = crash({"--angle", "25"});
  ASSERT_EQ(run_crumple({"fit", "sedan", "--out", scratch / "sedan.toml"}).status, 0);
  EXPECT_EQ(crash({scratch / "sedan.toml", "--angle", "25"}), first);
}

TEST_F(Crash, ThePictureShowsTheDents) {
  const auto picture = [&](const char* creases) {
    EXPECT_EQ(run_crumple({"crash", "--out", scratch / "", "--set", creases}).status, 0);
    return must(authoring::decode({"", contents_of(scratch / "picture.png")}));
  };
  // Creases move nothing else: not the car, its collision or the camera.
  const authoring::Pixels smooth = picture("profile.crease_depth=0");
  const authoring::Pixels creased = picture("profile.crease_depth=0.05");
  EXPECT_THAT(contents_of(scratch / "pulse.svg"), HasSubstr("<polyline"));
  std::size_t paint = 0;
  std::size_t changed = 0;
  for (std::size_t at = 0; at < creased.rgba.size(); at += 4) {
    paint += creased.rgba[at + 2] > 2 * creased.rgba[at] ? 1 : 0;
    changed += std::abs(creased.rgba[at + 1] - smooth.rgba[at + 1]) > 16 ? 1 : 0;
  }
  const double pixels = creased.width * creased.height;
  EXPECT_NEAR(paint / pixels, 0.15, 0.1);
  // The crushed front fills about an eighth of the picture, and creases change most of its pixels.
  EXPECT_NEAR(changed / pixels, 0.09, 0.03);
}

struct SharedCar {
  const char* name;
  const char* file;
  std::size_t triangles;
  double length;
  std::size_t wheels;
  std::size_t doors;
  bool has_glass;
};

class SharedCars : public Crash, public ::testing::WithParamInterface<SharedCar> {};

TEST_P(SharedCars, FitAndCrashWithNoSetUp) {
  SKIP_WITHOUT_SHARED_MODELS();
  const SharedCar& car = GetParam();
  const Json fitted = Json::parse(run_crumple({"fit", shared_model(car.file), "--json"}).out);
  if (car.triangles != 0) EXPECT_EQ(fitted["triangles"], car.triangles);
  EXPECT_NEAR(fitted["size"][2], car.length, 0.05);
  EXPECT_EQ(fitted["forward"], car.length > 19 ? "-z" : "+z");
  EXPECT_EQ(fitted["wheels"].size(), car.wheels);
  EXPECT_EQ(std::ranges::count_if(fitted["parts"],
                                  [](const Json& part) {
                                    return part["name"].get<std::string>().starts_with("door");
                                  }),
            car.doors);
  EXPECT_EQ(!fitted["glass"].empty(), car.has_glass);

  const Json absorbed = crash({shared_model(car.file)});
  // The cartoon is a scale model, and the 20 m car has a long, thin nose.
  EXPECT_NEAR(crush(absorbed, "front"),
              car.length < 3    ? 0.35
              : car.length > 19 ? 0.85
                                : 0.55,
              0.15);
  EXPECT_NEAR(absorbed["bodies"]["car"]["pulse"]["restitution"], 0.15, 0.07);
  EXPECT_LT(absorbed["bodies"]["car"]["speed"], 0.05);

  const Json report =
      crash_by_speed({shared_model(car.file), "--set", "profile.stiffness_zones=[]"});
  EXPECT_NEAR(crush(report, "front"), 0.2, 0.015);
  EXPECT_EQ(crush(report, "rear"), 0);
  EXPECT_LT(report["bodies"]["car"]["speed"], 0.05);
  expect_valid_gltf();
}

INSTANTIATE_TEST_SUITE_P(
    Crash, SharedCars,
    ::testing::Values(
        SharedCar{"concept", "khronos-car-concept/car-concept.glb", 213347, 4.36, 4, 2, true},
        SharedCar{"cartoon", "cartoon-car/car.glb", 16161, 2.13, 4, 4, true},
        SharedCar{"centenario", "centenario/centenario.glb", 195575, 4.98, 4, 2, true},
        SharedCar{"f40", "stylized-f40/scene.gltf", 45222, 19.6, 4, 2, true},
        SharedCar{"kaykit", "kaykit-sedan/car_sedan.gltf", 1222, 4.5, 4, 0, false},
        SharedCar{"kaykit_fbx", "kaykit-sedan/fbx/car_sedan.fbx", 1222, 4.5, 4, 0, false},
        SharedCar{"kaykit_obj", "kaykit-sedan/obj/car_sedan.obj", 0, 4.5, 0, 0, false}),
    [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace crumple::testing
