#include <fmt/ranges.h>

#include "commands/commands.h"
#include "commands/cooked_entries.h"
#include "console.h"
#include "crumple/authoring/files.h"
#include "crumple/authoring/impact_set.h"
#include "crumple/authoring/settings_text.h"
#include "crumple/saves.h"
#include "failure.h"
#include "loading/file_kind.h"
#include "loading/loading.h"
#include "scenario/measured_tests.h"
#include "scenario/reading.h"
#include "scenario/save_files.h"
#include "scenario/save_label.h"

namespace crumple::app {
namespace {

std::string check_vehicle(const std::string& file, const Folders& folders) {
  WorldSettings world;
  const authoring::Vehicle vehicle = load_vehicle({.model = file, .folders = folders}, world);
  if (const Result<void> fits = check_fits(vehicle.definition.profile(), world.atlas); !fits) {
    warn(file + ": " + fits.error().message);
  }
  return fmt::format("a vehicle with {} wheels, {} parts and {} windows", vehicle.wheels.size(),
                     vehicle.parts.size(), vehicle.glass.size());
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

std::string check_scenario(const std::string& file, const Folders& folders) {
  const Scenario scenario = read_scenario({.source = file, .folders = folders});
  const std::string& failure = scenario.settings.wheels.surfaces.failure;
  if (!failure.empty()) throw BadInput(failure);
  check_loaded(scenario.settings.feedback.impact.set);
  return fmt::format(
      "a scenario of {:g} s with {} vehicles, {} obstacles, {} props and trees, and {} actions",
      scenario.duration, scenario.vehicles.size(), scenario.obstacles.size(),
      scenario.scenery.size(), scenario.actions.size());
}

std::string check_prop(const std::string& file, const Folders& folders) {
  const authoring::Prop prop = load_prop(file, {.folders = folders});
  if (prop.pieces.empty())
    return fmt::format("a prop of {:.4g} kg that is not baked, so it breaks with no debris",
                       prop.mass);
  return fmt::format("a prop of {:.4g} kg in {} pieces", prop.mass, prop.pieces.size());
}

std::string check_tree(const std::string& file, const Folders& folders) {
  const Species species =
      std::get<authoring::Tree>(load_tree(file, {.folders = folders}).thing).species;
  return fmt::format(
      "a {} {:.3g} m high and {:.3g} m across, of {:g} kg, that gives way to {:g} kJ",
      species.mode == TreeMode::fell ? "tree" : "pole", species.height, 2 * species.radius,
      species.mass, species.break_energy / 1000);
}

std::string check_toml(const std::string& file, const Folders& folders) {
  switch (kind_of_toml(file)) {
    case FileKind::vehicle: return check_vehicle(file, folders);
    case FileKind::prop: return check_prop(file, folders);
    case FileKind::species: return check_tree(file, folders);
    case FileKind::impact_set: return check_impact_set(file);
    case FileKind::scenario: return check_scenario(file, folders);
    case FileKind::effects:
      return fmt::format("particle effects, {} with the shipped ones",
                         read_effects(file).effects.size());
    case FileKind::surface_table: break;
  }
  return fmt::format("a surface table of {} rows",
                     or_throw<BadInput>(authoring::read_surface_table(file)).rows.size());
}

std::string check_cooked(const std::string& file) {
  const std::string text = or_throw<BadInput>(authoring::read_file(file));
  const Cooked cooked =
      or_throw<BadInput>(read_cooked(Bytes(text.begin(), text.end())), file + ": ");
  return fmt::format("a cooked file of version {} with {}", cooked.version, entry_names(cooked));
}

std::string check_save(const std::string& file) {
  const SaveSummary save =
      or_throw<BadInput>(inspect_save(or_throw<BadInput>(read_save_file(file))));
  if (!save.is_world) return fmt::format("a save of one body, version {}", save.version);
  std::string words =
      fmt::format("a save of a world with {} bodies and {} changes of scenery, version {}",
                  save.bodies, save.scenery_changes, save.version);
  const Result<SaveLabel> label = read_label(save);
  if (!label) return words;
  if (const std::optional<LevelFingerprint>& level = label->level)
    words += fmt::format(R"(, of the level "{}")", level->name);
  for (const LabelledCar& car : label->cars) {
    words += (&car == label->cars.data() ? ", with " : ", ") + car.name;
    if (car.model) words += fmt::format(" ({})", car.model->name);
  }
  return words;
}

/// What the file is, in a few words.
std::string check_file(const std::string& file, const Folders& folders) {
  if (is_cooked_file(file)) return check_cooked(file);
  if (is_save_file(file) || authoring::extension_of(file) == ".save") return check_save(file);
  if (authoring::extension_of(file) == ".toml") return check_toml(file, folders);
  if (authoring::extension_of(file) == ".csv" || authoring::extension_of(file) == ".tsv")
    return fmt::format("a table of {} crash tests", read_measured_tests(file).size());
  if (authoring::is_sound_file(file)) return check_sound(file);
  const authoring::Model model = or_throw<BadInput>(authoring::read_model(file, folders));
  for (const std::string& warning : model.warnings) warn(fmt::format("{}: {}", file, warning));
  const Box box = model.bounds();
  return fmt::format(
      "a model of {} triangles, from ({:.4g}, {:.4g}, {:.4g}) to ({:.4g}, {:.4g}, {:.4g})",
      model.triangle_count() + model.dropped_triangles, box.min.x, box.min.y, box.min.z, box.max.x,
      box.max.y, box.max.z);
}

}  // namespace

void check_command(const std::vector<std::string>& files, const Folders& folders) {
  std::vector<std::string> problems;
  for (const std::string& file : files) {
    try {
      fmt::print("{}: ok, {}\n", file, check_file(file, folders));
    } catch (const BadInput& problem) {
      problems.emplace_back(problem.what());
    }
  }
  if (!problems.empty()) throw BadInput(fmt::format("{}", fmt::join(problems, "\n")));
}

}  // namespace crumple::app
