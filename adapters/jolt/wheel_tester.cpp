#include "wheel_tester.h"

#include <Jolt/Physics/Body/BodyFilter.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

namespace crumple::jolt {
namespace {

struct GroundFilter final : JPH::BodyFilter {
  GroundFilter(const Roster& bodies, JPH::BodyID vehicle, const JPH::BodyFilter* game)
      : roster(bodies), own(vehicle), next(game) {}

  bool is_ground(const JPH::Body& body) const {
    return roster.blocks(body, {Physics::wrap(own), BodyKind::vehicle});
  }
  bool ShouldCollide(const JPH::BodyID& body) const override {
    return body != own && (next == nullptr || next->ShouldCollide(body));
  }
  bool ShouldCollideLocked(const JPH::Body& body) const override {
    return is_ground(body) && (next == nullptr || next->ShouldCollideLocked(body));
  }

  const Roster& roster;
  JPH::BodyID own;
  const JPH::BodyFilter* next;
};

}  // namespace

bool WheelTester::Collide(JPH::PhysicsSystem& system, const JPH::VehicleConstraint& vehicle,
                          JPH::uint wheel, JPH::RVec3Arg origin, JPH::Vec3Arg direction,
                          const JPH::BodyID& own, JPH::Body*& body, JPH::SubShapeID& part,
                          JPH::RVec3& point, JPH::Vec3& normal, float& length) const {
  JPH::Body* first = nullptr;
  if (!inner_->Collide(system, vehicle, wheel, origin, direction, own, first, part, point, normal,
                       length))
    return false;
  const GroundFilter filter(roster_, own, inner_->GetBodyFilter());
  if (filter.is_ground(*first)) {
    body = first;
    return true;
  }
  length = vehicle.GetWheel(wheel)->GetSettings()->mSuspensionMaxLength;
  JPH::VehicleCollisionTesterRay ray(inner_->GetObjectLayer(), vehicle.GetWorldUp());
  ray.SetBroadPhaseLayerFilter(inner_->GetBroadPhaseLayerFilter());
  ray.SetObjectLayerFilter(inner_->GetObjectLayerFilter());
  ray.SetBodyFilter(&filter);
  return ray.Collide(system, vehicle, wheel, origin, direction, own, body, part, point, normal,
                     length);
}

}  // namespace crumple::jolt
