#pragma once
/// What it takes to break a unit or to fell a tree. Each answer is for the site's present state, so
/// ask before striking it.

#include "breakable/scenery_state.h"

namespace crumple {

inline bool is_upright(SceneryState state) {
  return state == SceneryState::standing || state == SceneryState::cracked;
}

/// J that breaking it takes from the hitter.
float break_energy(const Scenery::State& scenery, const Site& site);
/// J that break it at any speed: those of the slowest car that breaks it.
float breaking_blow(const Scenery::State& scenery, const Site& site);
/// N of steady push that it withstands.
float holding_force(const Scenery::State& scenery, const Site& site);

bool gives_way(const Scenery::State& scenery, const Site& site, const Strike& strike);
/// Whether the blow cracks a pane that is whole.
bool cracks(const Scenery::State& scenery, const Site& site, const Strike& strike);
/// Whether it is upright, and gives way under less than the weight of `mass` kg. Such a body can
/// push it over, and is not dented by it.
bool is_flimsy(const Scenery::State& scenery, const Site& site, float mass);

/// Slows the body at `point` by what `energy` is worth, but not past rest. Returns its own Δv.
float take_energy(RigidBodyState& state, float fallback_mass, WorldPoint point, Vec3 way,
                  float energy);
/// kg that the body has at `point`.
float mass_along(const RigidBodyState& state, float fallback, WorldPoint point, Vec3 direction);

}  // namespace crumple
