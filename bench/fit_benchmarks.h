#pragma once

#include "benchmark.h"

namespace crumple::bench {

/// Reading and fitting the sedan with two million triangles, beside the same with 200,000.
Figures fit_time();
/// The most memory that each of those takes.
Figures fit_memory();

}  // namespace crumple::bench
