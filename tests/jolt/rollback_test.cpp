// A game that saves its system in every step, and goes back to run some steps again.

#include <deque>

#include "jolt/game.h"
//
#include <Jolt/Physics/StateRecorderImpl.h>

namespace crumple::jolt {
namespace {

/// The recipe of docs/integration.md, with a rollback of `depth` steps after every step.
struct RollingGame : Game {
  explicit RollingGame(int steps_back) : Game(0), depth(steps_back) {}

  void advance(int steps) {
    for (int step = 0; step < steps; ++step) {
      physics.save_state(history.emplace_back());
      run(1);
      if (std::ssize(history) > depth) history.pop_front();
      if (history.empty()) continue;
      history.front().Rewind();
      const Result<void> restored =
          physics.restore_state(history.front(), static_cast<int>(history.size()));
      ASSERT_TRUE(restored) << restored.error().message;
      for (JPH::StateRecorderImpl& saved : history) {
        saved.Clear();
        physics.save_state(saved);
        run(1, StepKind::resimulation);
      }
    }
  }

  int depth;
  std::deque<JPH::StateRecorderImpl> history;  ///< From before each of the last steps.
};

TEST_F(Jolt, ARollbackIsExactForACarWhileAnotherLosesItsDoorAndSceneryComesAndGoes) {
  std::vector<std::pair<WorldPoint, float>> ends;
  for (const int depth : {0, 1, 6}) {
    RollingGame game(depth);
    game.add_ground();
    const BodyId parked = game.add_car_with_door(game.add_box({20, 0.6F, 0}));
    Scenery& scenery = game.world.scenery();
    const std::array placed{Placement{1, scenery.define(cube()).value(), {{-20, 0.2, 0}}},
                            Placement{2, scenery.define(Species{}).value(), {{-40, 0, 0}}}};
    ASSERT_TRUE(scenery.add(placed) && scenery.arm(2) && game.world.open(parked, 0));
    // Its constraint comes after Crumple's two, and so moves in Jolt's list when they go.
    JPH::Body& chassis = game.add_box({0, 1.3F, 0}, {0, 0, 10});
    const JPH::VehicleConstraint& vehicle = game.add_wheels(chassis);
    game.add_car(chassis);

    game.advance(8);
    ASSERT_TRUE(game.world.detach(parked, 0));
    game.advance(3);
    ASSERT_TRUE(scenery.shatter(1) && scenery.shatter(2, {5, 0, 0}));
    game.advance(8);
    ASSERT_TRUE(game.world.repair(parked) && game.world.open(parked, 0));
    game.advance(3);
    game.world.clear_debris();
    EXPECT_EQ(scenery.remove(std::array<std::uint64_t, 2>{1, 2}), 2U);
    game.advance(8);
    ends.emplace_back(point_from_jolt(chassis.GetPosition()),
                      vehicle.GetWheel(0)->GetRotationAngle());
  }
  EXPECT_GT(ends[0].first.z, 4.0);
  EXPECT_EQ(ends[1], ends[0]);
  EXPECT_EQ(ends[2], ends[0]);
}

TEST_F(Jolt, DebrisAndLostPartsKeepTheirPaceThroughRollbacksAndTheCarDoesNotMeetThem) {
  std::vector<std::array<WorldPoint, 3>> ends;
  for (const int depth : {0, 12}) {
    RollingGame game(depth);
    const JPH::Body& chassis = game.add_box({0, 0, 0}, {-10, 0, 0});
    const BodyId car = game.add_car_with_door(chassis);
    Scenery& scenery = game.world.scenery();
    ASSERT_TRUE(
        scenery.add(std::array{Placement{1, scenery.define(cube()).value(), {{0, 0, 30}}}}));
    game.advance(12);
    ASSERT_TRUE(game.world.detach(car, 0) && scenery.shatter(1, {0, 0, 8}));
    game.advance(30);
    ASSERT_EQ(game.world.debris().size(), 1U);
    ends.push_back({point_from_jolt(chassis.GetPosition()), game.door_of(car).pose.position,
                    game.world.debris()[0].pose.position});
  }
  EXPECT_GT(ends[0][2].z, 30.5);
  for (std::size_t index = 0; index < 3; ++index)
    EXPECT_LT(glm::distance(ends[1][index], ends[0][index]), 1e-3) << index;
}

TEST_F(Jolt, ADoorOpensAndATreeFallsAtTheirOwnPaceThroughRollbacks) {
  std::vector<std::array<float, 2>> angles;
  for (const int depth : {0, 10}) {
    RollingGame game(depth);
    const BodyId car = game.add_car_with_door(game.add_box({20, 0, 0}, {0, 0, 5}));
    Scenery& scenery = game.world.scenery();
    ASSERT_TRUE(scenery.add(std::array{Placement{1, scenery.define(Species{}).value()}}));
    ASSERT_TRUE(game.world.open(car, 0) && scenery.shatter(1, {2, 0, 0}));
    game.advance(24);
    angles.push_back(
        {game.door_of(car).angle, scenery.status(1).value_or(SceneryStatus{}).bend_angle});
  }
  for (std::size_t index = 0; index < 2; ++index) {
    EXPECT_GT(angles[0][index], 0.3F) << index;
    EXPECT_NEAR(angles[1][index], angles[0][index], 0.03F) << index;
  }
}

TEST_F(Jolt, AnOpenDoorGoesBackWithItsCar) {
  Game game;
  const JPH::Body& chassis = game.add_box({0, 0, 0}, {0, 0, 20});
  const BodyId car = game.add_car_with_door(chassis);
  JPH::StateRecorderImpl saved;
  game.physics.save_state(saved);
  ASSERT_TRUE(game.world.open(car, 0));
  game.run(90);
  const float angle = game.door_of(car).angle;
  ASSERT_TRUE(game.physics.restore_state(saved, 0));
  EXPECT_EQ(chassis.GetPosition().GetZ(), 0);
  EXPECT_NEAR(game.door_of(car).pose.to_world({0.9F, 0, 1}).z, 1, 0.01);
  game.run(1);
  EXPECT_EQ(game.door_of(car).state, PartState::swinging);
  EXPECT_NEAR(game.door_of(car).angle, angle, 0.05F);
}

TEST_F(Jolt, RestoredContactsDoNotHoldUpAShapeThatHasBeenDentedSince) {
  Game game;
  game.add_ground();
  const JPH::Body& chassis = game.add_box({0, 0.6F, 0});
  const RigidBodyId id = Physics::wrap(chassis.GetID());
  ASSERT_TRUE(game.physics.watch(id, BodyKind::vehicle));
  game.run(10);
  JPH::StateRecorderImpl saved;
  game.physics.save_state(saved);
  const std::array thinner{CollisionShape::box({{-0.9F, -0.3F, -2.2F}, {0.9F, 0.6F, 2.2F}})};
  ASSERT_TRUE(game.physics.set_blocks(id, as_blocks(thinner)));
  game.run(5);
  const double fallen = chassis.GetPosition().GetY();
  ASSERT_LT(fallen, 0.57);
  for (int round = 0; round < 2; ++round) {
    ASSERT_TRUE(game.physics.restore_state(saved, 5));
    saved.Clear();
    game.physics.save_state(saved);
    game.run(5, StepKind::resimulation);
    EXPECT_EQ(chassis.GetPosition().GetY(), fallen);
  }
}

TEST_F(Jolt, TheGamesFilterChoosesWhatIsSaved) {
  struct Filter final : JPH::StateRecorderFilter {
    bool ShouldSaveBody(const JPH::Body& body) const override { return body.GetUserData() == 1; }
    bool ShouldSaveConstraint(const JPH::Constraint& /*constraint*/) const override {
      return false;
    }
  } filter;
  Game game;
  JPH::Body& chosen = game.add_box({0, 0, 0}, {0, 0, 6});
  JPH::Body& other = game.add_box({9, 0, 0}, {0, 0, 6});
  chosen.SetUserData(1);
  JPH::VehicleConstraint& vehicle = game.add_wheels(other);
  JPH::StateRecorderImpl saved;
  game.physics.save_state(saved, &filter);
  game.remove_wheels(vehicle);
  game.run(20);
  ASSERT_TRUE(game.physics.restore_state(saved, 0));
  EXPECT_EQ(chosen.GetPosition().GetZ(), 0);
  EXPECT_GT(other.GetPosition().GetZ(), 1.5);
}

TEST_F(Jolt, AStateThatCannotBeRestoredIsRefusedWithItsCause) {
  Game game;
  JPH::Body& chassis = game.add_box({0, 0, 0}, {0, 0, 6});
  JPH::VehicleConstraint& vehicle = game.add_wheels(chassis);
  JPH::StateRecorderImpl own;
  JPH::StateRecorderImpl plain;
  game.physics.save_state(own);
  game.system.SaveState(plain);
  game.remove_wheels(vehicle);
  game.run(20);
  const auto refuses = [&](JPH::StateRecorderImpl& saved, int steps, const char* cause) {
    const Result<void> restored = game.physics.restore_state(saved, steps);
    return !restored && restored.error().message.find(cause) != std::string::npos;
  };
  EXPECT_TRUE(refuses(plain, 0, "save_state"));
  EXPECT_TRUE(refuses(own, -1, "negative"));
  EXPECT_TRUE(refuses(own, 0, "constraint"));
  own.SetValidating(true);
  EXPECT_TRUE(refuses(own, 0, "validating"));
  EXPECT_GT(chassis.GetPosition().GetZ(), 1.5);
}

}  // namespace
}  // namespace crumple::jolt
