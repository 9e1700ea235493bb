#pragma once
/// The trees that are being simulated. While a trunk has its joint, its centre of mass lies at the
/// pivot and it is too heavy to shift, so a solver finds a car's push on it in one pass. The spring
/// is applied here, which makes it the same in every engine.

#include "breakable/scenery_state.h"

namespace crumple {

Trunk* find_trunk(Scenery::State& scenery, const Site& site);
/// Starts simulating a tree. Returns null if it has settled, and an error for an invalid species.
Result<Trunk*> arm_trunk(Scenery::State& scenery, const Site& site);
/// Stops simulating a tree, and destroys its joint. The caller sets its body up again.
void drop_trunk(Scenery::State& scenery, const Site& site);

/// A blow that the engine has not solved: it sways the tree, or knocks it over.
void strike_trunk(Scenery::State& scenery, const Site& site, const Strike& strike);
/// A contact that the engine has solved: it only arms the tree and raises events.
void touch_trunk(Scenery::State& scenery, const Site& site, const Strike& strike);
/// Notes that a piece of debris has touched the site. Does nothing unless that is an armed tree.
void note_debris_touch(Scenery::State& scenery, const Site& site);
/// Whether it stands on its spring, and is neither going over nor coming back up.
bool is_rooted(const Scenery::State& scenery, const Trunk& trunk);
/// Starts the fall of a tree that has yielded. Unless `is_live`, that was long ago, so the trunk
/// starts nearly down and raises no events.
void start_fall(Scenery::State& scenery, const Site& site, Vec3 velocity, bool is_live);
/// Lets a tree spring up again, because the authority did not confirm its predicted fall.
void undo_fall(Scenery::State& scenery, const Site& site);

/// Whether it is a felled tree that may leave its joint now.
bool can_snap_off(const Scenery::State& scenery, const Trunk& trunk);
/// Destroys the trunk's joint, and makes it a free body of its true mass.
void snap_off(const Scenery::State& scenery, Trunk& trunk);

/// Applies the springs of the moving trunks. Call it before the engine's step.
void spring_trunks(Scenery::State& scenery);
/// Reads the trunks' motion after the step, and yields, snaps, settles or disarms them.
void follow_trunks(Scenery::State& scenery);

/// The axis of the trunk's bend in the space in which it was placed, times the angle.
Vec3 bend_of(const Site& site, const Pose& pose);
/// After a step: brings `Trunk::overrun` up to date.
void note_overrun(const Scenery::State& scenery, Trunk& trunk);
SceneryLook look_of(const SceneryKind& kind, const Site& site, const Pose& pose, const Trunk* trunk,
                    SceneryState state);

}  // namespace crumple
