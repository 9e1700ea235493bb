#pragma once

#include "scenario/keys.h"

namespace crumple::app {

/// Adds one `[[action]]`, once for each vehicle that it is for. The scenario's vehicles have been
/// read; one that could not be has a name and no more.
void read_action(Node table, authoring::Problems& problems, Scenario& scenario);

}  // namespace crumple::app
