#pragma once

#include "contact_recorder.h"
#include "rollback.h"
#include "shapes.h"
#include "vehicle_link.h"
//
#include <Jolt/Physics/PhysicsSystem.h>

namespace crumple::jolt {

struct Watched {
  std::unique_ptr<DentedShape> dented;  ///< Null while it has its own shape.
  VehicleLink vehicle;
  bool was_removed = false;  ///< From the system, at its last step with no vehicle.
};

struct QueryFilter final : JPH::BodyFilter {
  explicit QueryFilter(const Roster& bodies) : roster(bodies) {}
  bool ShouldCollide(const JPH::BodyID& body) const override { return !roster.is_hidden(body); }
  const Roster& roster;
};

struct CharacterFilter final : JPH::BodyFilter {
  explicit CharacterFilter(const Roster& bodies) : roster(bodies) {}
  bool ShouldCollideLocked(const JPH::Body& body) const override {
    return roster.blocks(body, {.kind = BodyKind::character});
  }
  const Roster& roster;
};

struct Physics::State {
  /// Null if the body does not exist.
  JPH::ShapeRefC shape_of(RigidBodyId body) const {
    return system.GetBodyInterface().GetShape(unwrap(body));
  }
  MaterialId material(const JPH::Body& body, const JPH::SubShapeID& part, WorldPoint point) const;
  /// Jolt can only copy out all its constraints, so they are searched once for all new bodies.
  void find_vehicles();
  void link(Watched& body, JPH::VehicleConstraint& vehicle);

  JPH::PhysicsSystem& system;
  Roster roster;
  MaterialOf material_of;
  std::optional<Layers> layers{};
  bool has_new_bodies = false;
  int collision_steps = 1;
  float step = 0.0F;  ///< s of one of those.
  std::vector<WheelContact> wheels{};
  ContactRecorder recorder{roster};
  QueryFilter query_filter{roster};
  CharacterFilter character_filter{roster};
  std::unordered_map<std::uint64_t, Watched> watched{};

  BodyAdder adder{system};
  Joints joints{system, adder};
  Rollback rollback{system, roster, joints, adder};
  std::uint64_t next_id = 1;
  std::unordered_map<std::uint64_t, JPH::ShapeRefC> made_shapes{};
};

inline JPH::RMat44 transform_of(const Pose& pose) {
  return JPH::RMat44::sRotationTranslation(to_jolt(pose.rotation).Normalized(),
                                           point_to_jolt(pose.position));
}

}  // namespace crumple::jolt
