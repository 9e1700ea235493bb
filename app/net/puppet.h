#pragma once

#include "lab/lab.h"
#include "net/motion.h"

namespace crumple::app {

/// Another player's car. It is a free body with its true mass, so a collision with it is that of
/// one world. A limited pull keeps it where its owner's latest motion says that it is by now.
class Puppet {
 public:
  /// `delay` is the time that the motion took to come.
  void hear(const Motion& motion, float delay, double now);
  /// Its owner has teleported it. It jumps there before the next step.
  void teleport(const NetworkEvent& event, std::size_t index, const Car& car, double now);
  /// While the car is simulated here, so that it goes on as it was when another takes it over.
  void shadow(const Motion& motion, double now);
  /// The latest, with its age by now, unless it is too old to go by.
  std::optional<Motion> motion(double now) const;
  /// Before each step.
  void steer(Lab& lab, const Car& car, double now, float seconds);

 private:
  std::optional<Motion> latest_;
  double made_at_ = 0.0;
  float delay_ = 0.0F;
  double left_alone_until_ = 0.0;
  std::optional<Vec3> steered_velocity_;  ///< That it began the last step with.
  float astray_for_ = 0.0F;
  double heard_from_ = -1e9;  ///< Motions that were made earlier are of before a teleport.
  bool must_jump_ = false;
  bool is_shadow_ = false;  ///< `latest_` is of this peer's own simulation.
};

Motion motion_of(const Lab& lab, std::size_t car, const Drive& drive);
/// At once.
void put_in_motion(Lab& lab, const Car& car, const Motion& motion);

}  // namespace crumple::app
