#pragma once

#include "scenario/scenario.h"

namespace crumple::app {

/// Drives one car. It follows its latest controls, cruise or patrol.
class Autopilot {
 public:
  explicit Autopilot(const authoring::Vehicle& vehicle);

  void follow(const Controls& controls);
  void follow(const Cruise& cruise);
  void follow(const Patrol& patrol);
  /// Goes on to the point that `earlier` was making for, if the route is the same.
  void resume(const Autopilot& earlier) {
    waypoint_ = patrol_.route == earlier.patrol_.route ? earlier.waypoint_ : 0;
  }

  Drive drive(const RigidBodyState& state, float seconds);

 private:
  void hold_speed(float wanted, float speed, float seconds);
  void follow_route(const RigidBodyState& state, float speed, float seconds);
  /// Radians of the front wheels at full steer: what the tyres can use at this speed.
  float lock_at(float speed) const;

  float wheelbase_ = 1.0F;
  Controls controls_;
  std::optional<float> cruise_;
  float trim_ = 0.0F;  ///< The throttle that holding the speed has turned out to need.
  Patrol patrol_;
  std::size_t waypoint_ = 0;
  float stuck_ = 0.0F;  ///< s that it has stood still on patrol; under 0 while it backs away.
};

}  // namespace crumple::app
