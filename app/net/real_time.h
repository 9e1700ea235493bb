#pragma once

#include <functional>

namespace crumple::app {

/// Calls `step` at a steady rate until it returns false, or SIGINT or SIGTERM comes. It makes up a
/// short delay, and after a long one goes on from where it is.
void run_in_real_time(float step_rate, const std::function<bool()>& step);

}  // namespace crumple::app
