#include "world/engine_test.h"

namespace crumple::testing {

INSTANTIATE_TEST_SUITE_P(Engines, OnEngine, ::testing::ValuesIn(app::engine_names()),
                         [](const auto& info) { return info.param; });

namespace {

TEST_P(OnEngine, RaysMeetTheDentedShapeAndNoHullBridgesAPolesNotch) {
  start(box_car(deep_profile()));
  must(world().hit(car.id, pole_hit(13.84F)));
  run_for(0.5);
  EXPECT_FALSE(world().collision(car.id).pending);
  EXPECT_NEAR(collision_z(0), 2.25F - 0.4F, 0.05F);
  for (int step = -17; step <= 17; ++step) {
    for (const float y : {0.4F, 0.8F, 1.2F}) {
      const Vec3 rest{0.05F * static_cast<float>(step), y, 2.25F};
      const Vec3 skin = rest + body().displacement_at(rest);
      // The tolerance is across the surface, which slopes in the notch.
      const float facing = deformed(body(), {{rest, -backwards}})[0].normal.z;
      EXPECT_LT(std::abs(collision_z(skin.x, skin.y) - skin.z) * facing, 0.055F)
          << rest.x << " " << y;
    }
  }
}

TEST_P(OnEngine, NewCollisionKeepsMassInertiaAndCentreOfMass) {
  start(box_car(deep_profile()));
  const RigidBodyState before = lab->state(car.rigid_body);
  must(world().hit(car.id, wall_hit(20)));
  for (int step = 0; step < 20; ++step) {
    world().before_step(0);
    world().after_step();
  }
  ASSERT_LT(collision_z(0), 1.75F);
  const RigidBodyState after = lab->state(car.rigid_body);
  EXPECT_EQ(after.inverse_mass, before.inverse_mass);
  EXPECT_EQ(after.inverse_inertia, before.inverse_inertia);
  EXPECT_LT(glm::distance(after.centre_of_mass, before.centre_of_mass), 1e-5);
  EXPECT_LT(glm::distance(after.pose.position, before.pose.position), 1e-5);
}

TEST_P(OnEngine, RepairAndRemovalGiveBackTheShapeAndTheWheels) {
  for (const bool removes : {false, true}) {
    start(box_car(deep_profile()));
    must(world().hit(car.id, wall_hit(20)));
    run_for(0.2);
    ASSERT_LT(collision_z(0), 1.75F);
    const float pushed = body().wheel_mount(0).offset.z;
    ASSERT_LT(pushed, -0.05F);
    EXPECT_NEAR(lab->arena().wheel_place(car.rigid_body, 0).position.z, 1.3F + pushed, 0.001F);
    if (removes) {
      EXPECT_TRUE(world().remove_body(car.id));
    } else {
      must(world().repair(car.id));
    }
    run_for(0.05);
    EXPECT_NEAR(collision_z(0), 2.25F, 0.015F);
    EXPECT_NEAR(lab->arena().wheel_place(car.rigid_body, 0).position.z, 1.3F, 0.001F);
  }
}

TEST_P(OnEngine, AnUpturnedCarWhoseRoofIsCrushedStaysOnTheGroundAndGainsNoEnergy) {
  start(sedan());
  lab->arena().launch(car.rigid_body,
                      {{0, vehicle->size.y, 0}, glm::angleAxis(glm::pi<float>(), Vec3(0, 0, 1))},
                      {});
  run_for(3);
  const auto energy = [&] {
    const RigidBodyState state = lab->state(car.rigid_body);
    const Vec3 spin = state.angular_velocity;
    return 1500 * (9.81 * state.centre_of_mass.y +
                   0.5 * glm::dot(state.linear_velocity, state.linear_velocity)) +
           0.5 * glm::dot(spin, glm::inverse(state.inverse_inertia) * spin);
  };
  const double before = energy();
  must(world().crush(car.id, {{0, vehicle->size.y - 0.3F, 0}, {0, -1, 0}}));
  for (int step = 0; step < 240; ++step) {
    lab->step(1.0F / 60);
    ASSERT_LT(energy(), before + 15) << step;  // That of a millimetre's height.
  }
  const RigidBodyState state = lab->state(car.rigid_body);
  double lowest = 1;
  for (const Block& block : world().collision(car.id).blocks) {
    for (const Vec3 point : block.points) lowest = std::min(lowest, state.pose.to_world(point).y);
  }
  EXPECT_NEAR(lowest, 0.0, 0.03);
  EXPECT_LT(glm::length(state.linear_velocity), 0.05F);
  EXPECT_LT(energy(), before - 2000);
}

}  // namespace
}  // namespace crumple::testing
