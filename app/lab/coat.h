#pragma once

#include "crumple/body.h"
#include "lab/sides.h"

namespace crumple::app {

/// The most wear and scratch cover on one side, and its mean dirt.
struct SideCoat {
  float wear = 0.0F;
  float scratch = 0.0F;
  Dirt dirt;
};

/// Over that face of the collision's box.
SideCoat measure_coat(const Body& body, Side side);

}  // namespace crumple::app
