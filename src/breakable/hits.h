#pragma once
/// A vehicle that is strong enough to break something never meets it in the engine. A sweep before
/// the step finds what it may reach, the two pass through each other, and a sweep of its real path
/// afterwards breaks what it did reach and takes the energy. So neither speed nor step length
/// matters, and the engine still finds the wall behind.

#include "breakable/scenery_state.h"

namespace crumple {

/// Arms the trees near a hitter, and adds to `expected_breaks` the sites that it may break.
void predict_breaks(Scenery::State& scenery, const Hitter& hitter);
/// After the step: breaks the expected sites that their hitters did reach.
void confirm_breaks(Scenery::State& scenery);
/// Strikes the sites that the engine found contacts with: those of weak hits, and those of bodies
/// for which no break was predicted.
void strike_by_contacts(Scenery::State& scenery, std::span<const Contact> contacts);

/// Cracks or breaks a unit, or sways or fells a tree. True if it gave way.
bool strike_site(Scenery::State& scenery, const Site& site, const Strike& strike);

}  // namespace crumple
