#include "vehicle_link.h"

#include <Jolt/Core/StreamIn.h>
#include <Jolt/Core/StreamOut.h>
#include <Jolt/Physics/Body/Body.h>

#include <string>
#include <utility>

namespace crumple::jolt {
namespace {

/// Whose moves are kept for a vehicle that is yet to come.
constexpr std::size_t most_wheels = 256;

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
  for (std::size_t wheel = 0; wheel < mounts_.size(); ++wheel) apply_mount(wheel);
}

void VehicleLink::filter_wheels(const BodyRegistry& registry) {
  const JPH::VehicleCollisionTester* used =
      is_linked() ? vehicle_->GetVehicleCollisionTester() : nullptr;
  if (tester_ != nullptr) tester_->before_step();
  if (used == nullptr || used == tester_) return;
  if (tester_ == nullptr || tester_->inner() != used)
    tester_ = new WheelTester(*vehicle_, registry);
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
  if (wheel >= mounts_.size()) {
    const std::size_t wheel_count = is_linked() ? vehicle_->GetWheels().size() : most_wheels;
    if (wheel >= wheel_count || !Mount{offset, tilt}.is_moved()) return;
    mounts_.resize(wheel + 1);
  }
  mounts_[wheel].offset = offset;
  mounts_[wheel].tilt = tilt;
  apply_mount(wheel);
}

void VehicleLink::apply_mount(std::size_t wheel) {
  if (!is_linked() || wheel >= vehicle_->GetWheels().size()) return;
  Mount& mount = mounts_[wheel];
  JPH::RefConst<JPH::WheelSettings>& used = WheelAccess::settings_of(*vehicle_->GetWheels()[wheel]);
  if (!mount.is_moved()) {
    if (mount.original != nullptr) used = std::exchange(mount.original, nullptr);
    return;
  }
  if (mount.original == nullptr) mount.original = used;
  const JPH::WheelSettings& original = *mount.original;

  // A wheel moves in every step of a crash, and keeps the copy that it was given in the first.
  if (used == &original || used->GetRefCount() > 1) used = copy_of(original);
  auto& moved = const_cast<JPH::WheelSettings&>(*used);
  moved.mPosition = original.mPosition + to_jolt(mount.offset);
  moved.mSuspensionForcePoint = original.mSuspensionForcePoint + to_jolt(mount.offset);
  moved.mWheelUp = (to_jolt(mount.tilt) * original.mWheelUp).Normalized();
  moved.mWheelForward = (to_jolt(mount.tilt) * original.mWheelForward).Normalized();
}

void VehicleLink::unlink() {
  for (std::size_t wheel = 0; wheel < mounts_.size(); ++wheel) {
    if (mounts_[wheel].original == nullptr) continue;
    WheelAccess::settings_of(*vehicle_->GetWheels()[wheel]) =
        std::exchange(mounts_[wheel].original, nullptr);
  }
  if (tester_ != nullptr && vehicle_->GetVehicleCollisionTester() == tester_)
    vehicle_->SetVehicleCollisionTester(tester_->inner());
  tester_ = nullptr;
  vehicle_ = nullptr;
}

}  // namespace crumple::jolt
