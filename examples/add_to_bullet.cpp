// A Bullet program with its own tick callback, to which damage has been added.
// The added lines, and no others, end in "// +".

#include <btBulletDynamicsCommon.h>

#include <cstdio>

#include "crumple/bullet.h"  // +
#include "crumple/world.h"   // +

int main() {
  btBoxShape wall_shape({5, 2, 1});
  btBoxShape car_shape({0.9F, 0.6F, 2.2F});
  btStaticPlaneShape ground_shape({0, 1, 0}, 0);
  btRigidBody ground(0, nullptr, &ground_shape);
  btRigidBody wall(0, nullptr, &wall_shape);
  wall.translate({0, 2, 8});
  btRigidBody chassis(1500, nullptr, &car_shape, {2600, 2800, 590});
  chassis.translate({0, 0.6F, 0});
  chassis.setLinearVelocity({0, 0, 15});

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broad_phase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld dynamics(&dispatcher, &broad_phase, &solver, &configuration);
  for (btRigidBody* body : {&ground, &wall, &chassis}) dynamics.addRigidBody(body);
  int ticks = 0;
  dynamics.setInternalTickCallback(
      [](btDynamicsWorld* ticked, btScalar) { ++*static_cast<int*>(ticked->getWorldUserInfo()); },
      &ticks);

  crumple::bullet::Physics physics(dynamics);                              // +
  crumple::World world(physics);                                           // +
  const auto car = world.add_body({.rigid_body = physics.wrap(chassis)});  // +
  if (!car) return std::puts(car.error().message.c_str()), 1;              // +

  // Bullet does not sweep a dented car's shape, so a sub-step should move it under 10 cm.
  constexpr float step = 1.0F / 60;
  for (int frame = 0; frame < 120; ++frame) {
    world.before_step(step);  // +
    dynamics.stepSimulation(step, 8, step / 4);
    world.after_step();                                                         // +
    for (const crumple::DentEvent& dent : world.events().dents)                 // +
      std::printf("a dent of %.2f m at %.1f m/s\n", dent.depth, dent.delta_v);  // +
  }

  std::printf("the game's callback saw %d ticks\n", ticks);
  if (!world.body(car.value())->is_dented()) return 1;  // +
  return ticks >= 470 ? 0 : 1;
}
