#include "contact_recorder.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <algorithm>
#include <tuple>

namespace crumple::jolt {
namespace {

constexpr const char* zone_name = "crumple.contact";

/// Jolt has added the step's gravity already, which would make a resting contact a blow.
Vec3 velocity_of(const JPH::Body& body, JPH::RVec3Arg point, Vec3 gravity_gain) {
  const bool falls = body.IsDynamic() && body.IsActive();
  const float share = falls ? body.GetMotionProperties()->GetGravityFactor() : 0.0F;
  return from_jolt(body.GetPointVelocity(point)) - gravity_gain * share;
}

Contact::Side side_of(const JPH::Body& body, JPH::RVec3Arg point, JPH::Vec3Arg push,
                      Vec3 gravity_gain) {
  const JPH::Quat to_body = body.GetRotation().Conjugated();
  return {Physics::wrap(body.GetID()),
          point_from_jolt(point),
          from_jolt(to_body * JPH::Vec3(point - body.GetPosition())),
          from_jolt(to_body * push),
          velocity_of(body, body.GetCenterOfMassPosition(), gravity_gain),
          from_jolt(body.GetAngularVelocity())};
}

}  // namespace

void ContactRecorder::attach(JPH::PhysicsSystem& system, float seconds) {
  contacts_.clear();
  gravity_gain_ = from_jolt(system.GetGravity()) * seconds;
  if (system.GetContactListener() == this) return;
  next_ = system.GetContactListener();
  system.SetContactListener(this);
}

std::span<const Contact> ContactRecorder::detach(JPH::PhysicsSystem& system) {
  if (system.GetContactListener() == this) system.SetContactListener(next_);
  std::ranges::sort(contacts_, {}, [](const Contact& c) {
    return std::tuple(c.a.body, c.b.body, c.a.point.x, c.a.point.y, c.a.point.z, c.depth,
                      c.normal.x, c.normal.y, c.normal.z, c.approach.x, c.approach.y, c.approach.z);
  });
  return contacts_;
}

void ContactRecorder::record(const JPH::Body& a, const JPH::Body& b,
                             const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) {
  const ProfilerZone zone(profiler, zone_name);
  // Jolt keeps the contacts of a pair that has barely moved, and does not validate them again.
  const Response response = roster_.respond(a, b);
  if (response == Response::ignore) settings.mIsSensor = true;
  if (response == Response::first_pushes && b.IsDynamic())
    settings.mInvMassScale1 = settings.mInvInertiaScale1 = 0.0F;
  if (response == Response::second_pushes && a.IsDynamic())
    settings.mInvMassScale2 = settings.mInvInertiaScale2 = 0.0F;

  const auto is_ours = [&](const JPH::Body& body) {
    return roster_.is_watched(body.GetID()) || roster_.is_made(body.GetID());
  };
  if (settings.mIsSensor || (!is_ours(a) && !is_ours(b))) return;
  const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
  const std::scoped_lock lock(mutex_);
  for (JPH::uint i = 0; i < manifold.mRelativeContactPointsOn1.size(); ++i) {
    const JPH::RVec3 on_a = manifold.GetWorldSpaceContactPointOn1(i);
    const JPH::RVec3 on_b = manifold.GetWorldSpaceContactPointOn2(i);
    contacts_.push_back({side_of(a, on_a, -normal, gravity_gain_),
                         side_of(b, on_b, normal, gravity_gain_), from_jolt(normal),
                         JPH::Vec3(on_a - on_b).Dot(normal),
                         velocity_of(a, on_a, gravity_gain_) - velocity_of(b, on_b, gravity_gain_),
                         settings.mCombinedFriction});
  }
}

JPH::ValidateResult ContactRecorder::OnContactValidate(const JPH::Body& a, const JPH::Body& b,
                                                       JPH::RVec3Arg base,
                                                       const JPH::CollideShapeResult& result) {
  using enum JPH::ValidateResult;
  bool is_yielding = false;
  {
    const ProfilerZone zone(profiler, zone_name);
    // Refused here, and not made a sensor, so that a sweep goes on to what lies behind.
    if (roster_.respond(a, b) == Response::ignore) return RejectAllContactsForThisBodyPair;
    is_yielding = roster_.is_yielding(Physics::wrap(a.GetID()), Physics::wrap(b.GetID()));
    if (is_yielding &&
        roster_.yields_at(a, b, base + result.mContactPointOn1, base + result.mContactPointOn2))
      return RejectContact;
  }
  const JPH::ValidateResult verdict = next_ == nullptr
                                          ? AcceptAllContactsForThisBodyPair
                                          : next_->OnContactValidate(a, b, base, result);
  return is_yielding && verdict == AcceptAllContactsForThisBodyPair ? AcceptContact : verdict;
}

void ContactRecorder::OnContactAdded(const JPH::Body& a, const JPH::Body& b,
                                     const JPH::ContactManifold& manifold,
                                     JPH::ContactSettings& settings) {
  if (next_ != nullptr) next_->OnContactAdded(a, b, manifold, settings);
  record(a, b, manifold, settings);
}

void ContactRecorder::OnContactPersisted(const JPH::Body& a, const JPH::Body& b,
                                         const JPH::ContactManifold& manifold,
                                         JPH::ContactSettings& settings) {
  if (next_ != nullptr) next_->OnContactPersisted(a, b, manifold, settings);
  record(a, b, manifold, settings);
}

void ContactRecorder::OnContactRemoved(const JPH::SubShapeIDPair& pair) {
  if (next_ != nullptr) next_->OnContactRemoved(pair);
}

}  // namespace crumple::jolt
