#include "world/engine_test.h"

namespace crumple::testing {
namespace {

TEST_P(OnEngine, HullsAreBuiltWithinTheStepsBudget) {
  start(sedan(), {.collision = {.rebuilds_per_step = 2}});
  must(world().hit(car.id, pole_hit(20, {0.9F, 0.6F, 0}, {-1, 0, 0})));
  int steps = 0;
  for (; world().collision(car.id).pending; ++steps) {
    const std::uint64_t before = world().counters().hulls_built;
    lab->step(1.0F / 60);
    ASSERT_LE(world().counters().hulls_built - before, 2);
    ASSERT_LT(steps, 100);
  }
  EXPECT_GT(steps, 1);
  EXPECT_LE(world().collision(car.id).error, 0.05F);
}

TEST_P(OnEngine, AHitIsTheSameWorkFor1000And200000Vertices) {
  const auto work_for = [&](int per_side) {
    authoring::Model model = box_car_model();
    authoring::Mesh& shell = model.meshes[0] = {{"shell"}};
    for (const Vertex& vertex : box_vertices(per_side)) {
      const auto index = static_cast<std::uint32_t>(shell.positions.size());
      shell.positions.push_back(vertex.position);
      shell.normals.push_back(vertex.normal);
      if (index >= 2) shell.indices.insert(shell.indices.end(), {index - 2, index - 1, index});
    }
    start(must(authoring::fit(model, {.tessellate = false})));
    must(world().hit(car.id, pole_hit(15)));
    run_for(0.2);
    std::size_t corners = 0;
    for (const Block& block : world().collision(car.id).blocks) corners += block.points.size();
    return std::array{world().counters().hulls_built, corners,
                      world().update_atlas().uploads()[0].texels.size()};
  };
  const auto plain = work_for(13);
  const auto detailed = work_for(183);
  for (std::size_t i = 0; i < plain.size(); ++i)
    EXPECT_NEAR(1.0 * detailed[i] / plain[i], 1.0, 0.1) << i;
}

TEST_P(OnEngine, EitherSwitchKeepsTheCollisionAsItWas) {
  for (const bool in_profile : {false, true}) {
    start(box_car({.deform_collision = !in_profile}), {.collision = {.deform = in_profile}});
    must(world().hit(car.id, wall_hit(15)));
    run_for(0.1);
    EXPECT_TRUE(body().is_dented());
    EXPECT_NEAR(collision_z(0), 2.25F, 0.015F);
  }
}

TEST_P(OnEngine, SensorsFireAtEachThresholdBothWays) {
  start(box_car({.sensors = {{"engine", {nose - 0.2F, nose}, 0.3F, {0.25F, 0.9F}}}}));
  must(world().hit(car.id, wall_hit(15)));
  run_for(0.1);
  must(world().repair(car.id));
  run_for(0.1);
  ASSERT_EQ(lab->sensor_events().size(), 2);
  for (const auto& [time, name, event] : lab->sensor_events()) {
    EXPECT_EQ(event.threshold, 0.25F);
    EXPECT_EQ(event.rising, time < 0.05);
  }
}

TEST_P(OnEngine, ARadialHitReachesOnlyBodiesInItsSphere) {
  start();
  const Car distant = lab->add_car("distant", *vehicle, {{20, 0, 0}});
  must(world().radial_hit({2, 0.6, 0}, 5, 10));
  run_for(0.01);
  EXPECT_GT(depth_at(body(), {0.9F, 0.6F, 0}, {-1, 0, 0}), 0.1F);
  EXPECT_FALSE(lab->body(distant).is_dented());
  EXPECT_EQ(lab->dents().size(), 1);
}

TEST_P(OnEngine, ARepairDuringAnEpisodeIsNotUndone) {
  start();
  add_wall();
  lab->arena().launch(car.rigid_body, {}, {0, 0, 10});
  run_for(0.2);
  ASSERT_TRUE(body().is_dented());
  lab->arena().launch(car.rigid_body, {}, {});
  must(world().repair(car.id));
  run_for(1.5);
  EXPECT_FALSE(body().is_dented());
}

TEST_P(OnEngine, AHitStraightAfterARepairDents) {
  start();
  add_wall();
  for (const float speed : {15.0F, 4.0F}) {
    must(world().repair(car.id));
    lab->arena().launch(car.rigid_body, {{0, 0, 0.3}}, {0, 0, speed});
    run_for(0.25);
    EXPECT_NEAR(depth_at(body(), nose), formula_depth({}, speed), 0.015F);
  }
}

TEST_P(OnEngine, ABodyNeedsOnlyItsRigidBodyAndOldIdsNameNothing) {
  start();
  EXPECT_THAT(refusal(world().add_body({.rigid_body = car.rigid_body})),
              HasSubstr("already belongs"));
  EXPECT_THAT(refusal(world().add_body({.rigid_body = {777}})), HasSubstr("does not exist"));
  EXPECT_TRUE(world().remove_body(car.id));
  const BodyId again = must(world().add_body({.rigid_body = car.rigid_body, .stable_id = 42}));
  EXPECT_EQ(world().body(again)->stable_id(), 42);
  EXPECT_NEAR(world().body(again)->definition().lattice_bounds().max.z, 2.35F, 0.01F);
  EXPECT_EQ(world().body(car.id), nullptr);
  EXPECT_FALSE(world().remove_body(car.id));
  EXPECT_THAT(refusal(world().hit(car.id, wall_hit(5))), HasSubstr("no body"));
}

}  // namespace
}  // namespace crumple::testing
