#pragma once

#include "wheel_tester.h"
//
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

namespace crumple::jolt {

/// One body's `VehicleConstraint`, if it has one.
class VehicleLink {
 public:
  void link(JPH::VehicleConstraint& vehicle);
  /// Gives every wheel the game's settings back.
  void unlink();
  /// Call before each step, as the game may have set another collision tester.
  void filter_wheels(const Roster& roster);
  bool is_linked() const { return vehicle_ != nullptr; }
  /// Whether the game and the system have both let go of it.
  bool is_abandoned() const { return is_linked() && vehicle_->GetRefCount() == 1; }

  std::span<JPH::Wheel* const> wheels() const;
  /// One for each of `wheels`, with no material. The vehicle's body must exist.
  void read_contacts(std::vector<WheelContact>& contacts) const;
  /// Vehicles often share wheel settings, so a moved wheel gets a copy of its own.
  void move(std::size_t wheel, Vec3 offset, Quat tilt);

 private:
  JPH::Ref<JPH::VehicleConstraint> vehicle_;
  JPH::RefConst<WheelTester> tester_;
  std::vector<JPH::RefConst<JPH::WheelSettings>> originals_;
};

}  // namespace crumple::jolt
