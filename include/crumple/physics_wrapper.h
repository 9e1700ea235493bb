#pragma once

#include "crumple/physics.h"

namespace crumple {

/// Passes every call on to another `Physics`. Derive from it to change or watch a few of them.
class CRUMPLE_API PhysicsWrapper : public Physics {
 public:
  /// `engine` must outlive the wrapper.
  explicit PhysicsWrapper(Physics& engine) : engine_(engine) {}

  Result<void> watch(RigidBodyId body, BodyKind kind) override { return engine_.watch(body, kind); }
  void unwatch(RigidBodyId body) override { engine_.unwatch(body); }
  void before_step(float seconds) override { engine_.before_step(seconds); }
  std::span<const Contact> after_step() override { return engine_.after_step(); }
  std::optional<RigidBodyState> state(RigidBodyId body) const override {
    return engine_.state(body);
  }
  Result<std::vector<CollisionShape>> shapes(RigidBodyId body) const override {
    return engine_.shapes(body);
  }
  std::optional<float> cast_ray(RigidBodyId body, Vec3 origin, Vec3 direction,
                                float length) const override {
    return engine_.cast_ray(body, origin, direction, length);
  }
  std::optional<RayHit> cast_world_ray(const Ray& ray) const override {
    return engine_.cast_world_ray(ray);
  }
  std::span<const WheelContact> wheel_contacts(RigidBodyId body) override {
    return engine_.wheel_contacts(body);
  }
  Result<void> set_blocks(RigidBodyId body, std::span<const Block> blocks) override {
    return engine_.set_blocks(body, blocks);
  }
  void move_wheel(RigidBodyId body, std::size_t wheel, Vec3 offset, Quat tilt) override {
    engine_.move_wheel(body, wheel, offset, tilt);
  }
  void update_contacts(const ContactUpdate& update) override { engine_.update_contacts(update); }
  void set_rules(const ContactRules* rules) override { engine_.set_rules(rules); }
  void set_yielding(std::span<const YieldingPair> pairs) override { engine_.set_yielding(pairs); }
  Result<ShapeId> create_shape(std::span<const Block> blocks, Vec3 centre_of_mass) override {
    return engine_.create_shape(blocks, centre_of_mass);
  }
  void destroy_shape(ShapeId shape) override { engine_.destroy_shape(shape); }
  Result<void> create_bodies(std::span<const BodySetup> setups,
                             std::span<RigidBodyId> made) override {
    return engine_.create_bodies(setups, made);
  }
  void destroy_bodies(std::span<const RigidBodyId> bodies) override {
    engine_.destroy_bodies(bodies);
  }
  void set_up(RigidBodyId body, const BodySetup& setup) override { engine_.set_up(body, setup); }
  void set_pose(RigidBodyId body, const Pose& pose) override { engine_.set_pose(body, pose); }
  void set_velocity(RigidBodyId body, Vec3 linear, Vec3 angular) override {
    engine_.set_velocity(body, linear, angular);
  }
  Result<JointId> create_joint(const JointSetup& setup) override {
    return engine_.create_joint(setup);
  }
  void destroy_joint(JointId joint) override { engine_.destroy_joint(joint); }
  float joint_load(JointId joint) const override { return engine_.joint_load(joint); }
  std::optional<SweepHit> sweep(RigidBodyId body, const Pose& from, Vec3 travel,
                                RigidBodyId other) const override {
    return engine_.sweep(body, from, travel, other);
  }
  bool overlap(RigidBodyId first, RigidBodyId second) const override {
    return engine_.overlap(first, second);
  }
  bool is_clear(const Box& box, const Pose& pose, KindMask kinds) const override {
    return engine_.is_clear(box, pose, kinds);
  }
  bool can_yield() const override { return engine_.can_yield(); }
  void set_profiler(const Profiler& profiler) override { engine_.set_profiler(profiler); }
  float seconds_stepped(float asked) const override { return engine_.seconds_stepped(asked); }

 protected:
  Physics& engine_;  ///< What it wraps.
};

}  // namespace crumple
