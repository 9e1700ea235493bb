#pragma once

#include "scenario/keys.h"

namespace crumple::app {

/// Adds one `[[action]]`, once for each vehicle that it is for. The scenario's vehicles have been
/// read; one that could not be has a name and no more. Without `knows_vehicles`, a
/// fault may have hidden one, so targets are not judged.
void read_action(Node table, authoring::Problems& problems, Scenario& scenario,
                 bool knows_vehicles);

/// Once all actions are read: whether each save may be written, and each load will find its file.
void check_save_files(const Scenario& scenario, authoring::Problems& problems);

}  // namespace crumple::app
