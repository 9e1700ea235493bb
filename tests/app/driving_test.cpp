#include "support/stages.h"

namespace crumple::testing {
namespace {

using app::Controls;

app::Scenario open_road(float speed, const std::vector<app::TimedAction>& actions, float duration,
                        const std::string& surface = "asphalt") {
  return {.duration = duration,
          .ground = {{surface, {}, {4000, 4000}}},
          .vehicles = {{"car", shipped("mud").vehicles[0].vehicle, {}, speed}},
          .actions = actions};
}

float slide_degrees(const RigidBodyState& state) {
  const Vec3 velocity = state.pose.direction_to_body(state.linear_velocity);
  return std::abs(glm::degrees(std::atan2(velocity.x, velocity.z)));
}

TEST_P(OnStage, TheSedanReaches100InAboutFiveSecondsAndLessOnSnow) {
  run(open_road(0, {{0, 0, Controls{1}}}, 5));
  EXPECT_NEAR(state().linear_velocity.z, 27.8F, 1.5F);
  run(open_road(0, {{0, 0, Controls{1}}}, 5, "snow"));
  EXPECT_NEAR(state().linear_velocity.z, 18.0F, 2.0F);
}

TEST_P(OnStage, TheSedanStopsFrom100InAbout40Metres) {
  run(open_road(27.8F, {{0, 0, Controls{.brake = 1}}}, 4));
  EXPECT_NEAR(state().pose.position.z, 41.0, 4.0);
}

TEST_P(OnStage, FullLockAtAnySpeedTurnsRightWithoutSpinningOrRolling) {
  for (const float speed : {12.0F, 25.0F, 45.0F}) {
    const Body& car = run(open_road(speed, {{0, 0, Controls{0.3F, 1}}}, 2.5F));
    EXPECT_LT(state().pose.position.x, -15.0) << speed;
    EXPECT_LT(slide_degrees(state()), 10.0F) << speed;
    EXPECT_FALSE(car.is_dented()) << speed;
  }
}

TEST_P(OnStage, TheHandbrakeSwingsTheTailOut) {
  run(open_road(18, {{0, 0, Controls{.steer = 1, .handbrake = 1}}}, 0.9F));
  EXPECT_GT(slide_degrees(state()), 20.0F);
}

TEST_P(OnStage, CruiseReachesItsSpeedFromEitherSideAndInReverse) {
  for (const auto& [from, to] :
       {std::pair{0.0F, 15.0F}, {30.0F, 15.0F}, {0.0F, -5.0F}, {10.0F, 0.0F}}) {
    run(open_road(from, {{0, 0, app::Cruise{to}}}, 8));
    EXPECT_NEAR(state().linear_velocity.z, to, 0.15F) << from;
  }
}

TEST_P(OnStage, ACarThatHasGoneToSleepFallsWhenItIsLaunchedIntoTheAir) {
  run(open_road(0, {{2, 0, app::Launch{WorldPoint(0, 4, 0)}}}, 6));
  EXPECT_LT(state().pose.position.y, 0.1);
}

TEST_P(OnStage, TheProvingGroundsJumpCanBeTakenAtAnySpeed) {
  for (const float speed : {40.0F, 70.0F, 100.0F}) {
    app::Scenario level = shipped("proving_ground");
    level.vehicles.resize(1);
    level.vehicles[0].pose.position = {-34, 0, 36};
    level.vehicles[0].speed = speed / 3.6F;
    level.actions = {{0, 0, app::Cruise{speed / 3.6F}}};
    level.duration = 62 / (speed / 3.6F);
    run(level);
    EXPECT_GT(state().pose.position.z, 90) << speed;
    EXPECT_GT((state().pose.rotation * Vec3(0, 1, 0)).y, 0.9) << speed;
  }
}

TEST_P(OnStage, LockedWheelsPloughUpMud) {
  EXPECT_GT(run(open_road(20, {{0, 0, Controls{.brake = 1}}}, 5, "mud")).mean_dirt().mud, 0.06F);
}

TEST_P(OnStage, TheGroundGoesOnFarFromTheOrigin) {
  run(open_road(0, {{0, 0, app::Launch{WorldPoint(3000, 0, 9000), glm::radians(90.0F), 0, 0, 10}}},
                1));
  EXPECT_LT(glm::distance(state().pose.position, WorldPoint(3010, 0, 9000)), 0.3);
}

}  // namespace
}  // namespace crumple::testing
