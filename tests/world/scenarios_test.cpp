// The shipped scenarios, on every engine.

#include "lab/coat.h"
#include "support/allocations.h"
#include "support/stages.h"

namespace crumple::testing {
namespace {

using app::measure_coat;
using app::Side;

app::Scenario rail_at(float speed) {
  app::Scenario scenario = shipped("rail");
  scenario.vehicles[0].speed = speed;
  scenario.actions[1].what = app::Cruise{speed};
  return scenario;
}

TEST_P(OnStage, MudSettlesBehindTheWheelsAndLowOnTheSidesAndNotOnTheRoof) {
  const Body& car = run(shipped("mud"));
  for (const authoring::Wheel& wheel : sedan().wheels) {
    const Vec3 side{std::copysign(0.9F, wheel.centre.x), 0.35F, wheel.centre.z};
    EXPECT_GT(car.dirt_at(side - Vec3(0, 0, 0.65F)).mud, 0.8F);
    EXPECT_GT(car.dirt_at(side - Vec3(0, 0, 0.65F)).mud,
              car.dirt_at(side + Vec3(0, 0, 0.8F)).mud + 0.25F);
  }
  EXPECT_GT(car.dirt_at({0.9F, 0.3F, 0}).mud, 0.5F);
  EXPECT_LT(car.dirt_at({0.85F, 0.95F, 0}).mud, 0.1F);
  EXPECT_LT(measure_coat(car, Side::roof).dirt.mud, 0.005F);
  EXPECT_EQ(car.max_paint().wear, 0.0F);
}

TEST_P(OnStage, WaterTakesTheMudOffAndLeavesTheCarWet) {
  begin(shipped("ford"));
  run_until(9.5);
  const float muddy = body().mean_dirt().mud;
  EXPECT_GT(muddy, 0.15F);
  stage->finish();
  EXPECT_LT(body().mean_dirt().mud, 0.02F * muddy);
  EXPECT_GT(body().dirt_at({0.9F, 0.5F, 0}).wet, 0.9F);
}

TEST_P(OnStage, AsphaltAddsNoDirt) {
  app::Scenario scenario = shipped("mud");
  scenario.ground.clear();
  EXPECT_EQ(run(scenario).mean_dirt(), Dirt{});
  EXPECT_NEAR(state().pose.position.z, 138.9, 0.5);
  EXPECT_THAT(lab().wheel_events(), ::testing::IsEmpty());
}

TEST_P(OnStage, WheelsInTheAirOverMudAddNone) {
  app::Scenario scenario = shipped("jump");
  EXPECT_EQ(run(scenario).mean_dirt(), Dirt{});
  std::vector<bool> grounded;
  for (const auto& [surface, event] : lab().wheel_events()) {
    if (event.wheel.index == 0) grounded.push_back(event.wheel.grounded);
  }
  EXPECT_THAT(grounded, ::testing::ElementsAre(false, true));
  scenario.obstacles.clear();
  EXPECT_GT(run(scenario).mean_dirt().mud, 0.005F);
}

TEST_P(OnStage, TheRailScratchesItsSideOnlyAlongTheSlideWithinTheCaps) {
  const Body& car = run(shipped("rail"));
  EXPECT_GT(measure_coat(car, Side::left).scratch, 0.03F);
  EXPECT_GT(measure_coat(car, Side::left).wear, 0.15F);
  for (const Side side : {Side::right, Side::roof}) EXPECT_EQ(measure_coat(car, side).wear, 0.0F);
  EXPECT_GT(std::abs(car.max_paint().direction.z), 0.99F);
  EXPECT_LE(car.max_paint().wear, 0.2F);
  EXPECT_LE(car.max_paint().scratch, 0.033F);
  EXPECT_LT(car.max_displacement(), 0.02F);
}

TEST_P(OnStage, TheRailLeavesNothingAtWalkingPace) {
  app::Scenario scenario = rail_at(1);
  scenario.duration = 8;
  const Body& car = run(scenario);
  EXPECT_GT(lab().world().counters().contacts, 100U);
  EXPECT_EQ(car.hash(), Body(car.definition()).hash());
}

TEST_P(OnStage, AnotherPeerGetsTheSamePaintFromTheCommands) {
  begin(shipped("rail"));
  Body replica(body().definition(), {.stable_id = body().stable_id()});
  while (!stage->is_over()) {
    stage->step();
    for (const Command& command : lab().world().events().commands) must(replica.apply(command));
  }
  EXPECT_GT(replica.max_paint().scratch, 0.03F);
  EXPECT_EQ(replica.hash(), body().hash());
}

TEST_P(OnStage, DirtAgreesFrom30To240Hz) {
  for (const char* name : {"mud", "dust", "snow"}) {
    app::Scenario scenario = shipped(name);
    scenario.duration = 4;
    const Dirt usual = run(scenario).mean_dirt();
    for (const float rate : {30.0F, 240.0F}) {
      scenario.step_rate = rate;
      const Dirt dirt = run(scenario).mean_dirt();
      for (const DirtChannel channel : dirt_channels)
        EXPECT_NEAR(dirt[channel], usual[channel], 0.02F * usual[channel]) << name << rate;
    }
  }
}

TEST_P(OnStage, PaintAgreesFrom30To240HzWellUnderItsCaps) {
  app::Scenario scenario = with_profile(shipped("rail"), [](Profile& profile) {
    profile.scrape_wear = profile.scratch_rate = 0.01F;
    profile.max_wear = profile.max_scratch = 1;
  });
  std::vector<float> wears;
  std::vector<float> scratches;
  for (const float rate : {30.0F, 60.0F, 120.0F, 240.0F}) {
    scenario.step_rate = rate;
    wears.push_back(run(scenario).max_paint().wear);
    scratches.push_back(body().max_paint().scratch);
    EXPECT_LT(body().max_displacement(), 0.02F) << rate;
  }
  for (const std::vector<float>& amounts : {wears, scratches}) {
    EXPECT_LT(std::ranges::max(amounts) / std::ranges::min(amounts), 1.05F)
        << ::testing::PrintToString(amounts);
    EXPECT_THAT(amounts, ::testing::Each(::testing::FloatNear(0.37F, 0.05F)));
  }
}

TEST_P(OnStage, TheTrailerOnlyGetsDirty) {
  EXPECT_TRUE(run(shipped("trailer")).is_dented());
  EXPECT_FALSE(body(1).is_dented());
  EXPECT_GT(body(1).mean_dirt().mud, 0.05F);
  EXPECT_NEAR(glm::distance(state(0).pose.position, state(1).pose.position), 4.5, 0.3);
}

TEST_P(OnStage, TheCrusherFlattensTheRoofOnceAndRisesAgain) {
  app::Scenario scenario = shipped("crusher");
  scenario.duration = 9;
  const Vec3 roof{0, sedan().size.y, -0.3F};
  EXPECT_NEAR(depth_at(run(scenario), roof, {0, -1, 0}), 0.55F, 0.08F);
  EXPECT_EQ(stage->machines()[0].plate_height(), 3.0F);
}

TEST_P(OnStage, TheCarWashCleansWhatHasPassedThroughIt) {
  const Body& car = run(shipped("car_wash"));
  EXPECT_LT(car.dirt_at(nose).mud, 0.05F);
  EXPECT_GT(car.dirt_at(nose).wet, 0.7F);
  EXPECT_NEAR(car.dirt_at({0, 0.6F, -2.2F}).mud, 0.6F, 0.01F);
  run_until(9);
  EXPECT_LT(car.mean_dirt().mud, 0.01F);
}

TEST_P(OnStage, TheTowCarLapsTheProvingGroundAndHitsNothing) {
  app::Scenario scenario = shipped("proving_ground");
  scenario.step_rate = 60;
  begin(scenario);
  std::vector<std::string> met;
  run_until(110);
  for (const auto& [surface, event] : lab().wheel_events()) {
    if (std::ranges::count(met, surface) == 0) met.push_back(surface);
  }
  EXPECT_THAT(met, ::testing::IsSupersetOf({"asphalt", "mud", "snow", "dirt", "water"}));
  EXPECT_THAT(lab().dents(), ::testing::IsEmpty());
}

TEST_P(OnStage, TheLibrarysStepAllocatesNothingWhileCarsDrive) {
  if (!allocations_so_far()) GTEST_SKIP() << "allocations cannot be counted in this build";
  app::Scenario scenario{.vehicles = shipped("mud").vehicles};
  for (const Surface& row : SurfaceTable::shipped().rows) {
    scenario.ground.push_back(
        {row.name, {{0, 0, 20.0 + 10.0 * static_cast<double>(scenario.ground.size())}}, {100, 8}});
  }
  for (const double x : {-10.0, 10.0, 20.0})
    scenario.vehicles.push_back(
        {std::to_string(x), scenario.vehicles[0].vehicle, {{x, 0, -x}}, 20});
  begin(scenario);
  // One car is a wreck, and one has wheels from the game.
  World& world = lab().world();
  must(world.hit(lab().cars()[1].id, wall_hit(3)));
  const std::array given{
      WheelContact{.index = 0, .surface_speed = 9, .material = material_named("mud")}};
  must(world.set_wheel_contacts(lab().cars()[2].id, given));
  for (int step = 0; step < 2; ++step) stage->step();

  std::size_t allocations = 0;
  const auto count = [&](const auto& work) {
    const std::size_t before = must(allocations_so_far());
    work();
    allocations += must(allocations_so_far()) - before;
  };
  for (int step = 0; step < 420; ++step) {
    count([&] { world.before_step(1.0F / 60); });
    lab().arena().step(1.0F / 60);
    count([&] { must(world.set_wheel_contacts(lab().cars()[2].id, given)); });
    count([&] { world.after_step(); });
  }
  EXPECT_EQ(allocations, 0U);
  for (std::size_t car = 0; car < 4; ++car) EXPECT_NE(body(car).mean_dirt(), Dirt{});
  count([&] { must(world.hit(lab().cars()[0].id, wall_hit(9))); });
  EXPECT_GT(allocations, 0U) << "the count does not see the library's allocations";
}

INSTANTIATE_TEST_SUITE_P(Scenarios, OnStage, ::testing::ValuesIn(app::engine_names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace crumple::testing
