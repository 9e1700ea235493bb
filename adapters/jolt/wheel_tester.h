#pragma once

#include "body_registry.h"
//
#include <Jolt/Physics/Vehicle/VehicleCollisionTester.h>

namespace crumple::jolt {

/// What a wheel's last collision test found. A vehicle may skip that test for many steps.
struct WheelGround {
  /// Enough of a shape's address to tell it from the next. The shape itself is not kept alive.
  static std::uint32_t tag_of(const JPH::Body& body) {
    return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(body.GetShape()));
  }

  MaterialId material{};  ///< As last read.
  std::uint32_t shape_tag = 0;
  bool is_fresh = false;  ///< Whether the test was in this step.
};

/// Stands in front of the game's tester, which other vehicles may share. Where that finds a body
/// which the vehicle passes through, such as its own door, a ray finds what lies below it.
class WheelTester final : public JPH::VehicleCollisionTester {
 public:
  WheelTester(const JPH::VehicleConstraint& vehicle, const BodyRegistry& registry);

  const JPH::VehicleCollisionTester* inner() const { return inner_; }
  WheelGround& ground_of(std::size_t wheel) { return grounds_[wheel]; }
  void before_step();

  bool Collide(JPH::PhysicsSystem& system, const JPH::VehicleConstraint& vehicle, JPH::uint wheel,
               JPH::RVec3Arg origin, JPH::Vec3Arg direction, const JPH::BodyID& own,
               JPH::Body*& body, JPH::SubShapeID& part, JPH::RVec3& point, JPH::Vec3& normal,
               float& length) const override;
  void PredictContactProperties(JPH::PhysicsSystem& system, const JPH::VehicleConstraint& vehicle,
                                JPH::uint wheel, JPH::RVec3Arg origin, JPH::Vec3Arg direction,
                                const JPH::BodyID& own, JPH::Body*& body, JPH::SubShapeID& part,
                                JPH::RVec3& point, JPH::Vec3& normal, float& length) const override;

 private:
  bool find_ground(JPH::PhysicsSystem& system, const JPH::VehicleConstraint& vehicle,
                   JPH::uint wheel, JPH::RVec3Arg origin, JPH::Vec3Arg direction,
                   const JPH::BodyID& own, JPH::Body*& body, JPH::SubShapeID& part,
                   JPH::RVec3& point, JPH::Vec3& normal, float& length) const;

  JPH::RefConst<JPH::VehicleCollisionTester> inner_;
  const BodyRegistry& registry_;
  const JPH::VehicleConstraint* vehicle_;  ///< The game may hand this tester on to another.
  /// One for each wheel, written by the one thread that steps the vehicle.
  std::unique_ptr<WheelGround[]> grounds_;
};

}  // namespace crumple::jolt
