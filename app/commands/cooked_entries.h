#pragma once
/// What authoring makes, as the entries of a cooked file. They have no names yet.

#include "crumple/cooked.h"
#include "lab/scenery_model.h"

namespace crumple::app {

CookedVehicle cooked_vehicle(const authoring::Vehicle& vehicle);
CookedProp cooked_prop(const authoring::Prop& prop);
/// `tree` must hold a tree, and not a prop.
CookedSpecies cooked_species(const SceneryModel& tree);

/// Calls `visit(label, entries)` for each of the lists.
void each_list(auto& cooked, const auto& visit) {
  visit("vehicles", cooked.vehicles);
  visit("props", cooked.props);
  visit("species", cooked.species);
  visit("surface_tables", cooked.surface_tables);
  visit("impact_sets", cooked.impact_sets);
}

/// Such as "vehicles: sedan, trailer; props: crate".
std::string entry_names(const Cooked& cooked);

}  // namespace crumple::app
