#pragma once

#include <map>

#include "crumple/physics.h"

namespace crumple::testing {

/// An engine that never steps, for testing what reads one. Each body is some boxes, which rays
/// meet.
class BoxPhysics : public Physics {
 public:
  RigidBodyId add(std::vector<Box> boxes, const RigidBodyState& state = {}) {
    const RigidBodyId id{bodies_.size() + 1};
    bodies_[id] = {std::move(boxes), state};
    return id;
  }

  std::optional<RigidBodyState> state(RigidBodyId body) const override {
    const auto found = bodies_.find(body);
    return found == bodies_.end() ? std::nullopt : std::optional(found->second.state);
  }
  std::optional<float> cast_ray(RigidBodyId body, Vec3 origin, Vec3 direction,
                                float length) const override {
    Vec3 normal;
    if (!bodies_.contains(body)) return std::nullopt;
    return cast(bodies_.at(body), origin, direction, length, normal);
  }
  std::optional<RayHit> cast_world_ray(const Ray& ray) const override {
    std::optional<RayHit> nearest;
    float length = ray.length;
    for (const auto& [id, body] : bodies_) {
      if (id == ray.ignored || !ray.kinds.has(body.state.kind)) continue;
      const Pose& pose = body.state.pose;
      Vec3 normal;
      const std::optional<float> distance = cast(
          body, pose.to_body(ray.origin), pose.direction_to_body(ray.direction), length, normal);
      if (!distance) continue;
      length = *distance;
      nearest = {id, ray.origin + WorldPoint(ray.direction * length), pose.rotation * normal};
    }
    return nearest;
  }

  Result<void> watch(RigidBodyId, BodyKind) override { return {}; }
  void unwatch(RigidBodyId) override {}
  void before_step(float) override {}
  std::span<const Contact> after_step() override { return {}; }
  Result<std::vector<CollisionShape>> shapes(RigidBodyId) const override { return lacking; }
  std::span<const WheelContact> wheel_contacts(RigidBodyId) override { return {}; }
  Result<void> set_blocks(RigidBodyId, std::span<const Block>) override { return lacking; }
  void move_wheel(RigidBodyId, std::size_t, Vec3, Quat) override {}
  Result<ShapeId> create_shape(std::span<const Block>, Vec3) override { return lacking; }
  void destroy_shape(ShapeId) override {}
  Result<void> create_bodies(std::span<const BodySetup>, std::span<RigidBodyId>) override {
    return lacking;
  }
  void destroy_bodies(std::span<const RigidBodyId>) override {}
  void set_up(RigidBodyId, const BodySetup&) override {}
  void set_pose(RigidBodyId, const Pose&) override {}
  void set_velocity(RigidBodyId, Vec3, Vec3) override {}
  Result<JointId> create_joint(const JointSetup&) override { return lacking; }
  void destroy_joint(JointId) override {}
  float joint_load(JointId) const override { return 0.0F; }
  std::optional<SweepHit> sweep(RigidBodyId, const Pose&, Vec3, RigidBodyId) const override {
    return std::nullopt;
  }
  bool overlap(RigidBodyId, RigidBodyId) const override { return false; }
  bool is_clear(const Box&, const Pose&, KindMask) const override { return true; }

 private:
  struct Solid {
    std::vector<Box> boxes;
    RigidBodyState state;
  };

  static std::optional<float> cast(const Solid& solid, Vec3 origin, Vec3 direction, float length,
                                   Vec3& normal) {
    std::optional<float> nearest;
    for (const Box& box : solid.boxes) {
      float enters = 0.0F;
      float leaves = nearest.value_or(length);
      Vec3 face = -direction;
      for (int axis = 0; axis < 3; ++axis) {
        const float way = direction[axis] == 0.0F ? 1e-20F : direction[axis];
        const float low = (box.min[axis] - origin[axis]) / way;
        const float high = (box.max[axis] - origin[axis]) / way;
        leaves = std::min(leaves, std::max(low, high));
        if (std::min(low, high) <= enters) continue;
        enters = std::min(low, high);
        face = Vec3(0.0F);
        face[axis] = way > 0.0F ? -1.0F : 1.0F;
      }
      if (enters > leaves) continue;
      nearest = enters;
      normal = face;
    }
    return nearest;
  }

  inline static const Error lacking{"these boxes cannot do that"};
  std::map<RigidBodyId, Solid> bodies_;
};

}  // namespace crumple::testing
