#pragma once

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>
#include <BulletDynamics/Dynamics/btDynamicsWorld.h>
#include <BulletDynamics/Vehicle/btRaycastVehicle.h>

#include <map>

#include "contact_recorder.h"
#include "shapes.h"
#include "yielding.h"

namespace crumple::bullet {

struct WatchedObject {
  struct Mount {
    btVector3 connection;
    btVector3 axle;
  };

  /// The game may have set another shape since the blocks.
  bool is_dented() const { return blocks && object->getCollisionShape() == &blocks->compound(); }

  btCollisionObject* object = nullptr;
  MadeBody* proxy_body = nullptr;        ///< In the world only while there is something to push.
  btCollisionShape* original = nullptr;  ///< The game's shape, while the object is dented.
  std::unique_ptr<BlockShapes> blocks{};
  btRaycastVehicle* vehicle = nullptr;
  std::vector<Mount> mounts{};
};

struct MadeShape {
  std::shared_ptr<btCollisionShape> shape;
  Vec3 centre_of_mass;
};

struct Joint {
  std::unique_ptr<btTypedConstraint> constraint;
  btJointFeedback feedback;
  btVector3 impulse{0, 0, 0};  ///< Over this step's sub-steps.
  btScalar most_impulse = 0;
  RigidBodyId base{};
};

/// A hidden body's mask leaves out the default group, which a ray has unless the game sets another.
/// This filter lets the body collide with the objects of that group all the same.
class HiddenBodyFilter final : public btOverlapFilterCallback {
 public:
  HiddenBodyFilter(btOverlappingPairCache& pairs, const ObjectTable& objects);
  HiddenBodyFilter(const HiddenBodyFilter&) = delete;
  HiddenBodyFilter& operator=(const HiddenBodyFilter&) = delete;
  ~HiddenBodyFilter() override;

  bool needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const override;

 private:
  btOverlappingPairCache& pairs_;
  const ObjectTable& objects_;
  btOverlapFilterCallback* next_;
};

/// As an action, it adds up the joints' loads and moves the proxy bodies after each sub-step.
struct Physics::State final : btActionInterface {
  State(btDynamicsWorld& dynamics, KindOf kinds, MaterialOf materials)
      : world(dynamics), material_of(std::move(materials)), objects(dynamics, std::move(kinds)) {}

  void updateAction(btCollisionWorld* /*world*/, btScalar seconds) override;
  void debugDraw(btIDebugDraw* /*drawer*/) override {}

  WatchedObject* find(RigidBodyId body) {
    const auto found = watched.find(body.value);
    return found == watched.end() ? nullptr : &found->second;
  }
  /// The first object that a ray meets, with all of the hit but its body's id.
  std::pair<const btCollisionObject*, RayHit> cast(const Ray& ray,
                                                   const btCollisionObject* ignored) const;
  /// Bullet's wheels have no spin of their own, and forget what they stand on, so a ray finds it.
  WheelContact contact_of(const btRaycastVehicle& vehicle, int index) const;

  void prepare_step();
  void remove_from_world(MadeBody& body);
  void add_to_world(MadeBody& body, const BodySetup& setup);

  btDynamicsWorld& world;
  MaterialOf material_of;
  std::vector<WheelContact> wheels;
  ObjectTable objects;
  ContactRecorder recorder{objects};
  std::map<std::uint64_t, WatchedObject> watched;
  /// The dented shapes of objects that left the world while watched, and may still use them.
  std::vector<std::unique_ptr<BlockShapes>> orphaned_shapes;
  YieldingPairs yielding{world, objects};

  std::uint64_t next_id = 1;
  std::unordered_map<std::uint64_t, MadeShape> made_shapes;
  std::unordered_map<std::uint64_t, Joint> joints;
  std::optional<HiddenBodyFilter> hidden_body_filter;
  int pushable_count = 0;  ///< Bodies in the world that may be pushed one way.
  btScalar stepped = 0;    ///< s, over this step's sub-steps.
};

inline btTransform transform_of(const Pose& pose, Vec3 centre_of_mass) {
  return btTransform(to_bullet(pose.rotation), point_to_bullet(pose.to_world(centre_of_mass)));
}

}  // namespace crumple::bullet
