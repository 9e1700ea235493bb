#include <algorithm>

#include "base/tag.h"
#include "crumple/cooked.h"

namespace crumple {
namespace {

template <typename Entry>
const Entry* entry_named(const std::vector<Entry>& entries, std::string_view name) {
  const auto found =
      std::ranges::find_if(entries, [&](const Entry& entry) { return same_tag(entry.name, name); });
  return found == entries.end() ? nullptr : &*found;
}

}  // namespace

const CookedVehicle* Cooked::find_vehicle(std::string_view name) const {
  return entry_named(vehicles, name);
}
const CookedProp* Cooked::find_prop(std::string_view name) const {
  return entry_named(props, name);
}
const CookedSpecies* Cooked::find_species(std::string_view name) const {
  return entry_named(species, name);
}
const CookedSurfaceTable* Cooked::find_surface_table(std::string_view name) const {
  return entry_named(surface_tables, name);
}
const CookedImpactSet* Cooked::find_impact_set(std::string_view name) const {
  return entry_named(impact_sets, name);
}

}  // namespace crumple
