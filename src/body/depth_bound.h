#pragma once

#include "crumple/body_definition.h"
#include "crumple/commands.h"

namespace crumple {

/// The most `depth`, in m, that a world gives a dent of this speed, place and direction, under
/// either crush model. It never falls as the speed rises.
CRUMPLE_API float deepest_dent(const BodyDefinition& definition, const DentAction& dent,
                               float damage_scale);

}  // namespace crumple
