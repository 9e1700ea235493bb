#include "crumple/content.h"
#include "world/engine_test.h"

namespace crumple::testing {
namespace {

const authoring::Vehicle& sedan_by_speed() {
  static const authoring::Vehicle vehicle = [] {
    authoring::VehicleSettings settings = content::sedan_settings();
    settings.profile.crush_model = CrushModel::speed;
    return must(authoring::fit(content::sedan_model(), settings));
  }();
  return vehicle;
}

TEST_P(OnEngine, ACrashFollowsTheFormulaWithOneEvent) {
  for (const float speed : {2.0F, 5.0F, 11.0F, 20.0F}) {
    start(box_car(deep_profile()));
    const RigidBodyId wall = add_wall();
    drive(speed);
    EXPECT_NEAR(depth_at(body(), nose), formula_depth(deep_profile(), speed), 0.015F) << speed;
    // The car may go on to strike the ground.
    const auto is_wall = [&](const DentEvent& dent) { return dent.other.rigid_body == wall; };
    ASSERT_EQ(std::ranges::count_if(lab->dents(), is_wall), 1) << speed;
    const DentEvent& dent = lab->dents()[0];
    EXPECT_EQ(std::pair(dent.dented.body, dent.other.rigid_body), std::pair(car.id, wall));
    EXPECT_NEAR(dent.time, 0.75 / speed, 0.03);
    EXPECT_NEAR(dent.delta_v, speed, 0.15F);
    EXPECT_NEAR(dent.normal.z, -1, 0.01F);
    EXPECT_NEAR(dent.point.z, 3, 0.1);
    EXPECT_NEAR(dent.energy / (750 * speed * speed), 0.85F, 0.16F);
  }
}

TEST_P(OnEngine, APoleIsMeasuredAndLeavesANotch) {
  start(box_car(deep_profile()));
  add_pole();
  drive(15);
  EXPECT_NEAR(depth_at(body(), nose), 0.435F, 0.015F);
  for (const float x : {-0.85F, 0.85F}) EXPECT_LT(depth_at(body(), nose + Vec3(x, 0, 0)), 0.02F);
}

TEST_P(OnEngine, CrushIsTheSameFrom30To240Hz) {
  for (const bool is_pole : {false, true}) {
    std::vector<float> depths;
    for (const float rate : {30.0F, 50.0F, 60.0F, 120.0F, 240.0F}) {
      start(box_car(deep_profile()));
      is_pole ? add_pole() : static_cast<void>(add_wall());
      drive(15, rate);
      depths.push_back(depth_at(body(), nose));
    }
    EXPECT_GT(std::ranges::min(depths), 0.95F * std::ranges::max(depths))
        << ::testing::PrintToString(depths);
    EXPECT_GT(std::ranges::min(depths), 0.4F);
  }
}

TEST_P(OnEngine, AFastObliqueBlowAtALowStepRateIsNotLost) {
  for (const float speed : {20.0F, 45.0F, 90.0F}) {
    for (const float angle : {0.0F, 0.4F}) {
      start();
      lab->add_obstacle("wall", {.size = {40, 3, 6},
                                 .pose = {{0, 1.5, 7}, glm::angleAxis(angle, Vec3(0, 1, 0))}});
      drive(speed, 30);
      const DentEvent hardest = std::ranges::max(
          lab->dents().empty() ? std::vector<DentEvent>(1) : lab->dents(), {}, &DentEvent::delta_v);
      EXPECT_NEAR(hardest.body_point.z, 2.25F, 0.03F) << speed << " " << angle;
      EXPECT_NEAR(hardest.depth, 0.2F, 0.002F);
    }
  }
}

TEST_P(OnEngine, ASecondCrashGoesDeeper) {
  start();
  add_wall();
  drive(12);
  drive(12);
  EXPECT_EQ(lab->dents().size(), 2);
  EXPECT_NEAR(depth_at(body(), nose), 0.4F, 0.02F);
}

TEST_P(OnEngine, ASideThatStrikesWithOneEndAndThenTheOtherIsCrushedOnce) {
  for (const float degrees : {89.5F, 90.0F, 91.0F}) {
    start(sedan_by_speed());
    add_wall();
    lab->arena().launch(car.rigid_body,
                        {{0, 0, 1.9}, glm::angleAxis(glm::radians(degrees), Vec3(0, 1, 0))},
                        {0, 0, 15});
    run_for(1.5);
    EXPECT_NEAR(depth_at(body(), {-0.9F, 0.6F, 0}, {1, 0, 0}), 0.2F, 0.05F) << degrees;
  }
}

TEST_P(OnEngine, AWallOfManyPanelsPressesLikeOne) {
  start();
  for (int panel = -4; panel <= 4; ++panel)
    lab->add_obstacle("panel", {.size = {0.25F, 3, 2}, .pose = {{0.25 * panel, 1.5, 4}}});
  drive(5);
  for (const float x : {-0.8F, -0.4F, 0.0F, 0.4F, 0.8F})
    EXPECT_NEAR(depth_at(body(), nose + Vec3(x, 0, 0)), 0.135F, 0.025F) << x;
}

TEST_P(OnEngine, OneBodyThatTouchesInTwoPlacesDentsBothAndNothingBetween) {
  start();
  const std::vector posts{CollisionShape::box({{-1.5F, 0, 0}, {-0.6F, 1.5F, 1}}),
                          CollisionShape::box({{0.6F, 0, 0}, {1.5F, 1.5F, 1}})};
  const authoring::Vehicle gateway = must(authoring::fit(
      {{box_mesh("gate", {{-1.5F, 0, -2}, {1.5F, 1.5F, 2}})}}, {.mass = 1e6F, .collision = posts}));
  lab->arena().add_car(gateway, {{0, 0, 3}});
  drive(10);
  for (const float x : {-0.8F, 0.8F})
    EXPECT_NEAR(depth_at(body(), nose + Vec3(x, 0, 0)), 0.2F, 0.02F) << x;
  EXPECT_LT(depth_at(body(), nose), 0.05F);
}

TEST_P(OnEngine, ACrateAgainstAWallDentsLikeTheWall) {
  start();
  add_wall();
  lab->add_obstacle("crate", {.size = {1, 1, 0.5F}, .pose = {{0, 0.5, 2.75}}, .mass = 100});
  drive(15);
  EXPECT_GT(depth_at(body(), nose), 0.18F);
}

TEST_P(OnEngine, TheEventHasTheWholeBlowWhereverInAStepItFalls) {
  for (int phase = 0; phase < 25; ++phase) {
    start();
    add_wall();
    lab->arena().launch(car.rigid_body, {{0, 0, 0.6 + 0.002 * phase}}, {0, 0, 3});
    run_for(0.3);
    ASSERT_EQ(lab->dents().size(), 1) << phase;
    EXPECT_NEAR(lab->dents()[0].depth, 0.075F, 0.006F) << phase;
    EXPECT_NEAR(lab->dents()[0].depth, depth_at(body(), nose), 0.003F) << phase;
  }
}

TEST_P(OnEngine, RestingAndNudgingLeaveNoMark) {
  start();
  add_wall();
  lab->arena().launch(car.rigid_body, {{0, 0, 0.7}}, {0, 0, 0.45F});
  run_for(1, 30);
  EXPECT_LT(lab->state(car.rigid_body).linear_velocity.z, 0.05F);
  lab->arena().launch(car.rigid_body,
                      {{0, 1.405, -3}, glm::angleAxis(glm::pi<float>(), Vec3(0, 0, 1))}, {});
  run_for(3, 20);
  EXPECT_FALSE(body().is_dented());
}

TEST_P(OnEngine, AConeLeavesNoMarkAndATruckADeepOne) {
  for (const float mass : {5.0F, 1500.0F, 30000.0F}) {
    start(box_car(deep_profile()));
    lab->add_obstacle("load", {.size = {2.4F, 1.2F, 1.5F}, .pose = {{0, 0.6, 3.75}}, .mass = mass});
    drive(15);
    const float expected = formula_depth(deep_profile(), 15 * mass / (mass + 1500));
    EXPECT_NEAR(depth_at(body(), nose), expected, 0.1F * expected) << mass;
  }
}

TEST_P(OnEngine, TwoCarsHeadOnEachDentAsAgainstAWall) {
  start(box_car(deep_profile()));
  const Pose facing{{0, 0, 6}, glm::angleAxis(glm::pi<float>(), Vec3(0, 1, 0))};
  const Car other = lab->add_car("other", *vehicle, facing);
  lab->arena().launch(other.rigid_body, facing, {0, 0, -10});
  drive(10);
  EXPECT_NEAR(depth_at(body(), nose), 0.285F, 0.025F);
  EXPECT_NEAR(depth_at(lab->body(other), nose), 0.285F, 0.025F);
  ASSERT_EQ(lab->dents().size(), 2);
  EXPECT_EQ(lab->dents()[0].other.body, lab->dents()[1].dented.body);
}

TEST_P(OnEngine, WithNoPressesLeftAHitIsAPointHit) {
  start(box_car(), {.dents = {.presses_per_step = 0}});
  add_wall();
  drive(10);
  EXPECT_EQ(world().counters().presses, 0);
  EXPECT_GE(world().counters().point_hits, 1);
  EXPECT_GT(body().max_displacement(), 0.1F);
}

TEST_P(OnEngine, AContactOutsideTheLatticeIsDroppedAndCounted) {
  start(box_car({.bounds = Box{car_box.min, {0.9F, 1.4F, 1.0F}}}));
  add_wall();
  drive(10);
  EXPECT_FALSE(body().is_dented());
  EXPECT_EQ(world().counters().contacts_outside_lattice, 1);
}

TEST_P(OnEngine, AnotherWorldGetsTheSameWreckFromTheLastVersionsAlone) {
  // By force, the swing of its tail may be part of the first crash.
  for (const auto& [model, least_dents] : {std::pair(&sedan_by_speed(), 2), {&sedan(), 1}}) {
    start(*model);
    add_wall();
    app::Lab replica(GetParam());
    const Car copy = replica.add_car("car", *vehicle);
    lab->arena().launch(car.rigid_body, {{0, 0, -1}, glm::angleAxis(0.9F, Vec3(0, 1, 0))},
                        {0, 0, 20});
    for (int step = 0; step < 240; ++step) {
      lab->step(1.0F / 60);
      for (const Command& command : world().events().commands) {
        if (command.last) EXPECT_TRUE(must(replica.world().apply(command)));
      }
    }
    EXPECT_GE(lab->dents().size(), least_dents);
    EXPECT_EQ(replica.body(copy).hash(), body().hash());
  }
}

}  // namespace
}  // namespace crumple::testing
