#include <glm/gtc/quaternion.hpp>

#include "crumple/conformance.h"

namespace crumple::conformance {
namespace {

TEST_P(Port, AHingeTurnsAnticlockwiseBetweenItsStopsAndReportsItsLoad) {
  const RigidBodyId base = rig->add_box(Vec3(0.2F), {{0, 5, 0}}, 0);
  // A flap that reaches along +Z from a hinge at Z = 0.5. Turning about +X lowers it.
  const std::array shapes{CollisionShape::box({{-0.5F, -0.02F, 0.5F}, {0.5F, 0.02F, 1.5F}})};
  BodySetup setup = box_setup({1, 0.04F, 1}, {0, 5, 0}, BodySetup::Motion::dynamic);
  setup.shape = must(physics.create_shape(as_blocks(shapes), {0, 0, 1}));
  setup.drag = 1.0F;
  const RigidBodyId flap = make(setup);
  const Vec3 pivot{0, 0, 0.5F};
  const auto hang = [&](Vec3 axis) {
    physics.set_pose(flap, setup.pose);
    physics.set_velocity(flap, {}, {});
    joints = {must(physics.create_joint({flap, base, pivot, axis, 0.0F, 1.0F}))};
    run_for(0.9F);
    EXPECT_LT(glm::distance(state(flap).pose.to_world(pivot), WorldPoint(0, 5, 0.5)), 0.02);
    return std::asin(-(state(flap).pose.rotation * Vec3(0, 0, 1)).y);
  };
  EXPECT_NEAR(hang({1, 0, 0}), 1.0F, 0.05F);
  physics.destroy_joint(joints.front());
  EXPECT_NEAR(hang({-1, 0, 0}), 0.0F, 0.05F) << "it can only rise";

  physics.set_velocity(flap, {0, -0.01F, 0}, {});
  run_for(0.1F);
  EXPECT_NEAR(physics.joint_load(joints.front()), 98.1F, 10.0F);
  run_for(5.0F);
  physics.destroy_joint(joints.front());
  EXPECT_EQ(physics.joint_load(joints.front()), 0.0F);
  joints.clear();
  run_for(0.5F);
  EXPECT_LT(place(flap).y, 4.5);
}

TEST_P(Port, ABallJointHoldsAPointWhereItIsInTheWorld) {
  BodySetup setup = box_setup({0.2F, 2, 0.2F}, {7, 6, -3}, BodySetup::Motion::dynamic);
  setup.linear_velocity = {1, 0, 1};
  const RigidBodyId pole = make(setup);
  joints = {must(physics.create_joint({.body = pole, .pivot = {0, -1, 0}}))};
  run_for(1.0F);
  EXPECT_LT(glm::distance(state(pole).pose.to_world({0, -1, 0}), WorldPoint(7, 5, -3)), 0.03);
  EXPECT_LT(place(pole).y, 5.5) << "it has toppled";
}

TEST_P(Port, AJointOfAnUnknownBodyIsRefused) {
  const RigidBodyId body = make(box_setup(Vec3(1.0F), {0, 5, 0}, BodySetup::Motion::dynamic));
  EXPECT_FALSE(physics.create_joint({.body = {777}}));
  EXPECT_FALSE(physics.create_joint({.body = body, .base = {777}}));
}

}  // namespace
}  // namespace crumple::conformance
