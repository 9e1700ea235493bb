#pragma once

#include "breakable/scenery_state.h"

namespace crumple {

/// What it takes to break a unit or to fell a tree in its present state. Ask before striking it.
struct Strength {
  Strength(const Scenery::State& scenery, const Site& site);

  bool gives_way(const Strike& strike) const;
  /// Whether the site gives way under less than the weight of `mass` kg. Such a body can push the
  /// site over, and is not dented by it.
  bool is_flimsy(float mass) const { return can_break && holding_force <= earths_gravity * mass; }

  bool is_tree;
  bool can_break;            ///< The site is upright, and its settings are valid.
  float break_energy;        ///< J that breaking takes from the hitter.
  float break_speed = 0.0F;  ///< m/s. A tree goes by energy alone.
  float breaking_blow;       ///< J that break the site at any speed: the slowest breaking car's.
  float holding_force;       ///< N of steady push that the site withstands.
};

/// Whether the blow cracks a pane that is whole.
bool cracks(const Scenery::State& scenery, const Site& site, const Strike& strike);

/// Slows the body at `point` by what `energy` is worth, but not past rest. Returns its own Δv.
float take_energy(RigidBodyState& state, float fallback_mass, WorldPoint point, Vec3 way,
                  float energy);
/// kg that the body has at `point`.
float mass_along(const RigidBodyState& state, float fallback, WorldPoint point, Vec3 direction);

}  // namespace crumple
