#pragma once

#include "lab/lab.h"
#include "scenario/scenario.h"

namespace crumple::app {

/// A crusher or a car wash at work. Only its four posts are solid.
class Machine {
 public:
  /// Adds the posts to `lab`.
  Machine(MachinePlace place, Lab& lab);

  void step(Lab& lab, float seconds);

  const MachinePlace& place() const { return place_; }
  /// m from the floor to the underside of a crusher's plate.
  float plate_height() const { return plate_height_; }
  /// Radians that a wash's brushes have turned.
  float brush_angle() const { return brush_angle_; }

 private:
  bool holds(const Lab& lab, const Car& car, float margin) const;
  void crush(Lab& lab, float seconds);
  void wash(Lab& lab, float seconds);

  MachinePlace place_;
  float plate_height_;
  float pressed_to_;     ///< The plate's height at its last crush.
  float waited_ = 0.0F;  ///< s that a car has stood under the plate, or since the last rinse.
  std::optional<float> lowest_;  ///< How far the plate is going, while it is going down.
  bool is_spent_ = false;        ///< It has come down, and the car has not left.
  float brush_angle_ = 0.0F;
};

}  // namespace crumple::app
