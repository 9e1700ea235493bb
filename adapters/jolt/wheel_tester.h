#pragma once

#include "roster.h"
//
#include <Jolt/Physics/Vehicle/VehicleCollisionTester.h>

namespace crumple::jolt {

/// Stands in front of the game's tester, which other vehicles may share. Where that finds a body
/// which the vehicle passes through, such as its own door, a ray finds what lies below it.
class WheelTester final : public JPH::VehicleCollisionTester {
 public:
  WheelTester(const JPH::VehicleCollisionTester& inner, const Roster& roster)
      : VehicleCollisionTester(inner.GetObjectLayer()), inner_(&inner), roster_(roster) {}

  const JPH::VehicleCollisionTester* inner() const { return inner_; }

  bool Collide(JPH::PhysicsSystem& system, const JPH::VehicleConstraint& vehicle, JPH::uint wheel,
               JPH::RVec3Arg origin, JPH::Vec3Arg direction, const JPH::BodyID& own,
               JPH::Body*& body, JPH::SubShapeID& part, JPH::RVec3& point, JPH::Vec3& normal,
               float& length) const override;
  void PredictContactProperties(JPH::PhysicsSystem& system, const JPH::VehicleConstraint& vehicle,
                                JPH::uint wheel, JPH::RVec3Arg origin, JPH::Vec3Arg direction,
                                const JPH::BodyID& own, JPH::Body*& body, JPH::SubShapeID& part,
                                JPH::RVec3& point, JPH::Vec3& normal,
                                float& length) const override {
    inner_->PredictContactProperties(system, vehicle, wheel, origin, direction, own, body, part,
                                     point, normal, length);
  }

 private:
  JPH::RefConst<JPH::VehicleCollisionTester> inner_;
  const Roster& roster_;
};

}  // namespace crumple::jolt
