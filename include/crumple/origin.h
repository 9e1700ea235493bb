#pragma once

#include <unordered_map>

#include "crumple/physics.h"

namespace crumple {

/// For a game that shifts its physics engine's origin. Give the `World` this in place of the
/// adapter. Crumple's world space is in doubles and never moves, so saves and peers agree whatever
/// their origins: a point of it is the engine's point plus `origin`.
class CRUMPLE_API ShiftedPhysics final : public Physics {
 public:
  /// `engine` must outlive it.
  explicit ShiftedPhysics(Physics& engine, WorldPoint origin = WorldPoint(0.0))
      : engine_(engine), origin_(origin) {}

  /// m: where the engine's origin is in world space.
  WorldPoint origin() const { return origin_; }
  /// Call between steps, once you have moved every body of the engine, Crumple's own included.
  /// The joints of trunks are made again, so `SceneryStatus::joint` no longer unwraps.
  Result<void> set_origin(WorldPoint origin);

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
  void update_contacts(const ContactUpdate& update) override;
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
  bool can_yield() const override { return engine_.can_yield(); }
  void set_profiler(const Profiler& profiler) override { engine_.set_profiler(profiler); }
  float seconds_stepped(float asked) const override { return engine_.seconds_stepped(asked); }

 private:
  /// A joint with the world, which a shift must make again.
  struct Anchor {
    JointSetup setup;
    JointId joint;
  };

  Pose in_engine(const Pose& pose) const { return {pose.position - origin_, pose.rotation}; }
  /// Valid until the next call.
  std::span<const YieldingPair> in_engine(std::span<const YieldingPair> pairs);

  Physics& engine_;
  WorldPoint origin_;
  std::unordered_map<std::uint64_t, Anchor> anchors_;  ///< By the id that each first had.
  std::vector<Contact> contacts_;
  std::vector<WheelContact> wheels_;
  std::vector<YieldingPair> pairs_;
};

}  // namespace crumple
