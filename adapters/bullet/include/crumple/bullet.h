#pragma once

#include <LinearMath/btQuaternion.h>

#include <functional>
#include <memory>

#include "crumple/physics.h"

class btCollisionObject;
class btCollisionShape;
class btDynamicsWorld;
class btRaycastVehicle;
class btTypedConstraint;
struct btVehicleRaycaster;

namespace crumple::bullet {

/// Attaches to a `btDynamicsWorld` that the game owns, and that must outlive it. It adds two
/// actions, and leaves the tick and contact callbacks to the game. Once there is debris it stands
/// in front of the game's overlap filter, so set that first. A frame may be of any number
/// of its fixed steps, or of none.
///
/// Remove a body from the `World` before its object leaves Bullet's. The other order is safe, but
/// the object then keeps its dented shape, whose memory lasts as long as this adapter.
class Physics final : public crumple::Physics {
 public:
  /// Says what an object is to the game. It may be called in the step.
  /// A body of the `World` that it calls `world` is still a vehicle.
  using KindOf = std::function<BodyKind(const btCollisionObject&)>;

  /// Says what the ground is made of at a point of an object. It is called outside the step.
  using MaterialOf = std::function<MaterialId(const btCollisionObject&, WorldPoint)>;

  /// Without `kind_of`, bodies added to the `World` are vehicles, those of the character group
  /// are characters, and all others are world.
  /// Bullet has no materials, so without `material_of` all ground is unknown.
  explicit Physics(btDynamicsWorld& world, KindOf kind_of = {}, MaterialOf material_of = {});
  ~Physics() override;

  RigidBodyId wrap(btCollisionObject& object);
  /// Bullet puts an object's origin at its centre of mass. This also says where that lies in the
  /// body space that the game's meshes use. That is fixed once the body is in a `World`.
  RigidBodyId wrap(btCollisionObject& object, Vec3 centre_of_mass);
  /// It may be called in the step.
  BodyKind kind_of(const btCollisionObject& object) const;
  /// Null if the object has left the world.
  btCollisionObject* unwrap(RigidBodyId body) const;
  /// Null if there is no such joint.
  btTypedConstraint* unwrap(JointId joint) const;
  /// For a `btRaycastVehicle`: its wheels pass through all that the chassis does, such as its own
  /// doors. It must not outlive this object.
  std::unique_ptr<btVehicleRaycaster> make_wheel_rays(const btCollisionObject& chassis) const;
  /// Makes the vehicle its chassis's wheel source, and lets the wheels follow its dents. The
  /// chassis must be in a `World`. The vehicle must last until that body is removed.
  Result<void> attach_vehicle(btRaycastVehicle& vehicle);

  Result<void> watch(RigidBodyId body, BodyKind kind) override;
  void unwatch(RigidBodyId body) override;
  void before_step(float seconds) override;
  std::span<const Contact> after_step() override;
  std::optional<RigidBodyState> state(RigidBodyId body) const override;
  Result<std::vector<CollisionShape>> shapes(RigidBodyId body) const override;
  std::optional<float> cast_ray(RigidBodyId body, Vec3 origin, Vec3 direction,
                                float length) const override;
  std::optional<RayHit> cast_world_ray(const Ray& ray) const override;
  std::span<const WheelContact> wheel_contacts(RigidBodyId body) override;
  Result<void> set_blocks(RigidBodyId body, std::span<const Block> blocks) override;
  void move_wheel(RigidBodyId body, std::size_t wheel, Vec3 offset, Quat tilt) override;
  void set_profiler(const Profiler& profiler) override;
  void update_contacts(const ContactUpdate& update) override;
  /// The rules are asked in place of the data of `update_contacts`, until its next call.
  void set_rules(const ContactRules* rules) override;
  void set_yielding(std::span<const YieldingPair> pairs) override;
  Result<ShapeId> create_shape(std::span<const Block> blocks, Vec3 centre_of_mass) override;
  void destroy_shape(ShapeId shape) override;
  Result<void> create_bodies(std::span<const BodySetup> setups,
                             std::span<RigidBodyId> made) override;
  void destroy_bodies(std::span<const RigidBodyId> bodies) override;
  void set_up(RigidBodyId body, const BodySetup& setup) override;
  void set_pose(RigidBodyId body, const Pose& pose) override;
  void set_velocity(RigidBodyId body, Vec3 linear, Vec3 angular) override;
  Result<JointId> create_joint(const JointSetup& setup) override;
  void destroy_joint(JointId joint) override;
  float joint_load(JointId joint) const override;
  std::optional<SweepHit> sweep(RigidBodyId body, const Pose& from, Vec3 travel,
                                RigidBodyId other) const override;
  bool overlap(RigidBodyId first, RigidBodyId second) const override;
  bool is_clear(const Box& box, const Pose& pose, KindMask kinds) const override;
  float seconds_stepped(float asked) const override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A body's shape from collision such as fitting gives. Its origin lies at `centre_of_mass`.
Result<std::shared_ptr<btCollisionShape>> make_shape(std::span<const CollisionShape> collision,
                                                     Vec3 centre_of_mass);

/// Between Bullet's vectors and Crumple's.
inline WorldPoint point_from_bullet(const btVector3& p) { return {p.x(), p.y(), p.z()}; }
inline Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
inline Quat from_bullet(const btQuaternion& q) {
  return {static_cast<float>(q.w()), from_bullet(btVector3(q.x(), q.y(), q.z()))};
}
inline btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
inline btQuaternion to_bullet(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline btVector3 point_to_bullet(WorldPoint p) {
  const glm::vec<3, btScalar> scalars(p);
  return {scalars.x, scalars.y, scalars.z};
}

}  // namespace crumple::bullet
