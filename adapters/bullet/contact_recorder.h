#pragma once

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/Dynamics/btActionInterface.h>

#include "object_table.h"

namespace crumple::bullet {

/// Reads the manifolds after each sub-step. By then the solver has run and the bodies have moved,
/// so it also keeps every body's motion from before.
class ContactRecorder final : public btActionInterface {
 public:
  explicit ContactRecorder(ObjectTable& objects) : objects_(objects) {}

  void start(const btDynamicsWorld& world);
  std::span<const Contact> finish();

  void updateAction(btCollisionWorld* world, btScalar seconds) override;
  void debugDraw(btIDebugDraw* /*drawer*/) override {}

  Profiler profiler;

 private:
  struct Motion {
    Quat rotation;
    Vec3 linear_velocity;
    Vec3 angular_velocity;
  };

  using Remembered = std::pair<const btCollisionObject*, Motion>;

  static Motion motion_now(const btCollisionObject& object);
  Motion motion_before(const btCollisionObject& object) const;
  void remember(const btDynamicsWorld& world);
  void record(const btPersistentManifold& manifold);

  ObjectTable& objects_;
  bool recording_ = false;
  std::vector<Remembered> before_;  ///< In order of address.
  std::vector<Contact> contacts_;
};

}  // namespace crumple::bullet
