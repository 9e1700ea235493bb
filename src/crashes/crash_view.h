#pragma once

#include "crashes/crash_list.h"
#include "systems/collision.h"

namespace crumple {

/// What the parts of `CrashSystem` share.
struct CrashView : WorldView {
  /// Whether the metal of the body, which may be null, can give way to a force.
  bool can_give_way(const WorldBody* body) const;
  /// Whether the metal also gives way in a blow.
  bool can_fold(const WorldBody* body) const {
    return can_give_way(body) && body->profile().crush_model == CrushModel::force;
  }
  /// All that a crash knows of a body's mass, inertia and velocity, as the engine's step left it.
  std::optional<RigidBodyState> read_motion(RigidBodyId id) const;
  /// All that a crash does to a body, once in a step.
  void write_motion(const SolverBody& body) const;

  DamageLog& log;
  const Collision& collision;
  const Scenery::State& scenery;
  CrashList& crashes;
};

}  // namespace crumple
