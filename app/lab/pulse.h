#pragma once

#include "lab/lab.h"

namespace crumple::app {

/// One crash of one car, as an accelerometer would have recorded it.
struct Pulse {
  /// s from first contact, m, and g averaged over the 10 ms about that time.
  struct Point {
    double time;
    double crush;
    double g;
  };

  std::vector<Point> points;  ///< Empty if the car has absorbed no crash. The figures are then 0.
  double time_to_peak_crush = 0.0;
  double peak_crush = 0.0;
  double peak_g = 0.0;
  double restitution = 0.0;  ///< The speed of parting over that of closing.
};

/// The crash that changed the car's velocity most.
Pulse hardest_pulse(const Lab& lab, const Car& car);

/// Deceleration and crush over time, as SVG. Nothing if no car has a pulse.
std::optional<std::string> pulse_plot(const Lab& lab, std::string_view title);

}  // namespace crumple::app
