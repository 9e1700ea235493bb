#include <glm/gtc/quaternion.hpp>
#include <map>

#include "crumple/authoring/export.h"
#include "crumple/content.h"
#include "support/files.h"
#include "support/vehicles.h"

namespace crumple::testing {
namespace {

using authoring::Axis;
using authoring::fit;
using authoring::Mesh;
using authoring::Model;
using authoring::Role;
using authoring::Vehicle;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

Model moved(Model model, const Mat3& matrix, Vec3 offset = Vec3(0.0F)) {
  for (Mesh& mesh : model.meshes) {
    for (Vec3& position : mesh.positions) position = matrix * position + offset;
  }
  return model;
}

Role role_of(const Vehicle& vehicle, const std::string& node) {
  const auto& meshes = vehicle.model.meshes;
  return vehicle.roles.at(std::ranges::find(meshes, node, &Mesh::name) - meshes.begin()).role;
}

void expect_box_car(const Vehicle& vehicle) {
  EXPECT_LT(glm::distance(vehicle.size, Vec3(1.8F, 1.4F, 4.5F)), 0.002F);
  ASSERT_THAT(names_of(vehicle.wheels),
              ElementsAre("front_left", "front_right", "rear_left", "rear_right"));
  EXPECT_LT(glm::distance(vehicle.wheels[0].centre, Vec3(0.8F, 0.35F, 1.3F)), 0.002F);
  EXPECT_NEAR(vehicle.wheels[0].radius, 0.35F, 0.002F);
  EXPECT_NEAR(vehicle.wheels[0].width, 0.2F, 0.008F);
  EXPECT_EQ(std::ranges::count(vehicle.roles, Role::wheel, &authoring::MeshRole::role), 4);
}

TEST(Fit, FindsTheFrameWhicheverWayTheModelLies) {
  const std::array<Vec3, 6> axes{
      {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
  for (std::size_t forward = 0; forward < 6; ++forward) {
    for (std::size_t up = 0; up < 6; ++up) {
      if (up / 2 == forward / 2) continue;
      const Vehicle vehicle = must(fit(
          moved(box_car_model(), Mat3(glm::cross(axes[up], axes[forward]), axes[up], axes[forward]),
                {5, 6, 7})));
      EXPECT_EQ(std::pair(vehicle.forward, vehicle.up),
                std::pair(static_cast<Axis>(forward), static_cast<Axis>(up)));
      expect_box_car(vehicle);
      if (vehicle.forward != Axis::plus_z)
        EXPECT_THAT(vehicle.model.warnings, Contains(HasSubstr("--forward")));
    }
  }
}

TEST(Fit, KeepsMetresKnowsCentimetresAndMillimetresAndScalesAllElse) {
  for (const auto& [factor, length] : {std::pair{0.5F, 2.25F},
                                       {4.0F, 18.0F},
                                       {80.0F, 3.6F},
                                       {800.0F, 3.6F},
                                       {0.2F, 4.5F},
                                       {10.0F, 4.5F}}) {
    const Vehicle vehicle = must(fit(moved(box_car_model(), Mat3(factor))));
    EXPECT_NEAR(vehicle.size.z, length, 1e-4F);
    if (length == 4.5F) EXPECT_THAT(vehicle.model.warnings, Contains(HasSubstr("--length")));
  }
  EXPECT_NEAR(must(fit(box_car_model(), {.length = 9.0F})).size.x, 3.6F, 1e-4F);
}

TEST(Fit, FindsWheelsByShapeInOneNamelessMesh) {
  Model model = box_car_model();
  for (; model.meshes.size() > 1; model.meshes.pop_back())
    merge(model.meshes[0], model.meshes.back());
  expect_box_car(must(fit(model)));
}

TEST(Fit, SplitsAnAxleAndStraightensASteeredWheel) {
  Model model = box_car_model();
  merge(model.meshes[3], model.meshes[4]);
  model.meshes.pop_back();
  const Vec3 centre{0.8F, 0.35F, 1.3F};
  for (Vec3& position : model.meshes[1].positions)
    position = centre + glm::angleAxis(0.4F, Vec3(0, 1, 0)) * (position - centre);
  for (Vec3& position : model.meshes[2].positions) {
    const Vec3 twin = centre * Vec3(-1, 1, 1);
    position = twin + glm::angleAxis(0.4F, Vec3(0, 1, 0)) * (position - twin);
  }
  expect_box_car(must(fit(model)));
}

TEST(Fit, ASteeringWheelIsNoWheelAndAWiperIsNoGlass) {
  Model model = box_car_model();
  const Box screen{{-0.7F, 1.0F, 0.8F}, {0.7F, 1.39F, 1.0F}};
  model.meshes.insert(model.meshes.end(),
                      {wheel_mesh("Wheel_4", {0.3F, 0.9F, 0.3F}),
                       box_mesh("BodyWindshieldWipers", screen), box_mesh("Object_7", screen, 1),
                       box_mesh("Bonet_10", {{-0.7F, 1.3F, 1.2F}, {0.7F, 1.35F, 2}})});
  const Vehicle vehicle = must(fit(model));
  expect_box_car(vehicle);
  EXPECT_EQ(role_of(vehicle, "Wheel_4"), Role::body);
  EXPECT_EQ(role_of(vehicle, "BodyWindshieldWipers"), Role::body);
  EXPECT_EQ(role_of(vehicle, "Object_7"), Role::glass);
  EXPECT_THAT(names_of(vehicle.parts), ElementsAre("bonnet"));
}

TEST(Fit, AWholeCarCalledDoorOrMirrorIsNeither) {
  Model model = box_car_model();
  model.meshes[0].path = {"Body_Mirror"};
  model.meshes.push_back(box_mesh("Door_L", {{0.85F, 0.3F, -0.5F}, {0.9F, 1, 0.5F}}));
  for (Mesh& mesh : model.meshes) mesh.path.insert(mesh.path.begin(), "Sedan_4Door");
  const Vehicle vehicle = must(fit(model));
  EXPECT_THAT(names_of(vehicle.parts), ElementsAre("door_left"));
  EXPECT_NEAR(vehicle.definition.lattice_bounds().max.z, 2.35F, 0.001F);
}

TEST(Fit, ANamelessPickupThatFacesBackwardsIsWarnedOf) {
  Model model{{box_mesh("a", {car_box.min, {0.9F, 0.9F, 2.25F}}),
               box_mesh("b", {{-0.8F, 0.9F, -1.3F}, {0.8F, 1.7F, 0.1F}})}};
  for (const Vec3 centre : CollisionShape::box({{-0.8F, 0.35F, -1.6F}, {0.8F, 0.35F, 1.2F}}).points)
    model.meshes.push_back(wheel_mesh("c", centre));
  EXPECT_THAT(must(fit(model)).model.warnings, Contains(HasSubstr("--forward -z")));
}

TEST(Fit, DropsTheFloorOfAZUpModel) {
  Model model = box_car_model();
  model.meshes.push_back(box_mesh("floor", {{-9, 0, -9}, {9, 0, 9}}));
  expect_box_car(must(fit(moved(model, Mat3({1, 0, 0}, {0, 0, 1}, {0, -1, 0})))));
}

TEST(Fit, TakesCollisionAndLevelsOfDetailFromNodeNamesAndDropsAFloor) {
  Model model = box_car_model();
  const Box half{car_box.min, {0.9F, 1, 0}};
  model.meshes.insert(model.meshes.end(),
                      {box_mesh("UCX_shell", half), box_mesh("shell_LOD1", car_box),
                       box_mesh("shadow", {{-9, 0, -9}, {9, 0, 9}})});
  const Vehicle vehicle = must(fit(model));
  expect_box_car(vehicle);
  ASSERT_EQ(vehicle.definition.description().collision.size(), 1);
  EXPECT_EQ(vehicle.definition.description().collision[0].bounds(), half);
  EXPECT_EQ(vehicle.roles.back().level_of_detail, 1);
  EXPECT_EQ(vehicle.source_triangles, box_car_model().triangle_count());
}

TEST(Fit, SplitsLongTrianglesWithoutCracksAndKeepsAttributes) {
  Model model{{box_mesh("shell", car_box)}};
  authoring::Attribute& coordinates =
      model.meshes[0].attributes.emplace_back(authoring::Attribute{"TEXCOORD_0", 2, {}});
  for (const Vec3 position : model.meshes[0].positions)
    coordinates.values.insert(coordinates.values.end(), {position.x, position.z});
  EXPECT_EQ(must(fit(model, {.tessellate = false})).model.triangle_count(), 12);

  const Vehicle vehicle = must(fit(model));
  const Mesh& mesh = vehicle.model.meshes[0];
  std::map<std::array<float, 6>, int> edges;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const std::size_t vertex = mesh.indices[i];
    const Vec3 a = mesh.positions[vertex];
    const Vec3 b = mesh.positions[mesh.indices[i / 3 * 3 + (i + 1) % 3]];
    ASSERT_LE(glm::length((a - b) / vehicle.definition.cell_size()), 0.5001F);
    ASSERT_NEAR(mesh.attributes[0].values[2 * vertex + 1], a.z, 1e-5F);
    ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
    --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
  }
  EXPECT_THAT(edges, ::testing::Each(::testing::Pair(::testing::_, 0)));
}

TEST(Fit, WheelsAndRigidMeshesDoNotDeform) {
  const Vehicle vehicle = box_car({.rigid_tags = {"shell"}});
  Body body(vehicle.definition);
  batter(body, 20, 1);
  const std::vector<Mesh> dented = must(authoring::dented_meshes(vehicle, body));
  for (std::size_t i = 0; i < dented.size(); ++i)
    EXPECT_EQ(dented[i].positions, vehicle.model.meshes[i].positions);
}

TEST(Fit, ATagThatWouldDentOnlyWheelsIsWarnedOf) {
  for (const char* tag : {"wheel", "wheel_front_l"}) {
    EXPECT_THAT(box_car({.deform_tags = {tag}}).model.warnings, Contains(HasSubstr("only wheels")));
    EXPECT_EQ(box_car({.deform_tags = {"paint"}, .rigid_tags = {tag}}).model.warnings,
              box_car().model.warnings);
  }
}

TEST(Fit, ZonesAndAFoldThatTheCallerSetsAreKept) {
  authoring::VehicleSettings settings{.length = 9.0F};
  settings.profile.stiffness_zones = {{{{0, 0, 0}, {1, 1, 1}}, 7.0F}};
  settings.profile.max_displacement = 2.0F * Profile{}.max_displacement;
  EXPECT_EQ(must(fit(box_car_model(), settings)).settings.profile, settings.profile);
  settings.resize(4.5F);
  EXPECT_EQ(must(fit(box_car_model(), settings)).settings.profile, settings.profile);
}

TEST(Fit, RefusesUnsoundMeshesFromMemory) {
  Model model = box_car_model();
  model.meshes[0].indices[0] = 99;
  EXPECT_THAT(refusal(fit(model)), HasSubstr("mesh \"shell\" uses vertex 99"));
  EXPECT_THAT(refusal(fit({})), HasSubstr("no triangles"));
  EXPECT_THAT(refusal(fit(box_car_model(), {.forward = Axis::plus_y, .up = Axis::minus_y})),
              HasSubstr("two different axes"));
}

TEST(Fit, TheSedansLengthIsThatOfItsMesh) {
  EXPECT_NEAR(must(content::sedan_settings().length), content::sedan_model().bounds().size().z,
              1e-5F);
  EXPECT_EQ(sedan().scale, 1.0F);
}

TEST(Fit, TheSedanHasAllItsPartsAndCollisionThatFollowsItsOutline) {
  const Vehicle& vehicle = sedan();
  EXPECT_THAT(vehicle.model.warnings, IsEmpty());
  EXPECT_EQ(vehicle.wheels.size(), 4);
  EXPECT_THAT(names_of(vehicle.parts),
              UnorderedElementsAre("bonnet", "boot_lid", "bumper_front", "bumper_rear",
                                   "mirror_left", "mirror_right", "door_front_left",
                                   "door_front_right", "door_rear_left", "door_rear_right"));
  EXPECT_THAT(names_of(vehicle.glass),
              UnorderedElementsAre("windscreen", "rear_window", "window_front_left",
                                   "window_front_right", "window_rear_left", "window_rear_right"));
  const std::vector<CollisionShape>& hulls = vehicle.definition.description().collision;
  EXPECT_LT(hulls.back().bounds().max.y, 1.1F);
  EXPECT_NEAR(hulls.back().bounds().max.z, 0.5F * vehicle.size.z, 0.001F);
  for (const CollisionShape& hull : hulls) EXPECT_LT(hull.bounds().max.x, 0.96F);  // No mirror.
  const Profile& profile = vehicle.definition.profile();
  EXPECT_EQ(profile.crush_model, CrushModel::force);
  EXPECT_NEAR(profile.max_displacement, 0.25F * vehicle.size.z, 0.01F);
  EXPECT_GT(stiffness_at(profile, {0, 0.5F, 0}), stiffness_at(profile, nose));

  const Profile by_speed =
      must(authoring::fit(box_car_model(), {.profile = {}})).definition.profile();
  EXPECT_EQ(by_speed.max_displacement, Profile{}.max_displacement);
  EXPECT_GT(stiffness_at(by_speed, {0, 0.5F, 0}), 2 * stiffness_at(by_speed, nose));
}

}  // namespace
}  // namespace crumple::testing
