#pragma once

#include "body_registry.h"
#include "joints.h"
//
#include <Jolt/Physics/StateRecorderImpl.h>

#include <map>

namespace crumple::jolt {

/// Saves and restores the game's share of a system.
///
/// Damage is never taken back, so Crumple's bodies and joints stay in the present. Jolt could not
/// restore them in any case once one has gone, and it knows a constraint only by its place in a
/// list, which changes as Crumple's joints come and go.
class Rollback {
 public:
  Rollback(JPH::PhysicsSystem& system, const BodyRegistry& registry, const Joints& joints,
           BodyAdder& adder)
      : system_(system), registry_(registry), joints_(joints), adder_(adder) {}

  void save(JPH::StateRecorder& stream, const JPH::StateRecorderFilter* filter) const;
  Result<void> restore(JPH::StateRecorder& stream, int resimulated_steps,
                       const JPH::StateRecorderFilter* filter);
  void after_step();
  /// Crumple has given the body another shape or setup, or is about to destroy it.
  void note_change(JPH::BodyID body);

 private:
  /// One of Crumple's bodies, as it was before the steps that are being run again.
  struct HeldBody {
    JPH::StateRecorderImpl state;
    std::optional<RelativePose> on_hinge;
    bool is_removed = false;
  };
  struct Change {
    JPH::BodyID body;
    std::uint32_t step = 0;
  };

  /// The game's constraints, in Jolt's order.
  std::vector<JPH::Constraint*> game_constraints() const;
  Result<std::vector<JPH::Constraint*>> read_constraint_list(JPH::StateRecorder& stream) const;
  HeldBody& hold(JPH::BodyID body);
  void hold_bodies();
  void release_bodies();

  JPH::PhysicsSystem& system_;
  const BodyRegistry& registry_;
  const Joints& joints_;
  BodyAdder& adder_;
  std::uint32_t steps_ = 0;  ///< Steps run so far, resimulated ones included.
  int steps_to_hold_ = 0;
  std::map<JPH::BodyID, HeldBody> held_;
  std::vector<Change> last_changes_;  ///< By body index.
};

}  // namespace crumple::jolt
