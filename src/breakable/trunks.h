#pragma once
/// The trees that are being simulated. While a trunk has its joint, its centre of mass lies at the
/// pivot and it is too heavy to shift, so a solver finds a car's push on it in one pass. The spring
/// is applied here, which makes it the same in every engine.

#include "breakable/scenery_state.h"

namespace crumple {

Trunk* find_trunk(Scenery::State& scenery, const Site& site);
/// Null for one that has settled, and an error for an invalid species.
Result<Trunk*> arm_trunk(Scenery::State& scenery, const Site& site);
/// Forgets it and its joint. Its body is left as it is.
void drop_trunk(Scenery::State& scenery, const Site& site);

/// A blow that the engine has not solved: it sways the tree, or knocks it over.
void strike_trunk(Scenery::State& scenery, const Site& site, const Strike& strike);
/// One that it has.
void touch_trunk(Scenery::State& scenery, const Site& site, const Strike& strike);
/// A piece of debris has touched the site, which may be any.
void brush_trunk(Scenery::State& scenery, const Site& site);
/// Whether it stands on its spring, and is neither going over nor coming back up.
bool is_rooted(const Scenery::State& scenery, const Trunk& trunk);
/// The tree has yielded, perhaps on another peer, and perhaps long ago.
void start_fall(Scenery::State& scenery, const Site& site, Vec3 velocity, bool is_live);
/// It has not after all.
void recover(Scenery::State& scenery, const Site& site);

/// Whether it is a felled tree that may leave its joint now.
bool can_snap(const Scenery::State& scenery, const Trunk& trunk);
/// Makes it a free body of its true mass.
void snap(const Scenery::State& scenery, Trunk& trunk);

/// Before the engine's step, and after it.
void spring_trunks(Scenery::State& scenery);
void follow_trunks(Scenery::State& scenery);

/// The axis of the trunk's bend in the space in which it was placed, times the angle.
Vec3 bend_of(const Site& site, const Pose& pose);
/// After a step: brings `Trunk::overrun` up to date.
void note_overrun(const Scenery::State& scenery, Trunk& trunk);
SceneryLook look_of(const SceneryKind& kind, const Site& site, const Pose& pose, const Trunk* trunk,
                    SceneryState state);

}  // namespace crumple
