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
  /// m/s, from the intensity of the first sound.
  static float first_impulse(const Listening& scene) {
    const JudgeSettings limits;
    return glm::mix(limits.min_impulse_per_kg, limits.full_impulse_per_kg,
                    scene.heard.sounds.at(0).impact.intensity);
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
  EXPECT_GT(scene.heard.sounds[0].impact.intensity, 0.8F);
  for (const SoundEvent& sound : scene.heard.sounds)
    EXPECT_EQ(sound.impact.source, ImpactSource::of(box));
}

TEST_P(RealHits, ABoxThatIsStruckSquarelyPlaysItsWholeImpulseOnce) {
  for (const float rate : {30.0F, 60.0F, 240.0F}) {
    for (const float size : {0.5F, 0.8F}) {
      for (const float speed : {2.0F, 5.0F}) {
        SCOPED_TRACE(::testing::Message() << size << " m at " << speed << " m/s and " << rate);
        Listening scene(GetParam(), rate);
        scene.add_wall();
        const Pose pose{{0, 2, 2.9F - size / 2}};
        const RigidBodyId box =
            scene.arena->add_obstacle({.size = Vec3(size), .pose = pose, .mass = 10});
        scene.feedback.observe({box});
        scene.arena->physics().set_velocity(box, {0, 0, speed}, Vec3(0.0F));
        scene.run_for(0.3F);
        ASSERT_EQ(scene.heard.sounds.size(), 1U);
        // It loses its speed, and as much more as the engine bounces it.
        const float bounce = -must(scene.arena->physics().state(box)).linear_velocity.z;
        EXPECT_GT(first_impulse(scene), 0.9F * speed);
        EXPECT_LT(first_impulse(scene), 1.1F * (speed + std::max(bounce, 0.0F)));
      }
    }
  }
}

TEST_P(RealHits, ABeamThatIsClippedAtItsEndPlaysOnlyWhatItLoses) {
  Listening scene(GetParam());
  scene.add_wall();
  const RigidBodyId beam =
      scene.arena->add_obstacle({.size = {3, 0.3F, 0.3F}, .pose = {{5.4, 2, 2.75}}, .mass = 10});
  scene.feedback.observe({beam});
  scene.arena->physics().set_velocity(beam, {0, 0, 5}, Vec3(0.0F));
  scene.run_for(0.1F);
  const float lost = 5 - must(scene.arena->physics().state(beam)).linear_velocity.z;
  EXPECT_LT(lost, 2.5F);
  EXPECT_NEAR(first_impulse(scene), lost, 0.1F * lost);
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
