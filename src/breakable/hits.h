#pragma once
/// A vehicle that is strong enough to break something never meets it in the engine. A sweep before
/// the step finds what it may reach, the two pass through each other, and a sweep of its real path
/// afterwards breaks what it did reach and takes the energy. So neither speed nor step length
/// matters, and the engine still finds the wall behind.

#include "breakable/scenery_state.h"

namespace crumple {

/// Arms the trees near a hitter, and adds its passes.
void look_ahead(Scenery::State& scenery, const Hitter& hitter);
void finish_passes(Scenery::State& scenery);
/// For the solid contacts: weak ones, and those of bodies that nothing looked ahead for.
void weigh_contacts(Scenery::State& scenery, std::span<const Contact> contacts);

/// Cracks or breaks a unit, or sways or fells a tree. True if it gave way.
bool strike_site(Scenery::State& scenery, const Site& site, const Strike& strike);

}  // namespace crumple
