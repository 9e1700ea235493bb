#pragma once

#include "wheel_tester.h"
//
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

namespace crumple::jolt {

/// One body's `VehicleConstraint`, if it has one.
class VehicleLink {
 public:
  /// Also moves the vehicle's wheels by any offsets that `move` has been given already.
  void link(JPH::VehicleConstraint& vehicle);
  /// Gives every wheel the game's settings back.
  void unlink();
  /// Call before each step, as the game may have set another collision tester.
  void filter_wheels(const BodyRegistry& registry);
  bool is_linked() const { return vehicle_ != nullptr; }
  /// Whether the game and the system have both let go of it.
  bool is_abandoned() const { return is_linked() && vehicle_->GetRefCount() == 1; }

  std::span<JPH::Wheel* const> wheels() const;
  /// One for each of `wheels`, with no material. The vehicle's body must exist.
  void read_contacts(std::vector<WheelContact>& contacts) const;
  /// Null if the vehicle has no collision tester.
  WheelGround* ground_of(std::size_t wheel) {
    return tester_ == nullptr ? nullptr : &tester_->ground_of(wheel);
  }
  /// Vehicles often share wheel settings, so a moved wheel gets a copy of its own.
  void move(std::size_t wheel, Vec3 offset, Quat tilt);

 private:
  struct Mount {
    Vec3 offset{0.0F};
    Quat tilt{1, 0, 0, 0};
    JPH::RefConst<JPH::WheelSettings>
        original{};  ///< The game's settings. Null while the wheel uses them.

    bool is_moved() const { return offset != Vec3(0.0F) || tilt.w != 1.0F; }
  };

  void apply_mount(std::size_t wheel);

  JPH::Ref<JPH::VehicleConstraint> vehicle_;
  JPH::Ref<WheelTester> tester_;
  std::vector<Mount> mounts_;  ///< Up to the last wheel that has been moved.
};

}  // namespace crumple::jolt
