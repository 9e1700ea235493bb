// The same results far from the origin, across a shift of it, and on either engine.

#include "crumple/content.h"
#include "crumple/origin.h"
#include "lab/crush.h"
#include "net/match.h"
#include "scenario/crash_test.h"
#include "support/stages.h"

namespace crumple::testing {
namespace {

app::Scenario wall_crash(const std::string& engine, WorldPoint at) {
  app::Scenario scenario =
      app::crash_scenario(std::make_shared<authoring::Vehicle>(sedan()), {}, {}, engine);
  scenario.vehicles.front().pose.position += at;
  for (app::ScenarioObstacle& each : scenario.obstacles) each.obstacle.pose.position += at;
  return scenario;
}

class Anywhere : public OnStage {
 protected:
  float crush_at(WorldPoint at) {
    return app::measure_crush(sedan(), run(wall_crash(GetParam(), at)), app::Side::front).mean;
  }
};

INSTANTIATE_TEST_SUITE_P(Engines, Anywhere, ::testing::ValuesIn(app::engine_names()),
                         [](const auto& info) { return info.param; });

TEST_P(Anywhere, ACrashTwentyKilometresOutGivesTheSameCrush) {
  const float near = crush_at({});
  EXPECT_GT(near, 0.35F);
  for (const WorldPoint at : {WorldPoint(20000, 0, 0), {0, 0, 20000}, {-14142, 0, -14142}})
    EXPECT_NEAR(crush_at(at) / near, 1.0F, 0.05F) << at.x << " " << at.z;
}

TEST_P(Anywhere, TheOriginMayShiftWhileATreeFallsAndACarFolds) {
  struct Result {
    float crush;
    float fall;
    WorldPoint car;
    WorldPoint tree;
  };
  const auto drive = [&](Vec3 shift) {
    const std::unique_ptr<app::Arena> arena = app::make_arena(GetParam());
    const WorldPoint start(5e6, 0, -3e6);
    ShiftedPhysics physics(arena->physics(), start);
    World world(physics);
    arena->add_obstacle({.size = {8, 3, 2}, .pose = {{0, 1.5, 17}}});
    const RigidBodyId chassis = arena->add_car(sedan(), {});
    const BodyId car = must(world.add_body({chassis, sedan().definition}));
    arena->attach_wheels(chassis);
    Scenery& scenery = world.scenery();
    must(scenery.add(std::array{
        Placement{1, must(scenery.define(Species{})), {start + WorldPoint(0.5, 0, 6)}}}));
    arena->launch(chassis, {}, {0, 0, 20});
    for (int step = 0; step < 120; ++step) {
      const Vec3 by = step % 2 == 0 ? shift : -0.9F * shift;
      arena->move_all(-by);
      must(physics.set_origin(physics.origin() + WorldPoint(by)));
      world.before_step(1.0F / 60);
      arena->step(1.0F / 60);
      world.after_step();
    }
    const auto tree = must(scenery.status(1));
    return Result{app::measure_crush(sedan(), *world.body(car), app::Side::front).mean,
                  tree.bend_angle, must(physics.state(chassis)).pose.position - start,
                  must(physics.state(tree.rigid_body)).pose.position - start};
  };
  const Result still = drive({});
  const Result shifted = drive({100, 0, -70});
  EXPECT_GT(still.crush, 0.3F);
  EXPECT_GT(still.fall, 0.5F);
  EXPECT_NEAR(shifted.crush / still.crush, 1.0F, 0.05F);
  EXPECT_NEAR(shifted.fall, still.fall, 0.15F);
  EXPECT_LT(glm::distance(shifted.car, still.car), 0.3);
  EXPECT_LT(glm::distance(shifted.tree, still.tree), 0.5);
}

TEST_P(Anywhere, EveryShippedScenarioRunsToItsEnd) {
  for (const auto& [name, text] : content::scenarios()) {
    const app::Scenario scenario = shipped(std::string(name));
    if (!scenario.peers.empty()) {
      app::Match match(scenario, GetParam());
      match.finish();
      EXPECT_EQ(match.peer(0).lab().world().state_hash(),
                match.server().lab().world().state_hash());
      continue;
    }
    run(scenario);
    for (std::size_t car = 0; car < lab().cars().size(); ++car) {
      EXPECT_GT(state(car).centre_of_mass.y, 0.0) << name;
      EXPECT_LT(glm::length(state(car).linear_velocity), 40.0F) << name;
    }
  }
}

TEST(BothEngines, GiveTheSameCrushAndEachOthersCommandsTheSameHash) {
  if (app::engine_names().size() < 2) GTEST_SKIP() << "this build has one engine";
  std::vector<float> crushes;
  for (const auto& [engine, other] : {std::pair{"jolt", "bullet"}, {"bullet", "jolt"}}) {
    app::Stage stage(wall_crash(engine, {}), engine);
    app::Lab replica(other);
    const app::Car copy = replica.add_car("car", sedan());
    while (!stage.is_over()) {
      stage.step();
      for (const Command& command : stage.lab().world().events().commands)
        must(replica.world().apply(command));
    }
    const Body& wreck = stage.lab().body(stage.lab().player());
    EXPECT_EQ(replica.body(copy).hash(), wreck.hash()) << engine;
    crushes.push_back(app::measure_crush(sedan(), wreck, app::Side::front).mean);
  }
  EXPECT_NEAR(crushes[1] / crushes[0], 1.0F, 0.1F);
}

}  // namespace
}  // namespace crumple::testing
