// The Bullet adapter in a world that a game drives as Bullet's own demos do.

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>
#include <gtest/gtest.h>

#include "crumple/bullet.h"
#include "crumple/world.h"

namespace crumple {
namespace {

/// A box of a car before a wall whose face is at Z = 7.
struct Game {
  explicit Game(CrushModel model) {
    wall.translate({0, 2, 8});
    for (btRigidBody* body : {&ground, &wall, &chassis}) dynamics.addRigidBody(body);
    car = world.add_body({.rigid_body = physics.wrap(chassis), .profile = {.crush_model = model}})
              .value();
  }

  void run(float seconds, float frame = 1.0F / 60, float fixed = 1.0F / 240) {
    for (int count = 0; static_cast<float>(count) * frame < seconds; ++count) {
      world.before_step(frame);
      dynamics.stepSimulation(frame, 16, fixed);
      world.after_step();
      dents.insert(dents.end(), world.events().dents.begin(), world.events().dents.end());
      drawn.push_back(motion.m_graphicsWorldTrans.getOrigin().z());
    }
  }

  btBoxShape wall_shape{{5, 2, 1}};
  btBoxShape car_shape{{0.9F, 0.6F, 2.2F}};
  btStaticPlaneShape ground_shape{{0, 1, 0}, 0};
  btDefaultMotionState motion{btTransform(btQuaternion::getIdentity(), {0, 0.6F, 0})};
  btRigidBody ground{0, nullptr, &ground_shape};
  btRigidBody wall{0, nullptr, &wall_shape};
  btRigidBody chassis{1500, &motion, &car_shape, {2600, 2800, 590}};
  btGhostPairCallback ghost_pairs;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broad_phase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld dynamics{&dispatcher, &broad_phase, &solver, &configuration};
  bullet::Physics physics{dynamics};
  World world{physics};
  BodyId car;
  std::vector<DentEvent> dents;
  std::vector<btScalar> drawn;  ///< Z of the motion state after each frame.
};

TEST(BulletGame, ACrashIsTheSameWhateverTheFrameRate) {
  for (const CrushModel model : {CrushModel::force, CrushModel::speed}) {
    for (const float speed : {5.0F, 15.0F}) {
      const auto crash = [&](float frame_rate) {
        Game game(model);
        game.chassis.setGravity({0, 0, 0});
        game.chassis.translate({0, 0.5F, 0});
        game.chassis.setLinearVelocity({0, 0, speed});
        game.run(1.5F, 1 / frame_rate, 1.0F / 60);
        EXPECT_EQ(game.dents.size(), 1) << frame_rate;
        return game.dents.at(0);
      };
      const DentEvent usual = crash(60);
      for (const float frame_rate : {45.0F, 75.0F, 144.0F, 240.0F, 1000.0F}) {
        const DentEvent dent = crash(frame_rate);
        EXPECT_NEAR(dent.depth, usual.depth, 0.015F) << speed << " m/s, " << frame_rate;
        EXPECT_NEAR(dent.delta_v, usual.delta_v, 0.2F) << speed << " m/s, " << frame_rate;
        EXPECT_NEAR(dent.time, usual.time, 0.02) << speed << " m/s, " << frame_rate;
      }
    }
  }
}

TEST(BulletGame, ATreeFallsAsFastWhateverTheFrameRate) {
  const auto angle_at = [](float frame_rate) {
    Game game(CrushModel::speed);
    Scenery& scenery = game.world.scenery();
    const std::array tree{Placement{1, scenery.define(Species{}).value(), {{20, 0, 0}}}};
    EXPECT_TRUE(scenery.add(tree));
    game.run(0.1F, 1 / frame_rate, 1.0F / 60);
    EXPECT_TRUE(scenery.shatter(1, {1, 0, 0}));
    game.run(0.8F, 1 / frame_rate, 1.0F / 60);
    return scenery.status(1).value_or(SceneryStatus{}).bend_angle;
  };
  const float usual = angle_at(60);
  EXPECT_GT(usual, 0.1F);
  EXPECT_NEAR(angle_at(240), usual, 0.1F * usual);
}

TEST(BulletGame, TheMotionStateShowsTheFoldAndNotTheDeadStop) {
  Game game(CrushModel::force);
  game.chassis.setLinearVelocity({0, 0, 15});
  while (game.world.events().crush_samples.empty()) game.run(0.01F, 1.0F / 60, 1.0F / 600);
  const btScalar behind = game.chassis.getWorldTransform().getOrigin().z() - game.drawn.back();
  // Bullet draws a body one of its fixed steps late.
  EXPECT_NEAR(behind, game.chassis.getLinearVelocity().z() / 600, 0.015F);
}

TEST(BulletGame, ACharacterBesideACarOutlivesItsDentsAndItsRepair) {
  btCapsuleShape capsule(0.3F, 1.2F);
  btPairCachingGhostObject ghost;
  Game game(CrushModel::speed);
  game.broad_phase.getOverlappingPairCache()->setInternalGhostPairCallback(&game.ghost_pairs);
  ASSERT_TRUE(game.world.hit(game.car, {{0, 0, 2.2F}, {0, 0, -1}, 10}));
  game.run(0.5F);

  ghost.setCollisionShape(&capsule);
  ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
  btKinematicCharacterController character(&ghost, &capsule, 0.3F, {0, 1, 0});
  ghost.setWorldTransform(btTransform(btQuaternion::getIdentity(), {1.22F, 0.95F, 0}));
  game.dynamics.addCollisionObject(
      &ghost, btBroadphaseProxy::CharacterFilter,
      btBroadphaseProxy::StaticFilter | btBroadphaseProxy::DefaultFilter);
  game.dynamics.addAction(&character);
  character.setWalkDirection({-0.002F, 0, 0});
  for (int round = 0; round < 3; ++round) {
    game.run(0.3F);
    ASSERT_TRUE(game.world.repair(game.car));
    game.run(0.3F);
    ASSERT_TRUE(game.world.hit(game.car, {{0, 0, -2.2F}, {0, 0, 1}, 15}));
  }
  const btVector3 apart =
      ghost.getWorldTransform().getOrigin() - game.chassis.getWorldTransform().getOrigin();
  EXPECT_GT(apart.x(), 1.0F);
  game.dynamics.removeAction(&character);
  game.dynamics.removeCollisionObject(&ghost);
}

TEST(BulletGame, ACarComesBackFromAPoolWithItsDoorAndItsDents) {
  Game game(CrushModel::speed);
  BodyDescription description = game.world.body(game.car)->definition().description();
  description.parts.push_back(
      {.name = "door", .collision = {CollisionShape::box({{0.8F, -0.4F, 0}, {0.9F, 0.4F, 1}})}});
  description.parts[0].hinge.pivot = {0.9F, 0, 1};
  description.parts[0].hinge.axis = {0, -1, 0};
  description.parts[0].hinge.latch = {0.9F, 0, 0};
  ASSERT_TRUE(game.world.redefine(game.car, BodyDefinition::create(description).value()));
  ASSERT_TRUE(game.world.open(game.car, 0));
  game.run(0.2F);

  game.dynamics.removeRigidBody(&game.chassis);
  ASSERT_TRUE(game.world.hit(game.car, {{0, 0, 2.2F}, {0, 0, -1}, 10}));
  game.run(0.5F);
  game.dynamics.addRigidBody(&game.chassis);
  game.run(0.1F);
  EXPECT_TRUE(game.world.part(game.car, 0).value_or(PartStatus{}).joint);
  const RigidBodyId chassis = game.physics.wrap(game.chassis);
  EXPECT_GT(game.physics.cast_ray(chassis, {0, 0, 3}, {0, 0, -1}, 3).value_or(0), 0.9F);
}

TEST(BulletGame, DentedBlocksKeepTheUserDataOfTheirShape) {
  Game game(CrushModel::speed);
  game.car_shape.setUserIndex(7);
  game.car_shape.setUserPointer(&game);
  ASSERT_TRUE(game.world.hit(game.car, {{0, 0, 2.2F}, {0, 0, -1}, 10}));
  game.run(0.5F);
  ASSERT_TRUE(game.chassis.getCollisionShape()->isCompound());
  const auto& blocks = static_cast<const btCompoundShape&>(*game.chassis.getCollisionShape());
  EXPECT_EQ(blocks.getUserIndex(), 7);
  for (int index = 0; index < blocks.getNumChildShapes(); ++index) {
    EXPECT_EQ(blocks.getChildShape(index)->getUserIndex(), 7);
    EXPECT_EQ(blocks.getChildShape(index)->getUserPointer(), &game);
  }
}

}  // namespace
}  // namespace crumple
