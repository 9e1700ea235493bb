#pragma once
/// Turns an action into the figures that a kernel needs. This is part of applying a command, so
/// it uses only + - * / and sqrt.

#include "body/dent_kernels.h"
#include "crumple/commands.h"

namespace crumple {

/// m that the profile gives a dent at this Δv, with no crash to absorb it.
float depth_for(const Profile& profile, const DentAction& dent, float speed, float damage_scale);

/// `lattice` is the state before the action, and must be allocated.
PressShape press_shape(const Lattice& lattice, const Profile& profile, const DentAction& dent);
BowlShape bowl_shape(const Lattice& lattice, const Profile& profile, const DentAction& dent);
PressShape crush_shape(const Lattice& lattice, const Profile& profile, const CrushAction& crush);

}  // namespace crumple
