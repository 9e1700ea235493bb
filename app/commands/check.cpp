#include <fmt/ranges.h>

#include <algorithm>

#include "commands/loading.h"
#include "console.h"
#include "crumple/authoring/files.h"
#include "crumple/authoring/impact_set.h"
#include "crumple/authoring/settings_text.h"
#include "crumple/saves.h"
#include "failure.h"
#include "scenario/reading.h"
#include "scenario/save_files.h"
#include "text/toml_file.h"
#include "text/words.h"

namespace crumple::app {
namespace {

std::string check_vehicle(const std::string& file) {
  WorldSettings world;
  const authoring::Vehicle vehicle = load_vehicle({.model = file}, world);
  if (const Result<void> fits = check_fits(vehicle.definition.profile(), world.atlas); !fits) {
    warn(file + ": " + fits.error().message);
  }
  return fmt::format("a vehicle with {} wheels, {} parts and {} windows", vehicle.wheels.size(),
                     vehicle.parts.size(), vehicle.glass.size());
}

void check_loaded(const ImpactSet& set) {
  if (!set.failures.empty()) throw BadInput(fmt::format("{}", fmt::join(set.failures, "\n")));
}

std::string check_impact_set(const std::string& file) {
  const ImpactSet set = or_throw<BadInput>(authoring::read_impact_set(file));
  check_loaded(set);
  return fmt::format("an impact set of {} rows", set.rows.size());
}

std::string check_sound(const std::string& file) {
  const SoundClip clip = or_throw<BadInput>(authoring::read_sound(file));
  return fmt::format("a sound of {:.3g} s at {} Hz", clip.length(), clip.rate);
}

std::string check_scenario(const std::string& file) {
  const Scenario scenario = read_scenario({file});
  const std::string& failure = scenario.settings.wheels.surfaces.failure;
  if (!failure.empty()) throw BadInput(failure);
  check_loaded(scenario.settings.feedback.impact.set);
  return fmt::format(
      "a scenario of {:g} s with {} vehicles, {} obstacles, {} props and trees, and {} actions",
      scenario.duration, scenario.vehicles.size(), scenario.obstacles.size(),
      scenario.scenery.size(), scenario.actions.size());
}

std::string check_prop(const std::string& file) {
  const authoring::Prop prop = load_prop(file);
  if (prop.pieces.empty())
    return fmt::format("a prop of {:.4g} kg that is not baked, so it breaks with no debris",
                       prop.mass);
  return fmt::format("a prop of {:.4g} kg in {} pieces", prop.mass, prop.pieces.size());
}

std::string check_tree(const std::string& file) {
  const Species species = std::get<authoring::Tree>(load_tree(file).thing).species;
  return fmt::format(
      "a {} {:.3g} m high and {:.3g} m across, of {:g} kg, that gives way to {:g} kJ",
      species.mode == TreeMode::fell ? "tree" : "pole", species.height, 2 * species.radius,
      species.mass, species.break_energy / 1000);
}

/// The keys at the top of a file tell its kind.
std::string check_toml(const std::string& file) {
  const toml::table root = or_throw<BadInput>(authoring::read_toml(file));
  const auto has = [&](std::string_view start) {
    return std::ranges::any_of(root, [&](const auto& entry) {
      return authoring::lower_case(entry.first.str()).starts_with(start);
    });
  };
  // A scenario's own [prop] or [tree] names a definition, and not a model.
  const auto defines = [&](std::string_view kind, std::string_view placed_by) {
    const toml::node* table = authoring::find_key(root, kind);
    return table != nullptr && table->is_table() && !has("duration") && !has("vehicle") &&
           authoring::find_key(*table->as_table(), placed_by) == nullptr;
  };
  if (!has("duration") && (has("row") || has("extends"))) return check_impact_set(file);
  if (!has("duration") && !has("effects") && !has("vehicle") && (has("effect") || has("budget"))) {
    return fmt::format("particle effects, {} with the shipped ones",
                       read_effects(file).effects.size());
  }
  if (has("bake") || defines("prop", "definition")) return check_prop(file);
  if (defines("tree", "species")) return check_tree(file);
  const std::array vehicle_keys{"model", "mass",  "length",    "forward", "wheel",
                                "part",  "glass", "collision", "profile"};
  if (!has("duration") && (root.empty() || std::ranges::any_of(vehicle_keys, has)))
    return check_vehicle(file);
  if (has("duration") || !has("surface")) return check_scenario(file);
  return fmt::format("a surface table of {} rows",
                     or_throw<BadInput>(authoring::read_surface_table(file)).rows.size());
}

/// What the file is, in a few words.
std::string check_file(const std::string& file) {
  if (is_save_file(file) || authoring::extension_of(file) == ".save") {
    const SaveSummary save =
        or_throw<BadInput>(inspect_save(or_throw<BadInput>(read_save_file(file))));
    if (!save.is_world) return fmt::format("a save of one body, version {}", save.version);
    return fmt::format("a save of a world with {} bodies and {} changes of scenery, version {}",
                       save.bodies, save.scenery_changes, save.version);
  }
  if (authoring::extension_of(file) == ".toml") return check_toml(file);
  if (authoring::is_sound_file(file)) return check_sound(file);
  const authoring::Model model = or_throw<BadInput>(authoring::read_model(file));
  for (const std::string& warning : model.warnings) warn(fmt::format("{}: {}", file, warning));
  const Box box = model.bounds();
  return fmt::format(
      "a model of {} triangles, from ({:.4g}, {:.4g}, {:.4g}) to ({:.4g}, {:.4g}, {:.4g})",
      model.triangle_count(), box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
}

}  // namespace

void check_command(const std::vector<std::string>& files) {
  std::vector<std::string> problems;
  for (const std::string& file : files) {
    try {
      fmt::print("{}: ok, {}\n", file, check_file(file));
    } catch (const BadInput& problem) {
      problems.emplace_back(problem.what());
    }
  }
  if (!problems.empty()) throw BadInput(fmt::format("{}", fmt::join(problems, "\n")));
}

}  // namespace crumple::app
