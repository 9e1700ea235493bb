#pragma once

#include "crumple/authoring/vehicle.h"
#include "crumple/body.h"
#include "lab/sides.h"

namespace crumple::app {

/// How far one side's outline has moved in, in m. Both are 0 for an undamaged side.
struct Crush {
  float mean = 0.0F;  ///< Over the damaged width.
  float max = 0.0F;
};

/// At the bumper for an end, door height for a flank, and along the middle of the roof.
Crush measure_crush(const authoring::Vehicle& vehicle, const Body& body, Side side);

}  // namespace crumple::app
