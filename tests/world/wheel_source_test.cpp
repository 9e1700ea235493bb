#include "world/engine_test.h"

namespace crumple::testing {
namespace {

/// A crate with no vehicle of the engine's own, high enough for its one wheel to touch the ground.
BodyId add_sledge(app::Lab& lab, WheelDescription wheel, double height = 0.5) {
  const RigidBodyId crate =
      lab.add_obstacle("sledge", {.size = {1, 0.2F, 2}, .pose = {{20, height, 0}}, .mass = 100});
  lab.arena().launch(crate, {{20, height, 0}}, {0, 0, 8});
  return must(lab.world().add_body(
      {.rigid_body = crate,
       .definition = must(BodyDefinition::create(
           {{}, {CollisionShape::box({{-0.5F, -0.1F, -1}, {0.5F, 0.1F, 1}})}, {wheel}}))}));
}

TEST_P(OnEngine, TheEnginesOwnVehicleIsTheWheelSource) {
  start();
  lab->arena().add_patch({"snow", {{5, 0, 0}}, {10, 100}});
  lab->arena().launch(car.rigid_body, {}, {0, 0, -6});
  run_for(0.5);
  const std::span<const WheelContact> wheels = world().wheels(car.id);
  ASSERT_EQ(wheels.size(), 4U);
  for (const WheelContact& wheel : wheels) {
    const Vec3 hub = vehicle->wheels[wheel.index].centre;
    EXPECT_TRUE(wheel.grounded);
    EXPECT_EQ(wheel.material, material_named(hub.x > 0 ? "snow" : "asphalt"));
    EXPECT_NEAR(wheel.surface_speed, -6.0F, 0.3F);
    EXPECT_LT(wheel.slip, 0.3F);
    EXPECT_LT(
        glm::distance(lab->state(car.rigid_body).pose.to_body(wheel.point), hub * Vec3(1, 0, 1)),
        0.03F);
  }
  EXPECT_EQ(world().counters().wheel_rays, 0U);
}

TEST_P(OnEngine, TheGamesListComesBeforeTheEnginesVehicleUntilItIsWithdrawn) {
  start();
  must(world().set_wheel_contacts(car.id, std::array{WheelContact{.index = 7}}));
  run_for(0.05);
  EXPECT_EQ(world().wheels(car.id).size(), 1U);
  must(world().set_wheel_contacts(car.id, {}));
  run_for(0.05);
  EXPECT_EQ(world().wheels(car.id).size(), 4U);
}

TEST_P(OnEngine, RaysUnderListedWheelsReachTheProbeMarginPastTheTyre) {
  for (const auto& [height, touches] : {std::pair{0.58, true}, {0.62, false}}) {
    start();
    lab->arena().add_patch({"mud", {{20, 0, 0}}, {4, 100}});
    // Its radius is half its mesh's height: 0.3 m.
    const BodyId sledge =
        add_sledge(*lab, {{0, -0.2F, 0.5F}, 0, {{0, -0.5F, 0}, {0.2F, 0.1F, 0.6F}}}, height);
    lab->step(0.01F);
    ASSERT_EQ(world().wheels(sledge).size(), 1U);
    const WheelContact wheel = world().wheels(sledge)[0];
    EXPECT_EQ(wheel.grounded, touches);
    EXPECT_FLOAT_EQ(wheel.radius, 0.3F);
    EXPECT_NEAR(wheel.surface_speed, 8.0F, 0.01F);
    EXPECT_EQ(wheel.material, touches ? material_named("mud") : MaterialId{});

    must(world().set_wheel_centres(sledge, std::array{Vec3(0, -0.3F, 0.5F)}));
    run_for(0.2);
    EXPECT_GT(world().body(sledge)->mean_dirt().mud, 0.0F);
  }
}

TEST_P(OnEngine, WheelRaysMeetOnlyTheKindsOfTheGroundMask) {
  for (const BodyKind kind : {BodyKind::world, BodyKind::character}) {
    start(box_car(), {.wheels = {.ground_mask = KindMask::of(kind)}});
    const BodyId sledge = add_sledge(*lab, {{0, -0.2F, 0}, 0.3F});
    lab->step(0.01F);
    EXPECT_EQ(world().wheels(sledge)[0].grounded, kind == BodyKind::world);
  }
}

TEST_P(OnEngine, ABodyWithNoWheelSourceStaysClean) {
  start();
  lab->arena().add_patch({"mud", {}, {100, 100}});
  const BodyId sledge = add_sledge(*lab, {}, 0.1);
  run_for(1);
  EXPECT_THAT(world().wheels(sledge), ::testing::IsEmpty());
  EXPECT_EQ(world().body(sledge)->mean_dirt(), Dirt{});
}

TEST_P(OnEngine, AWorldRayGivesTheFirstBodyButTheIgnoredOne) {
  start();
  const RigidBodyId wall = add_wall();
  Ray ray{{0, 0.7, -10}, {0, 0, 1}, 20};
  EXPECT_EQ(must(physics().cast_world_ray(ray)).body, car.rigid_body);
  ray.ignored = car.rigid_body;
  const RayHit hit = must(physics().cast_world_ray(ray));
  EXPECT_EQ(hit.body, wall);
  EXPECT_NEAR(hit.point.z, 3.0, 0.01);
  EXPECT_NEAR(hit.normal.z, -1.0F, 0.01F);
  ray.length = 12;
  EXPECT_FALSE(physics().cast_world_ray(ray));
}

TEST_P(OnEngine, ADentedMountMovesItsWheelsContact) {
  start(box_car(deep_profile()));
  run_for(0.1);
  const auto contact_z = [&] {
    return lab->state(car.rigid_body).pose.to_body(world().wheels(car.id)[0].point).z;
  };
  const float before = contact_z();
  must(world().hit(car.id, wall_hit(20)));
  run_for(0.5);
  EXPECT_LT(body().wheel_mount(0).offset.z, -0.05F);
  EXPECT_NEAR(contact_z() - before, body().wheel_mount(0).offset.z, 0.03F);
}

TEST_P(OnEngine, SettingsAndDefinitionsChangeWhileItRuns) {
  start();
  must(world().hit(car.id, pole_hit(12)));
  run_for(0.2);
  const float dented = collision_z(0);
  const std::uint64_t hash = body().hash();

  must(world().set_settings({.collision = {.deform = false}}));
  run_for(0.1);
  EXPECT_GT(collision_z(0), dented + 0.1F);
  EXPECT_THAT(refusal(world().set_settings({.atlas = {.slot_width = 16}})),
              HasSubstr("needs a slot"));
  EXPECT_FALSE(world().settings().collision.deform);

  must(world().set_settings({.atlas = {.slots = 2}}));
  BodyDescription description = vehicle->definition.description();
  description.profile.buckle = 1;
  must(world().redefine(car.id, must(BodyDefinition::create(description))));
  run_for(0.2);
  EXPECT_NEAR(collision_z(0), dented, 0.03F);
  EXPECT_EQ(body().hash(), hash);
  EXPECT_EQ(world().update_atlas().slots_in_use(), 1);
}

TEST_P(OnEngine, TheWorldDrawsBlocksAndWheelContacts) {
  start();
  run_for(0.1);
  DebugDrawing drawing;
  world().draw_debug({.wheels = true}, drawing);
  ASSERT_EQ(drawing.markers.size(), 4U);
  EXPECT_EQ(drawing.markers[0].label, "asphalt");
  drawing.clear();
  world().draw_debug({.blocks = true}, drawing, car.id);
  const std::size_t whole = drawing.lines.size();
  must(world().hit(car.id, pole_hit(12)));
  run_for(0.2);
  drawing.clear();
  world().draw_debug({.blocks = true}, drawing, car.id);
  EXPECT_GT(drawing.lines.size(), whole);
}

}  // namespace
}  // namespace crumple::testing
