#pragma once

#include "body_registry.h"
//
#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/Collision/SimShapeFilter.h>

#include <mutex>

namespace crumple::jolt {

/// Applies the contact rules and records the contacts. It runs on Jolt's threads with bodies
/// locked, so it changes nothing else.
class ContactRecorder final : public JPH::ContactListener, public JPH::SimShapeFilter {
 public:
  explicit ContactRecorder(const BodyRegistry& registry) : registry_(registry) {}

  /// Stands in front of the system's listener and shape filter until `detach`.
  void attach(JPH::PhysicsSystem& system, float seconds);
  /// Returns the step's contacts, in an order that does not depend on the threads.
  std::span<const Contact> detach(JPH::PhysicsSystem& system);

  bool ShouldCollide(const JPH::Body& a, const JPH::Shape* a_shape, const JPH::SubShapeID& a_part,
                     const JPH::Body& b, const JPH::Shape* b_shape,
                     const JPH::SubShapeID& b_part) const override;
  JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg base,
                                        const JPH::CollideShapeResult& result) override;
  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override;
  void OnContactPersisted(const JPH::Body& a, const JPH::Body& b,
                          const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& settings) override;
  void OnContactRemoved(const JPH::SubShapeIDPair& pair) override;

  Profiler profiler;

 private:
  void record(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
              JPH::ContactSettings& settings);

  const BodyRegistry& registry_;
  JPH::ContactListener* next_ = nullptr;
  const JPH::SimShapeFilter* next_filter_ = nullptr;
  Vec3 gravity_gain_{0.0F};  ///< The velocity that gravity adds in this step.
  std::mutex mutex_;
  /// The points of one manifold, as a range of `unsorted_`.
  struct Manifold {
    std::array<std::uint32_t, 4> key;  ///< Its bodies and their sub-shapes.
    std::uint32_t first;
    std::uint32_t count;
  };
  std::vector<Manifold> manifolds_;
  std::vector<Contact> unsorted_;  ///< In the order in which the threads came.
  std::vector<Contact> contacts_;
};

}  // namespace crumple::jolt
