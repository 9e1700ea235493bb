#include "wheel_tester.h"

#include <Jolt/Physics/Body/BodyFilter.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

namespace crumple::jolt {
namespace {

struct GroundFilter final : JPH::BodyFilter {
  GroundFilter(const BodyRegistry& bodies, JPH::BodyID vehicle, const JPH::BodyFilter* game)
      : registry(bodies), own(vehicle), next(game) {}

  bool is_ground(const JPH::Body& body) const {
    return registry.is_solid_to(body, {Physics::wrap(own), BodyKind::vehicle});
  }
  bool ShouldCollide(const JPH::BodyID& body) const override {
    return body != own && (next == nullptr || next->ShouldCollide(body));
  }
  bool ShouldCollideLocked(const JPH::Body& body) const override {
    return is_ground(body) && (next == nullptr || next->ShouldCollideLocked(body));
  }

  const BodyRegistry& registry;
  JPH::BodyID own;
  const JPH::BodyFilter* next;
};

/// Jolt takes the body's id from a full test only, and has no setter for it.
struct WheelContactAccess : JPH::Wheel {
  static JPH::BodyID& body_of(const JPH::Wheel& wheel) {
    return const_cast<JPH::Wheel&>(wheel).*(&WheelContactAccess::mContactBodyID);
  }
};

}  // namespace

WheelTester::WheelTester(const JPH::VehicleConstraint& vehicle, const BodyRegistry& registry)
    : VehicleCollisionTester(vehicle.GetVehicleCollisionTester()->GetObjectLayer()),
      inner_(vehicle.GetVehicleCollisionTester()),
      registry_(registry),
      vehicle_(&vehicle),
      grounds_(std::make_unique<WheelGround[]>(vehicle.GetWheels().size())) {}

void WheelTester::before_step() {
  for (WheelGround& ground : std::span(grounds_.get(), vehicle_->GetWheels().size()))
    ground.is_fresh = false;
}

bool WheelTester::find_ground(JPH::PhysicsSystem& system, const JPH::VehicleConstraint& vehicle,
                              JPH::uint wheel, JPH::RVec3Arg origin, JPH::Vec3Arg direction,
                              const JPH::BodyID& own, JPH::Body*& body, JPH::SubShapeID& part,
                              JPH::RVec3& point, JPH::Vec3& normal, float& length) const {
  JPH::Body* first = nullptr;
  if (!inner_->Collide(system, vehicle, wheel, origin, direction, own, first, part, point, normal,
                       length))
    return false;
  const GroundFilter filter(registry_, own, inner_->GetBodyFilter());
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

bool WheelTester::Collide(JPH::PhysicsSystem& system, const JPH::VehicleConstraint& vehicle,
                          JPH::uint wheel, JPH::RVec3Arg origin, JPH::Vec3Arg direction,
                          const JPH::BodyID& own, JPH::Body*& body, JPH::SubShapeID& part,
                          JPH::RVec3& point, JPH::Vec3& normal, float& length) const {
  if (!find_ground(system, vehicle, wheel, origin, direction, own, body, part, point, normal,
                   length))
    return false;
  if (&vehicle == vehicle_) {
    grounds_[wheel].shape_tag = WheelGround::tag_of(*body);
    grounds_[wheel].is_fresh = true;
  }
  return true;
}

void WheelTester::PredictContactProperties(JPH::PhysicsSystem& system,
                                           const JPH::VehicleConstraint& vehicle, JPH::uint wheel,
                                           JPH::RVec3Arg origin, JPH::Vec3Arg direction,
                                           const JPH::BodyID& own, JPH::Body*& body,
                                           JPH::SubShapeID& part, JPH::RVec3& point,
                                           JPH::Vec3& normal, float& length) const {
  if (body->IsInBroadPhase() &&
      (&vehicle != vehicle_ || grounds_[wheel].shape_tag == WheelGround::tag_of(*body))) {
    return inner_->PredictContactProperties(system, vehicle, wheel, origin, direction, own, body,
                                            part, point, normal, length);
  }
  // Jolt would wake ground that has left the system, or give the game's friction callback the id
  // of a sub-shape that is gone.
  body = nullptr;
  part = {};
  length = vehicle.GetWheel(wheel)->GetSettings()->mSuspensionMaxLength;
  const bool is_found =
      Collide(system, vehicle, wheel, origin, direction, own, body, part, point, normal, length);
  WheelContactAccess::body_of(*vehicle.GetWheel(wheel)) = is_found ? body->GetID() : JPH::BodyID();
}

}  // namespace crumple::jolt
