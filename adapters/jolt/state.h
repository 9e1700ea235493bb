#pragma once

#include "contact_recorder.h"
#include "rollback.h"
#include "shapes.h"
#include "vehicle_link.h"
//
#include <Jolt/Physics/PhysicsSystem.h>

namespace crumple::jolt {

struct WatchedBody {
  std::unique_ptr<DentedShape> dented;  ///< Null while it has its own shape.
  VehicleLink vehicle;
  /// It was out of the system in the last step in which it had no vehicle.
  bool was_removed = false;
};

struct QueryFilter final : JPH::BodyFilter {
  explicit QueryFilter(const BodyRegistry& bodies) : registry(bodies) {}
  bool ShouldCollide(const JPH::BodyID& body) const override { return !registry.is_hidden(body); }
  const BodyRegistry& registry;
};

struct CharacterFilter final : JPH::BodyFilter {
  explicit CharacterFilter(const BodyRegistry& bodies) : registry(bodies) {}
  bool ShouldCollideLocked(const JPH::Body& body) const override {
    return registry.is_solid_to(body, {.kind = BodyKind::character});
  }
  const BodyRegistry& registry;
};

struct Physics::State {
  /// Null if the body does not exist.
  JPH::ShapeRefC shape_of(RigidBodyId body) const {
    return system.GetBodyInterface().GetShape(unwrap(body));
  }
  MaterialId material(const JPH::Body& body, const JPH::SubShapeID& part, WorldPoint point) const;
  /// Jolt can only copy out all its constraints, so they are searched once for all new bodies.
  void find_vehicles();
  void link(WatchedBody& body, JPH::VehicleConstraint& vehicle);

  JPH::PhysicsSystem& system;
  BodyRegistry registry;
  MaterialOf material_of;
  std::optional<Layers> layers{};
  bool has_new_bodies = false;
  int collision_steps = 1;
  float step = 0.0F;  ///< s of one of those.
  std::vector<WheelContact> wheels{};
  ContactRecorder recorder{registry};
  QueryFilter query_filter{registry};
  CharacterFilter character_filter{registry};
  std::unordered_map<std::uint64_t, WatchedBody> watched{};

  BodyAdder adder{system};
  Joints joints{system, adder};
  Rollback rollback{system, registry, joints, adder};
  std::uint64_t next_id = 1;
  std::unordered_map<std::uint64_t, JPH::ShapeRefC> made_shapes{};
};

inline JPH::RMat44 transform_of(const Pose& pose) {
  return JPH::RMat44::sRotationTranslation(to_jolt(pose.rotation).Normalized(),
                                           point_to_jolt(pose.position));
}

}  // namespace crumple::jolt
