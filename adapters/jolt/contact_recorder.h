#pragma once

#include "roster.h"
//
#include <Jolt/Physics/Collision/ContactListener.h>

#include <mutex>

namespace crumple::jolt {

/// Runs on Jolt's threads with bodies locked, so it only asks the rules and records.
class ContactRecorder final : public JPH::ContactListener {
 public:
  explicit ContactRecorder(const Roster& roster) : roster_(roster) {}

  /// Stands in front of the system's listener until `detach`.
  void attach(JPH::PhysicsSystem& system, float seconds);
  /// Returns the step's contacts, in an order that does not depend on the threads.
  std::span<const Contact> detach(JPH::PhysicsSystem& system);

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

  const Roster& roster_;
  JPH::ContactListener* next_ = nullptr;
  Vec3 gravity_gain_{0.0F};  ///< The velocity that gravity adds in this step.
  std::mutex mutex_;
  std::vector<Contact> contacts_;
};

}  // namespace crumple::jolt
