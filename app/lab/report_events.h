#pragma once

#include "lab/report.h"

namespace crumple::app {

/// The report's `events`, in order of time.
Json events_of(const Lab& lab);

}  // namespace crumple::app
