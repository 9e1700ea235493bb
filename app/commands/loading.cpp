#include "commands/loading.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "console.h"
#include "crumple/authoring/files.h"
#include "crumple/authoring/settings_text.h"
#include "crumple/content.h"
#include "failure.h"
#include "text/words.h"

namespace crumple::app {
namespace {

using authoring::VehicleSettings;

bool is_word(std::string_view text, std::string_view word) {
  return std::ranges::equal(text, word, {}, [](unsigned char c) { return std::tolower(c); });
}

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
                               const OnFile& on_file) {
  const std::string name = authoring::lower_case(stance.model.string());
  if (std::optional<authoring::Model> prop = content::prop_model(name)) return std::move(*prop);
  if (std::optional<authoring::Model> tree = content::tree_model(name)) return std::move(*tree);
  if (on_file) on_file(authoring::find_path(stance.model));
  return or_throw<BadInput>(authoring::read_model(stance.model), prefix);
}

}  // namespace

float quantity(std::string_view flag, std::string_view text, Unit unit, double min, double max) {
  return static_cast<float>(or_throw<BadInput>(authoring::parse_quantity(text, unit, min, max),
                                               std::string(flag) + ": "));
}

std::size_t choice(std::string_view flag, std::string_view text,
                   std::span<const std::string_view> names) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (is_word(text, names[index])) return index;
  }
  throw BadInput(fmt::format("{}: found \"{}\"; allowed: {}", flag, text, fmt::join(names, ", ")));
}

void Overrides::apply_to(VehicleSettings& settings) const {
  hinge.apply_to(settings.every_hinge);
  glass.apply_to(settings.every_glazing);
  settings.has_zones = settings.has_zones || hinge.has("profile.stiffness_zones");
  if (hinge.has("profile.max_displacement")) settings.has_max_displacement = true;
}

std::vector<Setting> all_settings(Profile& profile, WorldSettings& world, Overrides& overrides) {
  std::vector<Setting> rows;
  for (const std::vector<Setting>& more :
       {settings_of(profile), settings_of(world), settings_of(overrides.row.values),
        settings_of(overrides.hinge.values), settings_of(overrides.glass.values),
        settings_of(overrides.prop.values), settings_of(overrides.tree.values)}) {
    rows.insert(rows.end(), more.begin(), more.end());
  }
  return rows;
}

VehicleSettings settings_for(const std::string& model) {
  if (is_word(model, "sedan")) return content::sedan_settings();
  if (is_word(model, "trailer")) return content::trailer_settings();
  if (model.empty())
    throw BadInput("the model's name is empty; allowed: a model, a vehicle file, sedan or trailer");
  if (authoring::extension_of(model) != ".toml") return {.model = model};
  return or_throw<BadInput>(authoring::read_vehicle_file(model));
}

void apply_changes(const VehicleChanges& changes, const std::string& model, std::string_view dashes,
                   VehicleSettings& settings) {
  if (changes.mass) settings.mass = changes.mass;
  if (changes.length) settings.resize(*changes.length);
  using Axis = std::optional<authoring::Axis>;
  const auto turn = [&](std::string_view name, Axis given, Axis& axis) {
    if (!given) return;
    if (axis && axis != given && settings.wheels) {
      throw BadInput(
          fmt::format("{}{}: {} places its wheels for {}; fit the model again with this flag",
                      dashes, name, model, name_of(*axis)));
    }
    axis = given;
  };
  turn("forward", changes.forward, settings.forward);
  turn("up", changes.up, settings.up);
}

void apply_assignments(std::span<const std::string> assignments, Profile& profile,
                       WorldSettings& world, Overrides& overrides) {
  for (const std::string& assignment : assignments)
    overrides.note(or_throw<BadInput>(
        authoring::assign(all_settings(profile, world, overrides), assignment), "--set "));
  for (ImpactRow& row : world.feedback.impact.set.rows) overrides.row.apply_to(row);
}

authoring::Vehicle fit_vehicle(const std::string& model, VehicleSettings settings) {
  show_progress("Reading " + model);
  const auto read = [&] {
    if (is_word(settings.model.string(), "sedan")) return content::sedan_model();
    if (is_word(settings.model.string(), "trailer")) return content::trailer_model();
    const bool is_in_file = authoring::extension_of(model) == ".toml";
    return or_throw<BadInput>(authoring::read_model(settings.model),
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
  return fit_vehicle(arguments.model, std::move(settings));
}

std::optional<content::ShippedFile> shipped_file(std::string_view kind, const std::string& name,
                                                 std::span<const content::ShippedFile> files) {
  const std::filesystem::path path = authoring::find_path(name);
  std::error_code ignored;
  if (path.has_extension() || std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  std::vector<std::string> names;
  for (const content::ShippedFile& file : files) {
    if (is_word(name, file.name)) return file;
    names.emplace_back(file.name);
  }
  throw BadInput(fmt::format("there is no {} \"{}\"; allowed: a .toml file, or {}{}", kind, name,
                             fmt::join(names, ", "), authoring::suggestion(name, names)));
}

authoring::Prop load_prop(const std::string& definition, const Overrides& overrides,
                          const OnFile& on_file) {
  const std::optional<content::ShippedFile> shipped =
      shipped_file("prop", definition, content::props());
  authoring::PropSettings settings = or_throw<BadInput>(
      shipped ? authoring::parse_prop_file(std::string(shipped->text), shipped->name)
              : authoring::read_prop_file(definition));
  overrides.prop.apply_to(settings.profile);
  authoring::Prop prop = or_throw<BadInput>(
      authoring::bake(scenery_model(settings.stance, definition + ": prop.model: ", on_file),
                      settings),
      definition + ": ");
  warn_of(definition, prop.model);
  return prop;
}

SceneryModel load_tree(const std::string& species, const Overrides& overrides,
                       const OnFile& on_file) {
  const std::optional<content::ShippedFile> shipped =
      shipped_file("species", species, content::trees());
  authoring::TreeSettings settings = or_throw<BadInput>(
      shipped ? authoring::parse_tree_file(std::string(shipped->text), shipped->name)
              : authoring::read_tree_file(species));
  overrides.tree.apply_to(settings.species);
  const auto fitted = [&](authoring::Model model) {
    return or_throw<BadInput>(authoring::fit_tree(std::move(model), settings), species + ": ");
  };
  authoring::Tree tree =
      fitted(scenery_model(settings.stance, species + ": tree.model: ", on_file));
  warn_of(species, tree.model);
  SceneryModel loaded{species, std::move(tree)};
  if (auto coarse =
          content::tree_model(authoring::lower_case(settings.stance.model.string()), true))
    loaded.coarse = fitted(std::move(*coarse)).model;
  return loaded;
}

}  // namespace crumple::app
