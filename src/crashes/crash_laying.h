#pragma once

#include "crashes/rewinder.h"

namespace crumple {

/// Sets a crash up between the two bodies of a patch, which `bodies` has as the step began. With a
/// `squeeze_speed`, in m/s, it is a squeeze. Null if neither body folds.
Crash* lay_crash(const CrashView& world, Rewinder& rewinder, Patch patch,
                 std::array<SolverBody, 2> bodies, std::optional<float> squeeze_speed);

}  // namespace crumple
