#pragma once

#include <span>

#include "crumple/commands.h"
#include "crumple/physics.h"

namespace crumple {

/// One of the two in a collision.
struct Party {
  BodyId body;  ///< Null if it is not a body of this world.
  RigidBodyId rigid_body;
  BodyKind kind = BodyKind::world;
  std::uint64_t user_data = 0;  ///< That given to `add_body`, or else the engine's.
};

/// A body was dented. There is one for each episode, in the step in which the blow ends.
struct DentEvent {
  Party dented;
  Party other;        ///< All null for a hit that the game made.
  double time = 0.0;  ///< s of the world's clock, at first contact.
  WorldPoint point{0.0};
  Vec3 normal{0.0F};      ///< The direction of the push, in world space.
  Vec3 body_point{0.0F};  ///< `point` in the dented body's space.
  float delta_v = 0.0F;   ///< m/s.
  float energy = 0.0F;    ///< J: this body's share of what the collision lost.
  float depth = 0.0F;     ///< m.
};

/// A sensor's reading crossed one of its thresholds.
struct SensorEvent {
  Party body;
  std::size_t sensor = 0;  ///< Its index in `profile.sensors`.
  float threshold = 0.0F;
  float reading = 0.0F;
  bool rising = true;  ///< False after a repair.
};

/// What happened in the last step, and in the game's calls before it. The order is the same on
/// every run. Valid until the next `after_step`.
struct Events {
  std::span<const DentEvent> dents;
  std::span<const SensorEvent> sensors;
  /// What this world decided. `World::apply` on another peer reproduces the damage.
  std::span<const Command> commands;
};

}  // namespace crumple
