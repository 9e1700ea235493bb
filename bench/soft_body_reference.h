#pragma once

namespace crumple::bench {

/// The seconds that Jolt takes, on one thread, for `steps` steps at 60 Hz of a cube of 1,000 nodes
/// that is thrown at a wall. Jolt's types must have been registered.
double time_soft_body(int steps);

}  // namespace crumple::bench
