#pragma once

// Jolt.h must come before Jolt's other headers.
#include <Jolt/Jolt.h>
//
#include <Jolt/Physics/Body/BodyID.h>
#include <Jolt/Physics/Collision/ObjectLayer.h>
#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <functional>
#include <memory>

#include "crumple/physics.h"

namespace JPH {
class Body;
class BodyFilter;
class Constraint;
class PhysicsSystem;
class StateRecorder;
class StateRecorderFilter;
class VehicleConstraint;
}  // namespace JPH

namespace crumple::jolt {

/// The game's object layers for the bodies that Crumple makes.
struct Layers {
  JPH::ObjectLayer fixed;   ///< Standing scenery.
  JPH::ObjectLayer moving;  ///< Loose parts, armed trunks, and debris that queries may find.
  /// Other debris. It must collide with all three, and the game's queries should leave it out.
  JPH::ObjectLayer debris = moving;
};

/// Attaches to a `PhysicsSystem` that the game owns, and that must outlive it.
///
/// From `before_step` to `after_step` it stands in front of the game's contact listener and
/// shape filter. They get every call but those about pairs that Crumple ignores, or keeps apart
/// itself. A body's `VehicleConstraint` is its wheel source, and follows its dents, with no set-up
/// if it is in the system by the body's first step. Its wheels then pass through all that the body
/// does. Give fast bodies `EMotionQuality::LinearCast`.
///
/// Between steps the game may take any body out of the system, and add it again. The parts that
/// swing on it go and come with it.
class Physics final : public crumple::Physics {
 public:
  /// Says what a body is to the game. It is called with the body locked, also on Jolt's threads.
  /// A body of the `World` that it calls `world` is still a vehicle.
  using KindOf = std::function<BodyKind(const JPH::Body&)>;

  /// Says what the ground is made of at a point of a body. It is called outside the step.
  using MaterialOf =
      std::function<MaterialId(const JPH::Body&, const JPH::SubShapeID&, WorldPoint)>;

  /// Without `kind_of`, bodies added to the `World` are vehicles and all others are world.
  /// Without `material_of`, a material is named by its `PhysicsMaterial::GetDebugName`.
  /// Without layers, all that Crumple makes goes in that of the first body added to the `World`.
  /// It prints why and aborts if the adapter was compiled with other defines than Jolt was.
  explicit Physics(JPH::PhysicsSystem& system, KindOf kind_of = {}, MaterialOf material_of = {});
  Physics(JPH::PhysicsSystem& system, Layers layers, KindOf kind_of = {},
          MaterialOf material_of = {});
  ~Physics() override;

  static RigidBodyId wrap(JPH::BodyID body) {
    return {body.IsInvalid() ? 0 : std::uint64_t{body.GetIndexAndSequenceNumber()} + 1};
  }
  static JPH::BodyID unwrap(RigidBodyId body) {
    return body ? JPH::BodyID(static_cast<JPH::uint32>(body.value - 1)) : JPH::BodyID();
  }

  /// Null if there is no such joint.
  JPH::Constraint* unwrap(JointId joint) const;

  /// It takes no lock, so unlike `state` it may be called from the game's contact listener.
  BodyKind kind_of(const JPH::Body& body) const;
  /// What the game passes to `PhysicsSystem::Update`. It is 1 until this is called.
  void set_collision_steps(int count);

  /// For the game's rays, sweeps and overlaps: it follows `debris.visible_to_queries`.
  const JPH::BodyFilter& query_filter() const;
  /// For a `CharacterVirtual`: it follows `debris.blocks_characters`.
  const JPH::BodyFilter& character_filter() const;

  /// For a vehicle that enters the system after its body's first step. Its body must be in a
  /// `World`.
  Result<void> attach_vehicle(JPH::VehicleConstraint& vehicle);

  /// For a rollback, in place of `PhysicsSystem::SaveState`: it leaves out the bodies and joints
  /// that Crumple makes. Call it between steps. Only this object can restore the state.
  void save_state(JPH::StateRecorder& stream,
                  const JPH::StateRecorderFilter* filter = nullptr) const;
  /// In place of `PhysicsSystem::RestoreState`. The game's bodies and constraints that were saved
  /// must be in the system. Damage stays as it is, and Crumple's bodies wait out the next
  /// `resimulated_steps`, which are those that the game runs as `StepKind::resimulation`.
  Result<void> restore_state(JPH::StateRecorder& stream, int resimulated_steps,
                             const JPH::StateRecorderFilter* filter = nullptr);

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

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A body's shape from collision such as fitting gives.
Result<JPH::ShapeRefC> make_shape(std::span<const CollisionShape> collision, Vec3 centre_of_mass);

/// Between Jolt's vectors and Crumple's.
inline Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline Quat from_jolt(JPH::QuatArg q) { return {q.GetW(), q.GetX(), q.GetY(), q.GetZ()}; }
inline WorldPoint point_from_jolt(JPH::RVec3Arg p) { return {p.GetX(), p.GetY(), p.GetZ()}; }
inline JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat to_jolt(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline JPH::RVec3 point_to_jolt(WorldPoint p) {
  const glm::vec<3, JPH::Real> real(p);
  return {real.x, real.y, real.z};
}

}  // namespace crumple::jolt
