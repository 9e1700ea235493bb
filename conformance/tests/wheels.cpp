#include "crumple/conformance.h"

namespace crumple::conformance {
namespace {

TEST_P(Port, WheelsAreListedInOrderWithTheirSpeeds) {
  const RigidBodyId car = add_watched_car();
  EXPECT_TRUE(physics.wheel_contacts(add_wall()).empty());
  physics.set_velocity(car, {0, 0, -5}, {});
  run_for(1.0F);
  const std::span<const WheelContact> wheels = physics.wheel_contacts(car);
  ASSERT_EQ(wheels.size(), wheel_centres.size());
  for (std::size_t index = 0; index < wheels.size(); ++index) {
    const WheelContact& wheel = wheels[index];
    const Vec3 under = wheel_centres[index] - Vec3(0, wheel_radius, 0);
    EXPECT_EQ(wheel.index, static_cast<int>(index));
    EXPECT_TRUE(wheel.grounded);
    EXPECT_LT(glm::distance(wheel.point, state(car).pose.to_world(under)), 0.1);
    EXPECT_FLOAT_EQ(wheel.radius, wheel_radius);
    EXPECT_NEAR(wheel.surface_speed, state(car).linear_velocity.z, 0.3F);
    EXPECT_LT(wheel.slip, 0.3F);
  }
  EXPECT_LT(state(car).linear_velocity.z, -3.0F);

  physics.set_pose(car, {{0, 9, 0}});
  run_for(0.1F);
  for (const WheelContact& wheel : physics.wheel_contacts(car)) EXPECT_FALSE(wheel.grounded);
}

TEST_P(Port, AWheelMovesFromItsMountAndGoesBackWhenUnwatched) {
  const RigidBodyId car = add_watched_car();
  const auto place_of = [&](std::size_t wheel) {
    physics.set_velocity(car, {}, {});
    run_for(0.05F);
    return state(car).pose.to_body(physics.wheel_contacts(car)[wheel].point);
  };
  EXPECT_NEAR(place_of(1).z, 1.3F, 0.02F);
  physics.move_wheel(car, 1, {0.1F, 0, -0.2F}, {1, 0, 0, 0});
  physics.move_wheel(car, 1, {0.1F, 0, -0.3F}, {1, 0, 0, 0});
  physics.move_wheel(car, 9, {1, 1, 1}, {1, 0, 0, 0});
  EXPECT_NEAR(place_of(1).z, 1.0F, 0.02F);
  EXPECT_NEAR(place_of(1).x, -0.7F, 0.02F);
  EXPECT_NEAR(place_of(0).z, 1.3F, 0.02F);

  physics.unwatch(car);
  must(physics.watch(car, BodyKind::vehicle));
  rig->attach_wheels(car);
  EXPECT_NEAR(place_of(1).z, 1.3F, 0.02F);
}

}  // namespace
}  // namespace crumple::conformance
