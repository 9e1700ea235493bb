#pragma once
/// A Bullet world for the examples that are about something else.

#include <btBulletDynamicsCommon.h>

#include "crumple/bullet.h"

/// A box the size of a car, on ice, going along +Z.
struct SlidingBox {
  explicit SlidingBox(float speed) {
    chassis.translate({0, 0.5F, 0});
    chassis.setLinearVelocity({0, 0, speed});
    chassis.setFriction(0);
    dynamics.addRigidBody(&ground);
    dynamics.addRigidBody(&chassis);
  }

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broad_phase;
  btSequentialImpulseConstraintSolver solver;
  btStaticPlaneShape plane{{0, 1, 0}, 0};
  btBoxShape box{{0.8F, 0.5F, 2}};
  btRigidBody ground{0, nullptr, &plane};
  btRigidBody chassis{1500, nullptr, &box, {2100, 2300, 450}};
  btDiscreteDynamicsWorld dynamics{&dispatcher, &broad_phase, &solver, &configuration};
  crumple::bullet::Physics physics{dynamics};
};
