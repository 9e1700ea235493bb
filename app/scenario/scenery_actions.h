#pragma once
/// The actions that are for no vehicle.

#include "lab/lab.h"
#include "scenario/scenario.h"

namespace crumple::app {

Result<void> perform_on_scenery(Lab& lab, const Respawn& respawn);
Result<void> perform_on_scenery(Lab& lab, const Shatter& shatter);
Result<void> perform_on_scenery(Lab& lab, const StreamOut& order);
Result<void> perform_on_scenery(Lab& lab, const StreamIn& order);
Result<void> perform_on_scenery(Lab& lab, const SceneryHit& knock);
Result<void> perform_on_scenery(Lab& lab, const ClearDebris& order);
Result<void> perform_on_scenery(Lab& lab, const Blast& blast);
Result<void> perform_on_scenery(Lab& lab, const PlayImpact& order);

/// kg behind a hit on scenery: that of a car.
inline constexpr float scenery_hit_mass = 1500.0F;

}  // namespace crumple::app
