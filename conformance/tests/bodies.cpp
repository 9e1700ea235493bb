#include <glm/gtc/quaternion.hpp>

#include "crumple/conformance.h"

namespace crumple::conformance {
namespace {

using Motion = BodySetup::Motion;

TEST_P(Port, BlocksReplaceTheCollisionAndKeepTheMass) {
  const RigidBodyId car = add_watched_car();
  const RigidBodyState before = state(car);
  const auto nose_at = [&](float x) {
    return 3.0F - must(physics.cast_ray(car, {x, 0.6F, 3}, {0, 0, -1}, 5));
  };
  const std::array shapes{CollisionShape::box({car_box.min, {-0.3F, 1.4F, 1.5F}}),
                          CollisionShape::sphere({0, 0.6F, 0}, 0.25F),
                          CollisionShape::capsule({0.6F, 0.6F, -1}, {0.6F, 0.6F, 1}, 0.2F)};
  std::vector<Block> blocks = as_blocks(shapes);
  for (std::size_t index = 0; index < blocks.size(); ++index) blocks[index].key = index + 1;
  must(physics.set_blocks(car, blocks));
  EXPECT_NEAR(nose_at(-0.6F), 1.5F, 0.015F);
  EXPECT_NEAR(nose_at(0.0F), 0.25F, 0.015F);
  EXPECT_NEAR(nose_at(0.6F), 1.2F, 0.015F);
  const RigidBodyState after = state(car);
  EXPECT_EQ(after.inverse_mass, before.inverse_mass);
  EXPECT_EQ(after.inverse_inertia, before.inverse_inertia);
  EXPECT_LT(glm::distance(after.centre_of_mass, before.centre_of_mass), 1e-5);
  EXPECT_LT(glm::distance(after.pose.position, before.pose.position), 1e-5);

  must(physics.set_blocks(car, {}));
  EXPECT_NEAR(nose_at(0.0F), 2.25F, 0.015F);
  must(physics.set_blocks(car, blocks));
  physics.unwatch(car);
  watched.clear();
  EXPECT_NEAR(nose_at(0.0F), 2.25F, 0.015F);
  EXPECT_FALSE(physics.set_blocks(car, blocks)) << "it is not watched";
}

TEST_P(Port, AMadeBodyIsAbsentFixedOrDynamic) {
  BodySetup setup = box_setup(Vec3(1.0F), {0, 10, 0}, Motion::absent);
  setup.kind = BodyKind::tree;
  const RigidBodyId body = make(setup);
  const auto is_met = [&] { return physics.cast_world_ray({{0, 20, 0}, {0, -1, 0}, 15}); };
  EXPECT_FALSE(is_met());

  setup.motion = Motion::fixed;
  physics.set_up(body, setup);
  run_for(0.2F);
  EXPECT_NEAR(must(is_met()).point.y, 10.5, 0.015);
  EXPECT_EQ(state(body).inverse_mass, 0.0F);
  EXPECT_EQ(state(body).kind, BodyKind::tree);

  setup.motion = Motion::dynamic;
  setup.linear_velocity = {2, 0, 0};
  setup.angular_velocity = {0, 1, 0};
  physics.set_up(body, setup);
  run_for(0.5F);
  EXPECT_FLOAT_EQ(state(body).inverse_mass, 0.1F);
  EXPECT_NEAR(state(body).inverse_inertia[1].y, 1 / setup.inertia.y, 1e-3F);
  EXPECT_LT(glm::distance(place(body), WorldPoint(1, 10 - 0.5 * 9.81 * 0.25, 0)), 0.05);
  EXPECT_NEAR(glm::angle(state(body).pose.rotation), 0.5F, 0.02F);

  setup.motion = Motion::absent;
  physics.set_up(body, setup);
  EXPECT_FALSE(physics.cast_world_ray({{1, 20, 0}, {0, -1, 0}, 15}));
}

TEST_P(Port, AMadeBodyHasItsCentreOfMassAndDragAndOutlivesItsShape) {
  const std::array shapes{CollisionShape::box({{1, 0, 0}, {2, 1, 1}})};
  BodySetup setup = box_setup(Vec3(1.0F), {0, 50, 0}, Motion::dynamic);
  setup.shape = must(physics.create_shape(as_blocks(shapes), {1.5F, 0.2F, 0.5F}));
  setup.linear_velocity = {0, 0, 10};
  setup.drag = 0.5F;
  const RigidBodyId body = make(setup);
  physics.destroy_shape(setup.shape);
  EXPECT_LT(glm::distance(place(body), WorldPoint(0, 50, 0)), 1e-4);
  EXPECT_LT(glm::distance(state(body).centre_of_mass, WorldPoint(1.5, 50.2, 0.5)), 1e-4);
  run_for(1.0F);
  EXPECT_NEAR(state(body).linear_velocity.z, 10 * std::exp(-0.5F), 0.1F);
  EXPECT_NEAR(must(physics.cast_ray(body, {0, 0.5F, 0.5F}, {1, 0, 0}, 3)), 1.0F, 0.015F);
}

TEST_P(Port, WhatSleepsOnABodyWakesWhenThatGoes) {
  const std::array setups{box_setup(Vec3(1.0F), {0, 0.5, 0}, Motion::fixed),
                          box_setup(Vec3(1.0F), {5, 0.5, 0}, Motion::fixed)};
  std::array<RigidBodyId, 2> tables{};
  must(physics.create_bodies(setups, tables));
  made.push_back(tables[1]);
  const std::array crates{rig->add_box(Vec3(0.5F), {{0, 1.25, 0}}, 5),
                          rig->add_box(Vec3(0.5F), {{5, 1.25, 0}}, 5)};
  run_for(5.0F);
  for (const RigidBodyId crate : crates) EXPECT_NEAR(place(crate).y, 1.25, 0.03);

  physics.destroy_bodies({tables.data(), 1});
  EXPECT_FALSE(physics.state(tables[0]));
  physics.set_up(tables[1], {.motion = Motion::absent, .shape = setups[1].shape});
  run_for(1.5F);
  for (const RigidBodyId crate : crates) EXPECT_NEAR(place(crate).y, 0.25, 0.03);
  EXPECT_NE(make(setups[0]), tables[0]) << "an id never names its body's successor";
}

TEST_P(Port, APoseOrAVelocityWakesASleepingBody) {
  const RigidBodyId crate = rig->add_box(Vec3(0.5F), {{0, 0.25, 0}}, 5);
  run_for(5.0F);
  physics.set_velocity(crate, {0, 3, 0}, {});
  run_for(0.3F);
  EXPECT_GT(place(crate).y, 0.6);
  run_for(5.0F);
  physics.set_pose(crate, {{0, 3, 0}});
  run_for(0.5F);
  EXPECT_LT(place(crate).y, 2.0);
}

}  // namespace
}  // namespace crumple::conformance
