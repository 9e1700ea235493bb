#pragma once

#include <LinearMath/btQuaternion.h>

#include <functional>
#include <memory>

#include "crumple/physics.h"

class btCollisionObject;
class btCollisionShape;
class btDynamicsWorld;
class btRaycastVehicle;

namespace crumple::bullet {

/// Attaches to a `btDynamicsWorld` that the game owns, and that must outlive it. It adds one
/// action, and leaves the tick and contact callbacks to the game. Sub-steps are allowed.
///
/// Remove a body from the `World` before deleting its Bullet object.
class Physics final : public crumple::Physics {
 public:
  /// Says what an object is to the game. It is called outside the step.
  using KindOf = std::function<BodyKind(const btCollisionObject&)>;

  /// Says what the ground is made of at a point of an object. It is called likewise.
  using MaterialOf = std::function<MaterialId(const btCollisionObject&, WorldPoint)>;

  /// Without `kind_of`, bodies added to the `World` are vehicles and all others are world.
  /// Bullet has no materials, so without `material_of` all ground is unknown.
  explicit Physics(btDynamicsWorld& world, KindOf kind_of = {}, MaterialOf material_of = {});
  ~Physics() override;

  /// Bullet puts an object's origin at its centre of mass. `centre_of_mass` says where that lies
  /// in the body space that the game's meshes use.
  RigidBodyId wrap(btCollisionObject& object, Vec3 centre_of_mass = Vec3(0.0F));
  /// Null if the object has left the world.
  btCollisionObject* unwrap(RigidBodyId body) const;
  /// Makes the vehicle its chassis's wheel source, and lets the wheels follow its dents. The
  /// chassis must be in a `World`. The vehicle must last until that body is removed.
  Result<void> attach_vehicle(btRaycastVehicle& vehicle);

  Result<void> watch(RigidBodyId body) override;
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

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A body's shape from collision such as fitting gives. Its origin lies at `centre_of_mass`.
std::shared_ptr<btCollisionShape> make_shape(std::span<const CollisionShape> collision,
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
