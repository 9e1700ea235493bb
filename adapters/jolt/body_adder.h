#pragma once

#include "crumple/jolt.h"
//
#include <Jolt/Physics/PhysicsSystem.h>

namespace crumple::jolt {

/// Puts bodies into the simulation, as often as may be between two steps.
///
/// Each addition takes nodes of the broad phase, which a removal does not give back, and Jolt
/// aborts when it has none left. Only a step or a rebuild of the tree frees them.
class BodyAdder {
 public:
  explicit BodyAdder(JPH::PhysicsSystem& system) : system_(system) {}

  /// It wakes those that can move, and may reorder `bodies`.
  void add(std::span<JPH::BodyID> bodies) {
    if (bodies.empty()) return;
    // Jolt has 4/3 of a node for each body of its limit. Its own tree may take half of those, and
    // a step tidies only one layer.
    if (added_ > system_.GetMaxBodies() / 8) {
      system_.OptimizeBroadPhase();
      added_ = 0;
    }
    added_ += bodies.size();
    JPH::BodyInterface& engine = system_.GetBodyInterface();
    const auto count = static_cast<int>(bodies.size());
    engine.AddBodiesFinalize(bodies.data(), count, engine.AddBodiesPrepare(bodies.data(), count),
                             JPH::EActivation::Activate);
  }
  void add(JPH::BodyID body) { add({&body, 1}); }
  void after_step() { added_ = 0; }

 private:
  JPH::PhysicsSystem& system_;
  std::size_t added_ = 0;  ///< Since the last step or rebuild.
};

}  // namespace crumple::jolt
