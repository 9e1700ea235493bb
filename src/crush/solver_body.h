#pragma once

#include <glm/ext/quaternion_geometric.hpp>

#include "contact/loss.h"

namespace crumple {

inline void move_by(RigidBodyState& state, WorldPoint travel) {
  state.pose.position += travel;
  state.centre_of_mass += travel;
}

/// A rigid body that a crash moves through one step, in place of the engine.
struct SolverBody {
  enum class Kind {
    engine,  ///< Each step starts from the engine's state.
    held,    ///< Something that the crash cannot see holds the body still.
    pinned,  ///< Its wheels carry a load that the engine no longer feels, so it is kept in place.
    ghost,   ///< The engine does not know the body's mass, so the crash keeps its motion.
  };

  RigidBodyId id;
  Kind kind = Kind::engine;
  RigidBodyState from;      ///< As the step began.
  RigidBodyState state;     ///< In the current sub-step.
  bool is_rewound = false;  ///< The engine took a blow in one go, so its step is discarded.
  bool is_pushed = false;   ///< In this step.
  /// m/s and radians a second by which the engine's step moved the body beyond its final velocity.
  Vec3 drift{0.0F};
  Vec3 turning{0.0F};
  /// m/s² and radians a second squared. A squeeze must feel the engine's forces through the step:
  /// as a blow at its start, any force would crush a little further in each.
  Vec3 pull{0.0F};
  Vec3 twist{0.0F};

  void push(WorldPoint point, Vec3 blow) {
    apply_impulse(state, point, blow);
    is_pushed = true;
  }

  void shift(Vec3 travel) {
    move_by(state, WorldPoint(travel));
    is_pushed = true;
  }

  void advance(float seconds) {
    const Vec3 centre = state.pose.to_body(state.centre_of_mass);
    const Vec3 half_turn = 0.5F * seconds * (state.angular_velocity + turning);
    state.centre_of_mass += WorldPoint((state.linear_velocity + drift) * seconds);
    state.pose.rotation = glm::normalize(Quat(1.0F, half_turn) * state.pose.rotation);
    state.pose.position = state.centre_of_mass - WorldPoint(state.pose.rotation * centre);
    state.linear_velocity += pull * seconds;
    state.angular_velocity += twist * seconds;
  }
};

}  // namespace crumple
