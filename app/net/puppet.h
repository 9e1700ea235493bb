#pragma once

#include "lab/lab.h"
#include "net/motion.h"

namespace crumple::app {

/// Another player's car. It is a free body with its true mass, so a collision with it is that of
/// one world. A limited pull keeps it where its owner's latest motion says that it is by now.
class Puppet {
 public:
  /// Receives the owner's motion. `delay` is the seconds that it spent in transit.
  void hear(const Motion& motion, float delay, double now);
  /// Its owner has teleported it. It jumps there before the next step.
  void teleport(const NetworkEvent& event, std::size_t index, const Car& car, double now);
  /// Records the local motion of a car that is simulated here, to continue from after a hand-over.
  void shadow(const Motion& motion, double now);
  /// The latest motion with its current age, or nothing if it is too old to use.
  std::optional<Motion> motion(double now) const;
  /// Before each step.
  void steer(Lab& lab, const Car& car, double now, float seconds);

 private:
  std::optional<Motion> latest_;
  double made_at_ = 0.0;
  float delay_ = 0.0F;
  double left_alone_until_ = 0.0;
  std::optional<Vec3> steered_velocity_;  ///< The car's velocity as the last step began.
  float astray_for_ = 0.0F;
  double heard_from_ = -1e9;  ///< Earlier motions predate a teleport, and are ignored.
  bool must_jump_ = false;
  bool is_shadow_ = false;  ///< `latest_` is of this peer's own simulation.
};

Motion motion_of(const Lab& lab, std::size_t car, const Drive& drive);
/// Sets the car's pose and velocities directly, with no smoothing.
void put_in_motion(Lab& lab, const Car& car, const Motion& motion);

}  // namespace crumple::app
