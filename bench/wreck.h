#pragma once

#include "scenario/scenario.h"

namespace crumple::bench {

/// The sedan drives through the mud. It is then scraped down both sides, and thrown at a wall nose,
/// tail, sides and roof first, and parked.
app::Scenario wreck_scenario();

}  // namespace crumple::bench
