#include <glm/gtc/quaternion.hpp>

#include "feedback/listening.h"
#include "support/allocations.h"

namespace crumple::testing {
namespace {

class RealHits : public ::testing::TestWithParam<std::string> {
 protected:
  /// With the roof this far above the ground.
  static Pose upturned(double height) {
    return {{0, car_box.max.y + height, 0}, glm::angleAxis(glm::pi<float>(), Vec3(0, 0, 1))};
  }
};

TEST_P(RealHits, RestingOnTheRoofPlaysOnceAndASecondFallPlaysAgain) {
  for (const float rate : {30.0F, 60.0F, 240.0F}) {
    Listening scene(GetParam(), rate);
    const RigidBodyId car = scene.add_car(upturned(0.2));
    scene.run_for(10);
    EXPECT_EQ(scene.heard.sounds.size(), 1U) << rate;
    scene.arena->launch(car, upturned(0.2), {});
    scene.run_for(1);
    EXPECT_EQ(scene.heard.sounds.size(), 2U) << rate;
    EXPECT_EQ(scene.heard.scrapes.size(), 0U) << rate;
  }
}

TEST_P(RealHits, PushingAWallPlaysOnceAndASecondHitPlaysAgain) {
  for (const float rate : {30.0F, 60.0F, 240.0F}) {
    Listening scene(GetParam(), rate);
    scene.add_wall();
    const RigidBodyId car = scene.add_car();
    scene.arena->drive(car, {.push = 5});
    scene.run_for(10);
    EXPECT_GT(scene.step(), 0U) << rate;
    EXPECT_EQ(scene.heard.sounds.size(), 1U) << rate;
    // It is struck from behind, and never leaves the wall.
    scene.arena->launch(car, scene.pose(car), {0, 0, 2});
    scene.run_for(1);
    EXPECT_EQ(scene.heard.sounds.size(), 2U) << rate;
    EXPECT_EQ(scene.heard.scrapes.size(), 0U) << rate;
  }
}

TEST_P(RealHits, ACrashHasTheIntensityOfItsSpeedAtAnyStepRate) {
  for (const float rate : {30.0F, 60.0F, 240.0F}) {
    for (const float speed : {2.0F, 4.0F, 15.0F, 40.0F}) {
      Listening scene(GetParam(), rate);
      scene.add_wall();
      scene.arena->launch(scene.add_car(), {}, {0, 0, speed});
      scene.run_for(0.6F);
      ASSERT_GE(scene.heard.sounds.size(), 1U) << speed << " m/s at " << rate;
      const Impact& impact = scene.heard.sounds[0].impact;
      const float expected = std::min((speed * (1 + app::Arena::restitution) - 0.5F) / 5.5F, 1.0F);
      EXPECT_NEAR(impact.intensity, expected, 0.1F) << speed << " m/s at " << rate;
      EXPECT_NEAR(impact.point.z, 3.0, 0.05) << speed << " m/s at " << rate;
      EXPECT_LT(impact.normal.z, -0.95F);
    }
  }
}

TEST_P(RealHits, ACarIsSilentWhereTheLightBoxThatItHitsIsLoud) {
  Listening scene(GetParam());
  const RigidBodyId box =
      scene.arena->add_obstacle({.size = Vec3(0.8F), .pose = {{0, 0.4, 4}}, .mass = 10});
  scene.feedback.observe({box});
  scene.arena->launch(scene.add_car(), {}, {0, 0, 8});
  scene.run_for(0.4F);
  ASSERT_GE(scene.heard.sounds.size(), 1U);
  // Bullet finds one point of a face in a step. That spins the box, and is half of the blow.
  EXPECT_GT(scene.heard.sounds[0].impact.intensity, GetParam() == "bullet" ? 0.5F : 0.8F);
  for (const SoundEvent& sound : scene.heard.sounds)
    EXPECT_EQ(sound.impact.source, ImpactSource::of(box));
}

TEST_P(RealHits, AHitTakesTheSurfaceThatItLandsOn) {
  Listening scene(GetParam());
  scene.arena->add_patch({"water", {}, {5, 5}});
  scene.feedback.observe({scene.arena->add_obstacle({.pose = {{0, 1.5, 0}}, .mass = 30})});
  scene.run_for(1);
  EXPECT_THAT(std::string(scene.heard.sounds.at(0).name), HasSubstr("splash"));
  EXPECT_EQ(scene.heard.effects.at(0).name, "spray");
}

TEST_P(RealHits, DrivingIsSilentAndSlidingOnTheRoofIsOneScrape) {
  Listening scene(GetParam());
  const RigidBodyId car = scene.add_car();
  scene.arena->drive(car, {.steer = 0.1F, .push = 4});
  scene.run_for(3);
  scene.arena->drive(car, {.brake = 1});
  scene.run_for(2);
  EXPECT_EQ(scene.heard.sounds.size() + scene.heard.scrapes.size(), 0U);

  scene.arena->launch(car, upturned(0), {0, 0, 10});
  scene.run_for(3.5F);
  const std::vector<ScrapeEvent>& scrapes = scene.heard.scrapes;
  EXPECT_EQ(scene.heard.sounds.size(), 0U);
  EXPECT_GT(scrapes.size(), 200U);
  EXPECT_EQ(std::ranges::count(scrapes, ScrapeEvent::Phase::start, &ScrapeEvent::phase), 2);
  EXPECT_EQ(std::ranges::count(scrapes, ScrapeEvent::Phase::stop, &ScrapeEvent::phase), 2);
}

TEST_P(RealHits, JudgingAllocatesNothingOnceWarm) {
  Listening scene(GetParam());
  Physics& physics = scene.arena->physics();
  const RigidBodyId car = scene.add_car();
  const auto fall = [&] {
    scene.arena->launch(car, upturned(0.1), {0, -3, 5});
    std::size_t allocations = 0;
    std::size_t sounds = 0;
    for (int frame = 0; frame < 120; ++frame) {
      physics.before_step(frame_time);
      scene.arena->step(frame_time);
      const std::span<const Contact> contacts = physics.after_step();
      const std::size_t before = allocations_so_far().value_or(0);
      scene.feedback.judge(contacts, frame_time);
      scene.feedback.update(frame_time);
      allocations += allocations_so_far().value_or(0) - before;
      sounds += scene.feedback.events().sounds.size();
    }
    EXPECT_GT(sounds, 0U);
    return allocations;
  };
  fall();
  EXPECT_EQ(fall(), 0U);
}

INSTANTIATE_TEST_SUITE_P(Feedback, RealHits, ::testing::ValuesIn(app::engine_names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace crumple::testing
