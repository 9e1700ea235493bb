#pragma once

#include "lab/lab.h"
#include "render/renderer.h"

namespace crumple::app {

/// Chases a car from behind, or orbits it where the player turns it.
class Camera {
 public:
  /// The orbit starts from a three-quarter view of the nose, where most dents are.
  void toggle();
  /// By radians to the right and down. A chasing camera starts to orbit.
  void turn(glm::vec2 angles);
  void zoom(float notches);
  /// The next view is not eased from the last.
  void cut() { is_cut_ = true; }

  /// `seconds` is the time since the last view.
  View view(const Lab& lab, const Car& car, const Pose& pose, float seconds);

 private:
  bool is_orbiting_ = false;
  bool is_cut_ = true;
  float heading_ = 0.0F;  ///< Radians: the way that it looks, as it trails the car's.
  float swing_ = 0.0F;    ///< From that, while it orbits.
  float tilt_ = 0.0F;
  float zoom_ = 1.0F;
  float speed_ = 0.0F;
  float height_ = 0.0F;  ///< Of the car, without its bouncing.
};

}  // namespace crumple::app
