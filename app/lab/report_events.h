#pragma once

#include "lab/report.h"

namespace crumple::app {

/// To a tenth of a millimetre, where it is a length.
inline double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }
inline Json list_of(WorldPoint v) { return {rounded(v.x), rounded(v.y), rounded(v.z)}; }

/// The report's `events`, in order of time.
Json events_of(const Lab& lab);

}  // namespace crumple::app
