#include "vehicle_link.h"

#include <Jolt/Core/StreamIn.h>
#include <Jolt/Core/StreamOut.h>
#include <Jolt/Physics/Body/Body.h>

#include <string>

namespace crumple::jolt {
namespace {

/// Jolt has no setter for a wheel's settings, but lets a derived class name the member.
struct WheelAccess : JPH::Wheel {
  static JPH::RefConst<JPH::WheelSettings>& settings_of(JPH::Wheel& wheel) {
    return wheel.*(&WheelAccess::mSettings);
  }
};

/// What is written is read back in order. A `std::stringstream` takes longer to set up.
class Pipe final : public JPH::StreamOut, public JPH::StreamIn {
 public:
  void WriteBytes(const void* bytes, std::size_t count) override {
    bytes_.append(static_cast<const char*>(bytes), count);
  }
  void ReadBytes(void* bytes, std::size_t count) override {
    read_ += bytes_.copy(static_cast<char*>(bytes), count, read_);
  }
  bool IsEOF() const override { return false; }
  bool IsFailed() const override { return false; }

 private:
  std::string bytes_;
  std::size_t read_ = 0;
};

/// Through Jolt's own serialisation, so that it works for any controller's kind of wheel.
JPH::Ref<JPH::WheelSettings> copy_of(const JPH::WheelSettings& settings) {
  JPH::Ref copy = static_cast<JPH::WheelSettings*>(settings.GetRTTI()->CreateObject());
  Pipe pipe;
  settings.SaveBinaryState(pipe);
  copy->RestoreBinaryState(pipe);
  return copy;
}

}  // namespace

void VehicleLink::link(JPH::VehicleConstraint& vehicle) {
  unlink();
  vehicle_ = &vehicle;
  for (const JPH::Wheel* wheel : vehicle.GetWheels()) originals_.emplace_back(wheel->GetSettings());
}

void VehicleLink::filter_wheels(const Roster& roster) {
  const JPH::VehicleCollisionTester* used =
      is_linked() ? vehicle_->GetVehicleCollisionTester() : nullptr;
  if (used == nullptr || used == tester_) return;
  if (tester_ == nullptr || tester_->inner() != used) tester_ = new WheelTester(*used, roster);
  vehicle_->SetVehicleCollisionTester(tester_);
}

std::span<JPH::Wheel* const> VehicleLink::wheels() const {
  if (!is_linked() || !vehicle_->GetEnabled()) return {};
  return {vehicle_->GetWheels().data(), vehicle_->GetWheels().size()};
}

void VehicleLink::read_contacts(std::vector<WheelContact>& contacts) const {
  contacts.clear();
  if (wheels().empty()) return;
  const JPH::Body& body = *vehicle_->GetVehicleBody();
  const JPH::RMat44 transform = body.GetWorldTransform();
  for (const JPH::Wheel* wheel : wheels()) {
    const JPH::WheelSettings& settings = *wheel->GetSettings();
    WheelContact& contact = contacts.emplace_back();
    contact.index = static_cast<int>(contacts.size()) - 1;
    contact.grounded = wheel->HasContact();
    contact.radius = settings.mRadius;
    contact.surface_speed = body.IsActive() ? wheel->GetAngularVelocity() * settings.mRadius : 0.0F;
    if (!contact.grounded) continue;

    // Jolt found the contact before the step moved the body, so it is placed again under the hub.
    const JPH::Vec3 normal = wheel->GetContactNormal();
    const JPH::Vec3 hub =
        settings.mPosition + settings.mSuspensionDirection * wheel->GetSuspensionLength();
    const JPH::RVec3 point = transform * hub - normal * settings.mRadius;
    const JPH::Vec3 sliding = body.GetPointVelocity(point) - wheel->GetContactPointVelocity() -
                              wheel->GetContactLongitudinal() * contact.surface_speed;
    contact.point = point_from_jolt(point);
    contact.slip = glm::length(across(from_jolt(sliding), from_jolt(normal)));
  }
}

void VehicleLink::move(std::size_t wheel, Vec3 offset, Quat tilt) {
  if (wheel >= originals_.size()) return;
  JPH::RefConst<JPH::WheelSettings>& used = WheelAccess::settings_of(*vehicle_->GetWheels()[wheel]);
  const JPH::WheelSettings& original = *originals_[wheel];
  if (offset == Vec3(0.0F) && tilt.w == 1.0F) {
    used = &original;
    return;
  }

  // A wheel moves in every step of a crash, and keeps the copy that it was given in the first.
  if (used == &original || used->GetRefCount() > 1) used = copy_of(original);
  auto& moved = const_cast<JPH::WheelSettings&>(*used);
  moved.mPosition = original.mPosition + to_jolt(offset);
  moved.mSuspensionForcePoint = original.mSuspensionForcePoint + to_jolt(offset);
  moved.mWheelUp = (to_jolt(tilt) * original.mWheelUp).Normalized();
  moved.mWheelForward = (to_jolt(tilt) * original.mWheelForward).Normalized();
}

void VehicleLink::unlink() {
  for (std::size_t wheel = 0; wheel < originals_.size(); ++wheel) {
    WheelAccess::settings_of(*vehicle_->GetWheels()[wheel]) = originals_[wheel];
  }
  if (tester_ != nullptr && vehicle_->GetVehicleCollisionTester() == tester_)
    vehicle_->SetVehicleCollisionTester(tester_->inner());
  tester_ = nullptr;
  originals_.clear();
  vehicle_ = nullptr;
}

}  // namespace crumple::jolt
