#include "crumple/conformance.h"

namespace crumple::conformance {

Port::~Port() {
  for (const JointId joint : joints) physics.destroy_joint(joint);
  physics.destroy_bodies(made);
  for (const RigidBodyId body : watched) physics.unwatch(body);
}

RigidBodyId Port::add_watched_car() {
  const RigidBodyId car = watched.emplace_back(rig->add_car());
  must(physics.watch(car, BodyKind::vehicle));
  rig->attach_wheels(car);
  return car;
}

BodySetup Port::box_setup(Vec3 size, WorldPoint at, BodySetup::Motion motion) {
  const std::array shapes{CollisionShape::box({-0.5F * size, 0.5F * size})};
  const Vec3 squared = size * size;
  return {.motion = motion,
          .shape = must(physics.create_shape(as_blocks(shapes), Vec3(0.0F))),
          .pose = {at},
          .mass = 10.0F,
          .inertia = (squared.x + squared.y + squared.z - squared) * (10.0F / 12),
          .drag = 0.0F};
}

RigidBodyId Port::make(const BodySetup& setup) {
  RigidBodyId body;
  must(physics.create_bodies({&setup, 1}, {&body, 1}));
  return made.emplace_back(body);
}

std::vector<Contact> Port::run_for(float seconds) {
  std::vector<Contact> contacts;
  for (long left = std::lround(seconds / tick); left > 0; --left) {
    physics.before_step(tick);
    rig->step(tick);
    const std::span<const Contact> found = physics.after_step();
    contacts.insert(contacts.end(), found.begin(), found.end());
  }
  return contacts;
}

}  // namespace crumple::conformance
