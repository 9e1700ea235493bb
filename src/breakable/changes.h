#pragma once
/// Changes of state: who decides them, and what follows from each.

#include "breakable/scenery_state.h"

namespace crumple {

/// Makes the command, which on a client is a prediction, and enacts it.
void decide(Scenery::State& scenery, const Site& site, SceneryState state, const Strike& cause);
void decide_settled(Scenery::State& scenery, const Site& site, const Pose& pose);
void decide_respawn(Scenery::State& scenery, std::uint64_t id);
/// Takes a command that is sound. False if it is repeated or stale.
bool accept(Scenery::State& scenery, const SceneryCommand& command, float age);
/// Makes it the state whatever that was, with no event and no debris.
void overwrite(Scenery::State& scenery, const SceneryCommand& command);
/// Refuses a tree's state for a unit that is streamed in, and a unit's for a tree.
Result<void> check_suits(const Scenery::State& scenery, const SceneryCommand& command);

/// Sets the timer of a change's respawn or rollback.
void schedule(Scenery::State& scenery, std::uint64_t id);
void run_timers(Scenery::State& scenery);

void raise(Scenery::State& scenery, const Site& site, SceneryEvent::Kind kind, const Strike& cause,
           std::string_view tag = {});
/// Whether a state is one that this kind can have.
bool suits(const SceneryKind& kind, SceneryState state);
/// Its body, as the command says that it is when nothing simulates it.
BodySetup resting_setup(const SceneryKind& kind, const Pose& placed, const SceneryCommand& command);

}  // namespace crumple
