#pragma once

#include <unordered_map>

#include "crumple/physics_wrapper.h"

namespace crumple {

/// For a game that shifts its physics engine's origin. Give the `World` this in place of the
/// adapter. Crumple's world space is in doubles and never moves, so saves and peers agree whatever
/// their origins: a point of it is the engine's point plus `origin`.
class CRUMPLE_API ShiftedPhysics final : public PhysicsWrapper {
 public:
  /// `engine` must outlive it.
  explicit ShiftedPhysics(Physics& engine, WorldPoint origin = WorldPoint(0.0))
      : PhysicsWrapper(engine), origin_(origin) {}

  /// m: where the engine's origin is in world space.
  WorldPoint origin() const { return origin_; }
  /// Call between steps, once you have moved every body of the engine, Crumple's own included.
  /// The joints of trunks are made again, so `SceneryStatus::joint` no longer unwraps.
  Result<void> set_origin(WorldPoint origin);

  std::span<const Contact> after_step() override;
  std::optional<RigidBodyState> state(RigidBodyId body) const override;
  std::optional<RayHit> cast_world_ray(const Ray& ray) const override;
  std::span<const WheelContact> wheel_contacts(RigidBodyId body) override;
  void update_contacts(const ContactUpdate& update) override;
  void set_yielding(std::span<const YieldingPair> pairs) override;
  Result<void> create_bodies(std::span<const BodySetup> setups,
                             std::span<RigidBodyId> made) override;
  void set_up(RigidBodyId body, const BodySetup& setup) override;
  void set_pose(RigidBodyId body, const Pose& pose) override;
  Result<JointId> create_joint(const JointSetup& setup) override;
  void destroy_joint(JointId joint) override;
  float joint_load(JointId joint) const override;
  std::optional<SweepHit> sweep(RigidBodyId body, const Pose& from, Vec3 travel,
                                RigidBodyId other) const override;
  bool is_clear(const Box& box, const Pose& pose, KindMask kinds) const override;

 private:
  /// A joint with the world, which a shift must make again.
  struct Anchor {
    JointSetup setup;
    JointId joint;
  };

  Pose in_engine(const Pose& pose) const { return {pose.position - origin_, pose.rotation}; }
  /// Valid until the next call.
  std::span<const YieldingPair> in_engine(std::span<const YieldingPair> pairs);

  WorldPoint origin_;
  std::unordered_map<std::uint64_t, Anchor> anchors_;  ///< By the id that each first had.
  std::vector<Contact> contacts_;
  std::vector<WheelContact> wheels_;
  std::vector<YieldingPair> pairs_;
};

}  // namespace crumple
