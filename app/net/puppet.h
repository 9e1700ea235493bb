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
  void forget() { *this = {}; }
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
};

Motion motion_of(const Lab& lab, std::size_t car, const Drive& drive);
/// At once.
void put_in_motion(Lab& lab, const Car& car, const Motion& motion);

}  // namespace crumple::app
