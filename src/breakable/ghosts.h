#pragma once
/// Which vehicles pass through which trunks and units, for now.

#include "breakable/scenery_state.h"

namespace crumple {

/// Ends the ghosts that are clear, and makes each falling trunk ready for the vehicles near it.
void update_ghosts(Scenery::State& scenery);

}  // namespace crumple
