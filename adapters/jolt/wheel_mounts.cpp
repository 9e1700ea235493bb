#include "wheel_mounts.h"

#include <Jolt/Core/StreamWrapper.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <sstream>

namespace crumple::jolt {
namespace {

/// Jolt has no setter for a wheel's settings, but lets a derived class name the member.
struct WheelAccess : JPH::Wheel {
  static JPH::RefConst<JPH::WheelSettings>& settings_of(JPH::Wheel& wheel) {
    return wheel.*(&WheelAccess::mSettings);
  }
};

/// Through Jolt's own serialisation, so that it works for any controller's kind of wheel.
JPH::Ref<JPH::WheelSettings> copy_of(const JPH::WheelSettings& settings) {
  JPH::Ref copy = static_cast<JPH::WheelSettings*>(settings.GetRTTI()->CreateObject());
  std::stringstream bytes;
  JPH::StreamOutWrapper out(bytes);
  settings.SaveBinaryState(out);
  JPH::StreamInWrapper in(bytes);
  copy->RestoreBinaryState(in);
  return copy;
}

JPH::VehicleConstraint* vehicle_of(const JPH::PhysicsSystem& system, JPH::BodyID body) {
  for (const JPH::Ref<JPH::Constraint>& constraint : system.GetConstraints()) {
    if (constraint->GetSubType() != JPH::EConstraintSubType::Vehicle) continue;
    auto* vehicle = static_cast<JPH::VehicleConstraint*>(constraint.GetPtr());
    if (vehicle->GetVehicleBody()->GetID() == body) return vehicle;
  }
  return nullptr;
}

}  // namespace

void WheelMounts::move(const JPH::PhysicsSystem& system, JPH::BodyID body, std::size_t wheel,
                       Vec3 offset, Quat tilt) {
  if (vehicle_ == nullptr) {
    vehicle_ = vehicle_of(system, body);
    if (vehicle_ == nullptr) return;
    for (const JPH::Wheel* each : vehicle_->GetWheels())
      originals_.emplace_back(each->GetSettings());
  }
  if (wheel >= originals_.size()) return;
  JPH::RefConst<JPH::WheelSettings>& used = WheelAccess::settings_of(*vehicle_->GetWheels()[wheel]);
  used = originals_[wheel];
  if (offset == Vec3(0.0F) && tilt.w == 1.0F) return;

  const JPH::Ref<JPH::WheelSettings> moved = copy_of(*used);
  moved->mPosition += to_jolt(offset);
  moved->mSuspensionForcePoint += to_jolt(offset);
  moved->mWheelUp = (to_jolt(tilt) * moved->mWheelUp).Normalized();
  moved->mWheelForward = (to_jolt(tilt) * moved->mWheelForward).Normalized();
  used = moved;
}

void WheelMounts::restore() {
  for (std::size_t wheel = 0; wheel < originals_.size(); ++wheel) {
    WheelAccess::settings_of(*vehicle_->GetWheels()[wheel]) = originals_[wheel];
  }
  originals_.clear();
  vehicle_ = nullptr;
}

}  // namespace crumple::jolt
