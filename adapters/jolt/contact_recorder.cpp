#include "contact_recorder.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <algorithm>
#include <tuple>

namespace crumple::jolt {
namespace {

constexpr const char* zone_name = "crumple.contact";

/// Makes one body's `Contact::Side` for each point of a manifold.
class ContactSideBuilder {
 public:
  ContactSideBuilder(const JPH::Body& body, JPH::Vec3Arg push, Vec3 gravity_gain)
      : origin_(body.GetPosition()), to_body_(body.GetRotation().Conjugated()), body_(body) {
    // Jolt has added the step's gravity already, which would make a resting contact a blow. A body
    // that was asleep has got none and is still at rest, even if another thread has just woken it.
    if (body.IsDynamic() && body.IsActive() && body.GetLinearVelocity() != JPH::Vec3::sZero())
      gravity_gain_ = gravity_gain * body.GetMotionProperties()->GetGravityFactor();
    side_ = {.body = Physics::wrap(body.GetID()),
             .local_push = from_jolt(to_body_ * push),
             .velocity = from_jolt(body.GetLinearVelocity()) - gravity_gain_,
             .spin = from_jolt(body.GetAngularVelocity())};
  }

  Vec3 velocity_at(JPH::RVec3Arg point) const {
    return from_jolt(body_.GetPointVelocity(point)) - gravity_gain_;
  }
  Contact::Side side_at(JPH::RVec3Arg point) const {
    Contact::Side side = side_;
    side.point = point_from_jolt(point);
    side.local_point = from_jolt(to_body_ * JPH::Vec3(point - origin_));
    return side;
  }

 private:
  JPH::RVec3 origin_;
  JPH::Quat to_body_;
  const JPH::Body& body_;
  Vec3 gravity_gain_{0.0F};
  Contact::Side side_;
};

}  // namespace

void ContactRecorder::attach(JPH::PhysicsSystem& system, float seconds) {
  unsorted_.clear();
  manifolds_.clear();
  gravity_gain_ = from_jolt(system.GetGravity()) * seconds;
  if (system.GetSimShapeFilter() != this) next_filter_ = system.GetSimShapeFilter();
  if (system.GetContactListener() != this) next_ = system.GetContactListener();
  system.SetSimShapeFilter(this);
  system.SetContactListener(this);
}

std::span<const Contact> ContactRecorder::detach(JPH::PhysicsSystem& system) {
  if (system.GetSimShapeFilter() == this) system.SetSimShapeFilter(next_filter_);
  if (system.GetContactListener() == this) system.SetContactListener(next_);
  // Manifolds with the same key come from different phases of the step, and so in a fixed order.
  std::ranges::sort(manifolds_, [](const Manifold& a, const Manifold& b) {
    return a.key != b.key ? a.key < b.key : a.first < b.first;
  });
  contacts_.clear();
  for (const Manifold& manifold : manifolds_) {
    const std::span points = std::span(unsorted_).subspan(manifold.first, manifold.count);
    contacts_.insert(contacts_.end(), points.begin(), points.end());
  }
  return contacts_;
}

// A pair that is refused here costs no narrow phase, which is dear for bodies that are deep in each
// other. And unlike a sensor contact, it lets a sweep go on to what lies behind.
bool ContactRecorder::ShouldCollide(const JPH::Body& a, const JPH::Shape* a_shape,
                                    const JPH::SubShapeID& a_part, const JPH::Body& b,
                                    const JPH::Shape* b_shape,
                                    const JPH::SubShapeID& b_part) const {
  if (a_shape == a.GetShape() && b_shape == b.GetShape()) {
    const ProfilerZone zone(profiler, zone_name);
    if (registry_.respond(a, b) == Response::ignore || registry_.yields_everywhere(a, b))
      return false;
  }
  return next_filter_ == nullptr ||
         next_filter_->ShouldCollide(a, a_shape, a_part, b, b_shape, b_part);
}

void ContactRecorder::record(const JPH::Body& a, const JPH::Body& b,
                             const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) {
  const ProfilerZone zone(profiler, zone_name);
  // Jolt keeps the contacts of a pair that has barely moved, and does not validate them again.
  const Response response = registry_.respond(a, b);
  if (response == Response::ignore) settings.mIsSensor = true;
  if (response == Response::first_pushes && b.IsDynamic())
    settings.mInvMassScale1 = settings.mInvInertiaScale1 = 0.0F;
  if (response == Response::second_pushes && a.IsDynamic())
    settings.mInvMassScale2 = settings.mInvInertiaScale2 = 0.0F;

  const auto is_reported = [&](const JPH::Body& body) {
    return registry_.is_watched(body.GetID()) || registry_.is_made(body.GetID());
  };
  if (settings.mIsSensor || (!is_reported(a) && !is_reported(b))) return;
  const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
  const ContactSideBuilder first(a, -normal, gravity_gain_);
  const ContactSideBuilder second(b, normal, gravity_gain_);
  const JPH::uint count = manifold.mRelativeContactPointsOn1.size();
  const std::scoped_lock lock(mutex_);
  manifolds_.push_back(
      {{a.GetID().GetIndexAndSequenceNumber(), b.GetID().GetIndexAndSequenceNumber(),
        manifold.mSubShapeID1.GetValue(), manifold.mSubShapeID2.GetValue()},
       static_cast<std::uint32_t>(unsorted_.size()),
       count});
  for (JPH::uint i = 0; i < count; ++i) {
    const JPH::RVec3 on_a = manifold.GetWorldSpaceContactPointOn1(i);
    const JPH::RVec3 on_b = manifold.GetWorldSpaceContactPointOn2(i);
    unsorted_.push_back({first.side_at(on_a), second.side_at(on_b), from_jolt(normal),
                         JPH::Vec3(on_a - on_b).Dot(normal),
                         first.velocity_at(on_a) - second.velocity_at(on_b),
                         settings.mCombinedFriction});
  }
}

JPH::ValidateResult ContactRecorder::OnContactValidate(const JPH::Body& a, const JPH::Body& b,
                                                       JPH::RVec3Arg base,
                                                       const JPH::CollideShapeResult& result) {
  using enum JPH::ValidateResult;
  bool is_yielding = false;
  if (a.IsStatic() || b.IsStatic()) {
    const ProfilerZone zone(profiler, zone_name);
    is_yielding = registry_.is_yielding(Physics::wrap(a.GetID()), Physics::wrap(b.GetID()));
    if (is_yielding &&
        registry_.yields_at(a, b, base + result.mContactPointOn1, base + result.mContactPointOn2))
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
