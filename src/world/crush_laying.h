#pragma once

#include "world/rewinder.h"

namespace crumple {

/// Sets a crash up between the two bodies of a patch, which `movers` has as the step began. With a
/// `squeeze_speed`, in m/s, it is a squeeze. Returns how many of them fold, which may be none.
int lay_crush(World::State& world, Rewinder& rewinder, Patch patch, std::array<Mover, 2> movers,
              std::optional<float> squeeze_speed);

}  // namespace crumple
