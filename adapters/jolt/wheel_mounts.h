#pragma once

#include "crumple/jolt.h"
//
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

namespace crumple::jolt {

/// Moves the wheels of one body's `VehicleConstraint`. Vehicles often share wheel settings, so a
/// moved wheel gets a copy of its own.
class WheelMounts {
 public:
  void move(const JPH::PhysicsSystem& system, JPH::BodyID body, std::size_t wheel, Vec3 offset,
            Quat tilt);
  /// Gives every wheel the game's settings back.
  void restore();

 private:
  JPH::Ref<JPH::VehicleConstraint> vehicle_;
  std::vector<JPH::RefConst<JPH::WheelSettings>> originals_;
};

}  // namespace crumple::jolt
