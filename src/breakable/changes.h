#pragma once
/// Changes of state: who decides them, and what follows from each.

#include "breakable/scenery_state.h"

namespace crumple {

/// Cracks or breaks a unit, or sways or fells a tree. True if it gave way.
bool strike_site(Scenery::State& scenery, const Site& site, const Strike& strike);
/// Each makes a command and applies it. On a client, that of `decide` is a prediction.
void decide(Scenery::State& scenery, const Site& site, SceneryState state, const Strike& cause);
void decide_settled(Scenery::State& scenery, const Site& site, const Pose& pose);
void decide_respawn(Scenery::State& scenery, std::uint64_t id);
/// Applies another peer's command, which must be valid. False if it is repeated or stale.
bool accept(Scenery::State& scenery, const SceneryCommand& command, float age);
/// Sets the state to the command's, even an earlier one, with no event and no debris.
void overwrite(Scenery::State& scenery, const SceneryCommand& command);
/// Refuses a tree's state for a unit that is streamed in, and a unit's for a tree.
Result<void> check_suits(const Scenery::State& scenery, const SceneryCommand& command);

/// Sets the timer of a change's respawn or rollback.
void schedule_timer(Scenery::State& scenery, std::uint64_t id);
void run_timers(Scenery::State& scenery);

void raise_event(Scenery::State& scenery, const Site& site, SceneryEvent::Kind kind,
                 const Strike& cause, std::string_view tag = {});
/// Whether a state is one that this kind can have.
bool suits(const SceneryKind& kind, SceneryState state);
/// The setup of a site's body in the command's state, while the site is not being simulated.
BodySetup resting_setup(const SceneryKind& kind, const Pose& placed, const SceneryCommand& command);

}  // namespace crumple
