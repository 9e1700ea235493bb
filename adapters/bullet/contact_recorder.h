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

  void start(const btCollisionWorld& world);
  std::span<const Contact> finish();

  void updateAction(btCollisionWorld* world, btScalar seconds) override;
  void debugDraw(btIDebugDraw* /*drawer*/) override {}

 private:
  struct Motion {
    Quat rotation;
    Vec3 linear_velocity;
    Vec3 angular_velocity;
  };

  static Motion motion_now(const btCollisionObject& object);
  Motion motion_before(const btCollisionObject& object) const;
  void remember(const btCollisionWorld& world);
  void record(const btPersistentManifold& manifold);

  ObjectTable& objects_;
  bool recording_ = false;
  /// By the object's index in the world.
  std::vector<std::pair<const btCollisionObject*, Motion>> before_;
  std::vector<Contact> contacts_;
};

}  // namespace crumple::bullet
