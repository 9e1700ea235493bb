// What holds across a world's systems: one reading of the engine, one reset, and the validator.

#include <set>

#include "crumple/physics_wrapper.h"
#include "world/engine_test.h"

namespace crumple::testing {
namespace {

class Systems : public OnEngine {};
INSTANTIATE_TEST_SUITE_P(Engines, Systems, ::testing::ValuesIn(app::engine_names()),
                         [](const auto& info) { return info.param; });

/// Counts the states that are read again although nothing has changed that body since.
class ReadCounter final : public PhysicsWrapper {
 public:
  using PhysicsWrapper::PhysicsWrapper;

  std::optional<RigidBodyState> state(RigidBodyId body) const override {
    ++(known.insert(body).second ? reads : repeats);
    return engine_.state(body);
  }
  void set_pose(RigidBodyId body, const Pose& pose) override {
    known.erase(body);
    engine_.set_pose(body, pose);
  }
  void set_velocity(RigidBodyId body, Vec3 linear, Vec3 angular) override {
    known.erase(body);
    engine_.set_velocity(body, linear, angular);
  }
  void set_up(RigidBodyId body, const BodySetup& setup) override {
    known.erase(body);
    engine_.set_up(body, setup);
  }

  mutable std::set<RigidBodyId> known;
  mutable int reads = 0;
  mutable int repeats = 0;
};

TEST_P(Systems, EachHalfOfAStepReadsABodysStateOnce) {
  const std::unique_ptr<app::Arena> arena = app::make_arena(GetParam());
  ReadCounter counter(arena->physics());
  World counted(counter);
  arena->add_obstacle({.size = {8, 3, 2}, .pose = {{0, 1.5, 4}}});
  std::vector<BodyId> cars;
  for (const double z : {0.0, -6.0}) {
    const RigidBodyId chassis = arena->add_car(bare_sedan(), {{0, 0, z}});
    cars.push_back(
        must(counted.add_body({.rigid_body = chassis, .definition = bare_sedan().definition})));
    arena->attach_wheels(chassis);
    arena->launch(chassis, {{0, 0, z}}, {0, 0, 22});
  }
  counter.repeats = 0;
  std::size_t part_events = 0;
  for (int step = 0; step < 90; ++step) {
    counter.known.clear();
    counted.before_step(1.0F / 60);
    arena->step(1.0F / 60);
    counter.known.clear();
    counted.after_step();
    part_events += counted.events().parts.size();
  }
  EXPECT_GT(counted.body(cars[1])->max_displacement(), 0.1F);
  EXPECT_GT(part_events, 0);
  EXPECT_GT(counter.reads, 360);
  EXPECT_EQ(counter.repeats, 0);
}

TEST_P(Systems, TheGameMayMoveABodyBetweenTheHalvesAndBetweenSteps) {
  start(bare_sedan());
  world().before_step(1.0F / 60);
  physics().set_pose(car.rigid_body, {{5, 0, 0}});
  EXPECT_NEAR(must(world().part(car.id, 0)).pose.position.x, 5.0, 1e-4);
  world().after_step();
  physics().set_pose(car.rigid_body, {{9, 0, 0}});
  EXPECT_NEAR(must(world().part(car.id, 0)).pose.position.x, 9.0, 1e-4);
}

TEST_P(Systems, ACopyDropsWhatTheOldStateHadYetToSufferAsALoadDoes) {
  for (const bool loads : {true, false}) {
    start(bare_sedan());
    const Body whole(vehicle->definition);
    const Bytes saved = must(world().save(car.id));
    // Its side slides along a wall, for less than one scrape command gathers.
    const double flank = 0.5 * vehicle->size.x;
    lab->add_obstacle("wall", {.size = {1, 3, 80}, .pose = {{flank + 0.5, 1.5, 0}}});
    lab->arena().launch(car.rigid_body, {}, {1.5F, 0, 15});
    while (world().counters().scrapes == 0) {
      ASSERT_LT(lab->time(), 1.0);
      lab->step(1.0F / 60);
    }
    lab->step(1.0F / 60);
    lab->step(1.0F / 60);
    const std::uint64_t scrapes = world().counters().scrapes;
    lab->arena().launch(car.rigid_body, {{-20, 0, 0}}, {});
    must(loads ? world().load(car.id, saved) : world().copy_from(car.id, whole));
    run_for(0.3);
    EXPECT_EQ(world().counters().scrapes, scrapes) << loads;
    EXPECT_EQ(body().hash(), whole.hash()) << loads;
  }
}

TEST_P(Systems, TheValidatorNamesDamageThatWentRoundTheLog) {
  const auto fault_after = [&](const std::function<void(Body&)>& meddle) {
    start(bare_sedan());
    must(world().open(car.id, 0));
    run_for(0.1);
    must(world().validate());
    meddle(const_cast<Body&>(body()));
    return refusal(world().validate());
  };
  EXPECT_THAT(fault_after([](Body& own) { must(own.set_pane(0, {GlassState::broken})); }),
              HasSubstr("body 1: the game has not been told of a pane"));
  EXPECT_THAT(fault_after([](Body& own) { must(own.set_part(0, PartState::off)); }),
              HasSubstr("does not match the part's state"));
}

}  // namespace
}  // namespace crumple::testing
