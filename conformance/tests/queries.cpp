#include <glm/gtc/quaternion.hpp>

#include "crumple/conformance.h"

namespace crumple::conformance {
namespace {

TEST_P(Port, StateIsThatOfBodySpace) {
  const RigidBodyId car = add_watched_car();
  const Pose pose{{10, 2, -3}, glm::angleAxis(1.0F, Vec3(0, 1, 0))};
  physics.set_pose(car, pose);
  physics.set_velocity(car, {1, 2, 3}, {0, 0.5F, 0});
  const RigidBodyState now = state(car);
  EXPECT_LT(glm::distance(now.pose.to_world(car_box.max), pose.to_world(car_box.max)), 1e-4);
  EXPECT_LT(glm::distance(now.centre_of_mass, pose.to_world(car_centre_of_mass)), 1e-4);
  EXPECT_EQ(now.linear_velocity, Vec3(1, 2, 3));
  EXPECT_EQ(now.angular_velocity, Vec3(0, 0.5F, 0));
  EXPECT_FLOAT_EQ(now.inverse_mass, 1.0F / car_mass);
  EXPECT_EQ(now.kind, BodyKind::vehicle);
  // The inertia is in world space, so it turns with the car.
  const Vec3 forward = pose.rotation * Vec3(0, 0, 1);
  const float roll_inertia = car_mass * (1.8F * 1.8F + 1.2F * 1.2F) / 12;
  EXPECT_LT(glm::distance(now.inverse_inertia * forward * roll_inertia, forward), 0.01F);
}

TEST_P(Port, AStaticBodyHasNoMassAndAnUnknownOneNoState) {
  const RigidBodyId wall = add_wall();
  physics.set_pose(wall, {{9, 9, 9}});
  physics.set_velocity(wall, {1, 0, 0}, {1, 0, 0});
  run_for(0.1F);
  EXPECT_EQ(place(wall), WorldPoint(0, 1.5, 4));
  EXPECT_EQ(state(wall).linear_velocity, Vec3(0.0F));
  EXPECT_EQ(state(wall).inverse_mass, 0.0F);
  EXPECT_EQ(state(wall).kind, BodyKind::world);
  for (const RigidBodyId unknown : {RigidBodyId{}, RigidBodyId{777}}) {
    EXPECT_FALSE(physics.state(unknown));
    EXPECT_FALSE(physics.shapes(unknown));
    EXPECT_FALSE(physics.watch(unknown, BodyKind::vehicle));
    EXPECT_FALSE(physics.cast_ray(unknown, {0, 1, 0}, {0, 0, 1}, 9));
    EXPECT_TRUE(physics.wheel_contacts(unknown).empty());
  }
}

TEST_P(Port, ShapesAndABodysRaysAreInBodySpace) {
  const RigidBodyId car = add_watched_car();
  physics.set_pose(car, {{5, 1, 5}, glm::angleAxis(2.0F, Vec3(0, 1, 0))});
  Box bounds;
  for (const CollisionShape& shape : must(physics.shapes(car))) bounds.add(shape.bounds());
  EXPECT_LT(glm::distance(bounds.min, car_box.min) + glm::distance(bounds.max, car_box.max), 0.01F);
  EXPECT_NEAR(must(physics.cast_ray(car, {0, 0.6F, 3}, {0, 0, -1}, 3)), 0.75F, 0.015F);
  EXPECT_FALSE(physics.cast_ray(car, {0, 0.6F, 3}, {0, 0, -1}, 0.7F));
  EXPECT_FALSE(physics.cast_ray(car, {1.2F, 0.6F, 3}, {0, 0, -1}, 9));
}

TEST_P(Port, AWorldRayMeetsTheFirstBodyOfItsKinds) {
  const RigidBodyId car = add_watched_car();
  const RigidBodyId wall = add_wall();
  physics.set_velocity(car, {0, 0, 2}, {});
  Ray ray{{0, 1, -5}, {0, 0, 1}, 20};
  const RayHit hit = must(physics.cast_world_ray(ray));
  EXPECT_EQ(hit.body, car);
  EXPECT_LT(glm::distance(hit.point, WorldPoint(0, 1, -2.25)), 0.015);
  EXPECT_NEAR(hit.normal.z, -1.0F, 0.01F);
  EXPECT_EQ(hit.velocity, Vec3(0, 0, 2));

  ray.ignored = car;
  EXPECT_EQ(must(physics.cast_world_ray(ray)).body, wall);
  ray = {ray.origin, ray.direction, 20, KindMask::of(BodyKind::world)};
  EXPECT_EQ(must(physics.cast_world_ray(ray)).body, wall);
  ray.length = 7.9F;
  EXPECT_FALSE(physics.cast_world_ray(ray));
}

TEST_P(Port, ASweepFindsAThinBodyFromAnyPose) {
  const RigidBodyId car = add_watched_car();
  const RigidBodyId fence = make(box_setup({2, 1, 0.02F}, {20, 0.5, 10}, BodySetup::Motion::fixed));
  const SweepHit hit = must(physics.sweep(car, {{20, 0, 0}}, {0, 0, 20}, fence));
  EXPECT_NEAR(hit.fraction * 20, 9.99F - 2.25F, 0.03F);
  EXPECT_NEAR(hit.point.z, 9.99, 0.03);
  EXPECT_NEAR(hit.point.x, 20, 1.01);
  EXPECT_NEAR(hit.normal.z, 1.0F, 0.02F);
  EXPECT_EQ(physics.sweep(car, {{20, 0, 9}}, {0, 0, 1}, fence).value_or(SweepHit{}).fraction, 0.0F);
  EXPECT_FALSE(physics.sweep(car, {{20, 0, 0}}, {0, 0, 7}, fence));
  EXPECT_FALSE(physics.sweep(car, {{23, 0, 0}}, {0, 0, 20}, fence));
  EXPECT_LT(glm::length(place(car)), 1e-5);
}

TEST_P(Port, OverlapsAndClearSpaceFollowTheBodies) {
  const RigidBodyId car = add_watched_car();
  const RigidBodyId post = make(box_setup({0.2F, 2, 0.2F}, {0, 1, 5}, BodySetup::Motion::fixed));
  const Box room{Vec3(-0.5F), Vec3(0.5F)};
  const KindMask all{~0U};
  EXPECT_FALSE(physics.overlap(car, post));
  EXPECT_TRUE(physics.is_clear(room, {{0, 1, 5}}, all)) << "what cannot move does not count";
  physics.set_pose(car, {{0, 0, 3}});
  EXPECT_TRUE(physics.overlap(car, post));
  EXPECT_FALSE(physics.is_clear(room, {{0, 1, 5}}, all));
  EXPECT_TRUE(physics.is_clear(room, {{0, 1, 5}}, KindMask::of(BodyKind::character)));
  EXPECT_TRUE(physics.is_clear(room, {{0, 1, 6}}, all));
}

}  // namespace
}  // namespace crumple::conformance
