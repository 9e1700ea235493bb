// Stands in for loading/loading.cpp and the console. Fitting and baking take far longer than
// reading a scenario, so every model that one names is the same small thing.

#include "console.h"
#include "loading/loading.h"
#include "small_car.h"

namespace crumple {

std::span<const content::ShippedFile> content::scenarios() { return {}; }

void app::warn(std::string_view /*message*/) {}

authoring::VehicleSettings app::settings_for(const std::string& model) { return {.model = model}; }

authoring::Vehicle app::fit_vehicle(const std::string& /*model*/,
                                    authoring::VehicleSettings settings,
                                    const Folders& /*folders*/) {
  return {.definition = fuzzing::small_car(), .settings = std::move(settings), .parts = {{"door"}}};
}

authoring::Prop app::load_prop(const std::string& /*definition*/, const Overrides& /*overrides*/,
                               const OnFile& /*on_file*/) {
  return {.model = {{{.positions = {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}}}}};
}

app::SceneryModel app::load_tree(const std::string& species, const Overrides& /*overrides*/,
                                 const OnFile& /*on_file*/) {
  return {species, authoring::Tree{}};
}

}  // namespace crumple
