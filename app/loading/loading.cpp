#include "loading/loading.h"

#include <fmt/core.h>

#include "console.h"
#include "crumple/authoring/files.h"
#include "crumple/authoring/typed_text.h"
#include "crumple/content.h"
#include "failure.h"

namespace crumple::app {
namespace {

using authoring::same_name;
using authoring::VehicleSettings;

VehicleChanges changes_of(const VehicleArguments& arguments) {
  VehicleChanges changes;
  if (arguments.mass) {
    changes.mass = quantity("--mass", *arguments.mass, Unit::kilograms, VehicleSettings::least_mass,
                            VehicleSettings::most_mass);
  }
  if (arguments.length) {
    changes.length = quantity("--length", *arguments.length, Unit::metres,
                              VehicleSettings::least_length, VehicleSettings::most_length);
  }
  if (arguments.forward)
    changes.forward = or_throw<BadInput>(authoring::parse_axis(*arguments.forward), "--forward: ");
  if (arguments.up) changes.up = or_throw<BadInput>(authoring::parse_axis(*arguments.up), "--up: ");
  return changes;
}

void warn_of(const std::string& file, const authoring::Model& model) {
  for (const std::string& warning : model.warnings) warn(fmt::format("{}: {}", file, warning));
}

authoring::Model scenery_model(const authoring::Stance& stance, const std::string& prefix,
                               const Folders& folders, const OnFile& on_file) {
  const std::string name = authoring::lower_case(stance.model.string());
  if (std::optional<authoring::Model> prop = content::prop_model(name)) return std::move(*prop);
  if (std::optional<authoring::Model> tree = content::tree_model(name)) return std::move(*tree);
  if (on_file) on_file(stance.model);
  return or_throw<BadInput>(authoring::read_model(stance.model, folders), prefix);
}

}  // namespace

VehicleSettings settings_for(const std::string& model) {
  if (same_name(model, "sedan")) return content::sedan_settings();
  if (same_name(model, "trailer")) return content::trailer_settings();
  if (model.empty())
    throw BadInput("the model's name is empty; allowed: a model, a vehicle file, sedan or trailer");
  std::error_code ignored;
  if (!std::filesystem::path(model).has_extension() && !std::filesystem::exists(model, ignored)) {
    throw BadInput(fmt::format(
        "{}: there is no such file; allowed: a model, a vehicle file, sedan or trailer{}", model,
        authoring::suggestion(model, std::array<std::string, 2>{"sedan", "trailer"})));
  }
  if (authoring::extension_of(model) != ".toml") return {.model = model};
  return or_throw<BadInput>(authoring::read_vehicle_file(model));
}

authoring::Vehicle fit_vehicle(const std::string& model, VehicleSettings settings,
                               const Folders& folders) {
  show_progress("Reading " + model);
  const auto read = [&] {
    if (same_name(settings.model.string(), "sedan")) return content::sedan_model();
    if (same_name(settings.model.string(), "trailer")) return content::trailer_model();
    const bool is_in_file = authoring::extension_of(model) == ".toml";
    return or_throw<BadInput>(authoring::read_model(settings.model, folders),
                              is_in_file ? model + ": model: " : "");
  };
  authoring::Model meshes = read();
  authoring::Vehicle vehicle =
      or_throw<BadInput>(authoring::fit(std::move(meshes), std::move(settings)), model + ": ");
  warn_of(model, vehicle.model);
  show_progress("");
  return vehicle;
}

authoring::Vehicle load_vehicle(const VehicleArguments& arguments, WorldSettings& world) {
  VehicleSettings settings = settings_for(arguments.model);
  apply_changes(changes_of(arguments), arguments.model, "--", settings);
  Overrides overrides;
  apply_assignments(arguments.assignments, settings.profile, world, overrides);
  overrides.apply_to(settings);
  return fit_vehicle(arguments.model, std::move(settings), arguments.folders);
}

Result<void> write_vehicle_file(const authoring::Vehicle& vehicle,
                                const std::filesystem::path& path) {
  const authoring::OutputFile file{path, authoring::vehicle_file_text(vehicle, path)};
  if (authoring::utf8_text(file.bytes)) return authoring::write_files({&file, 1});
  return Error{vehicle.settings.model.string() +
               ": its path is not UTF-8, so a vehicle file cannot hold it; rename the model or its "
               "folder"};
}

authoring::Prop load_prop(const std::string& definition, const Overrides& overrides,
                          const OnFile& on_file) {
  const std::optional<content::ShippedFile> shipped =
      shipped_file("prop", definition, content::props());
  authoring::PropSettings settings =
      or_throw<BadInput>(shipped ? authoring::parse_prop_file(shipped->text, shipped->name)
                                 : authoring::read_prop_file(definition));
  overrides.prop.apply_to(settings.profile);
  authoring::Prop prop = or_throw<BadInput>(
      authoring::bake(
          scenery_model(settings.stance, definition + ": prop.model: ", overrides.folders, on_file),
          settings),
      definition + ": ");
  warn_of(definition, prop.model);
  return prop;
}

SceneryModel load_tree(const std::string& species, const Overrides& overrides,
                       const OnFile& on_file) {
  const std::optional<content::ShippedFile> shipped =
      shipped_file("species", species, content::trees());
  authoring::TreeSettings settings =
      or_throw<BadInput>(shipped ? authoring::parse_tree_file(shipped->text, shipped->name)
                                 : authoring::read_tree_file(species));
  overrides.tree.apply_to(settings.species);
  const auto fitted = [&](authoring::Model model) {
    return or_throw<BadInput>(authoring::fit_tree(std::move(model), settings), species + ": ");
  };
  authoring::Tree tree = fitted(
      scenery_model(settings.stance, species + ": tree.model: ", overrides.folders, on_file));
  warn_of(species, tree.model);
  SceneryModel loaded{species, std::move(tree)};
  if (auto coarse =
          content::tree_model(authoring::lower_case(settings.stance.model.string()), true))
    loaded.coarse = fitted(std::move(*coarse)).model;
  return loaded;
}

}  // namespace crumple::app
