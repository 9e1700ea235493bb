#pragma once
/// Which vehicles pass through which trunks and units, for now.

#include "breakable/scenery_state.h"

namespace crumple {

/// Makes a site solid again to each vehicle that is clear of it, and prepares each falling trunk
/// for the vehicles near it.
void update_pass_throughs(Scenery::State& scenery);

}  // namespace crumple
