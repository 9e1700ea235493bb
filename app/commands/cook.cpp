#include "commands/cook.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "commands/commands.h"
#include "commands/cooked_entries.h"
#include "crumple/authoring/files.h"
#include "crumple/authoring/impact_set.h"
#include "crumple/authoring/settings_text.h"
#include "crumple/authoring/typed_text.h"
#include "failure.h"
#include "json.h"
#include "loading/file_kind.h"
#include "loading/loading.h"

namespace crumple::app {
namespace {

struct CookInput {
  std::string name;
  std::string file;
};

CookInput cook_input(const std::string& typed) {
  const std::filesystem::path path = typed;
  const std::size_t equals = typed.find('=');
  std::error_code ignored;
  if (equals == std::string::npos || std::filesystem::exists(path, ignored))
    return {path.stem().string(), typed};
  if (equals == 0) throw BadInput(typed + ": the name is empty; allowed: FILE or NAME=FILE");
  return {typed.substr(0, equals), typed.substr(equals + 1)};
}

FileKind kind_to_cook(const std::string& file) {
  if (authoring::extension_of(file) == ".toml") return kind_of_toml(file);
  if (is_cooked_file(file))
    throw BadInput(file + ": it is cooked already; allowed: the files that it was cooked from");
  if (std::filesystem::path(file).has_extension()) return FileKind::vehicle;
  std::vector<std::string> names;
  static constexpr std::array<content::ShippedFile, 2> vehicles{{{"sedan"}, {"trailer"}}};
  for (const auto& [kind, shipped] :
       {std::pair{FileKind::vehicle, std::span<const content::ShippedFile>(vehicles)},
        {FileKind::prop, content::props()},
        {FileKind::species, content::trees()}}) {
    for (const content::ShippedFile& each : shipped) {
      if (authoring::same_name(file, names.emplace_back(each.name))) return kind;
    }
  }
  throw BadInput(fmt::format("found \"{}\"; allowed: a model, a .toml file, or {}{}", file,
                             fmt::join(names, ", "), authoring::suggestion(file, names)));
}

/// A sound file is named from its set's folder, so that the bytes do not depend on where that is.
ImpactSet impact_set_to_cook(const std::string& file, const Overrides& overrides) {
  namespace fs = std::filesystem;
  ImpactSet set = or_throw<BadInput>(authoring::read_impact_set(file));
  check_loaded(set);
  const fs::path folder = fs::absolute(file).parent_path().lexically_normal();
  authoring::for_each_sound(set, [&](ImpactSound& sound) {
    if (!authoring::is_sound_file(sound.name)) return;
    const fs::path path = fs::absolute(sound.name).lexically_normal();
    sound.name = path.lexically_proximate(folder).generic_string();
  });
  for (ImpactRow& row : set.rows) overrides.row.apply_to(row);
  return set;
}

void add_entry(Cooked& cooked, FileKind kind, const CookInput& input,
               const CookArguments& arguments, const Overrides& overrides) {
  const auto add = [&](auto& entries, auto entry) {
    entry.name = input.name;
    if constexpr (requires { entry.model; }) {
      if (arguments.no_models) entry.model = {};
    }
    if constexpr (requires { entry.coarse; }) {
      if (arguments.no_models) entry.coarse = {};
    }
    entries.push_back(std::move(entry));
  };
  const std::string& file = input.file;
  WorldSettings unused;
  switch (kind) {
    case FileKind::vehicle:
      return add(
          cooked.vehicles,
          cooked_vehicle(load_vehicle(
              {.model = file, .assignments = arguments.assignments, .folders = arguments.folders},
              unused)));
    case FileKind::prop: return add(cooked.props, cooked_prop(load_prop(file, overrides)));
    case FileKind::species: return add(cooked.species, cooked_species(load_tree(file, overrides)));
    case FileKind::surface_table:
      return add(
          cooked.surface_tables,
          CookedSurfaceTable{.table = or_throw<BadInput>(authoring::read_surface_table(file))});
    case FileKind::impact_set:
      return add(cooked.impact_sets, CookedImpactSet{.set = impact_set_to_cook(file, overrides)});
    case FileKind::effects:
    case FileKind::scenario:
      throw BadInput(fmt::format(
          "{}: it reads as {}; allowed: a vehicle, a prop, a species, a surface table or an "
          "impact set",
          file, kind == FileKind::effects ? "particle effects" : "a scenario"));
  }
}

Overrides overrides_to_cook(const CookArguments& arguments) {
  Profile profile;
  WorldSettings world;
  Overrides overrides{.folders = arguments.folders};
  apply_assignments(arguments.assignments, profile, world, overrides);
  for (const Setting& row : settings_of(world)) {
    if (!overrides.has(row.key)) continue;
    throw BadInput(fmt::format(
        "--set {}: a world's settings are not cooked; allowed: those of profile, hinge, glass, "
        "prop, tree and row",
        row.key));
  }
  return overrides;
}

/// A mistyped --out must not replace a source.
void check_cooked_path(const std::string& out) {
  constexpr std::array sources{".toml", ".glb", ".gltf", ".fbx", ".obj"};
  std::error_code ignored;
  if (!std::filesystem::path(out).has_filename() || std::filesystem::is_directory(out, ignored) ||
      std::ranges::count(sources, authoring::extension_of(out)) != 0) {
    throw BadInput(fmt::format(
        "--out: found \"{}\"; allowed: the path of a file that is not named as a model or as TOML, "
        "such as game.cooked",
        out));
  }
  if (std::filesystem::is_regular_file(out, ignored) && !is_empty_file(out) && !is_cooked_file(out))
    throw BadInput(
        fmt::format("--out: {} is not a cooked file, and is left alone; allowed: a new name", out));
}

Json cook_report(const Cooked& cooked, const std::string& out, std::size_t size) {
  Json report{{"file", out}, {"version", cooked.version}, {"bytes", size}};
  each_list(cooked, [&](const char* label, const auto& entries) {
    Json& names = report[label] = Json::array();
    for (const auto& entry : entries) names.push_back(entry.name);
  });
  return report;
}

}  // namespace

void cook_command(const CookArguments& arguments) {
  std::vector<std::string> problems;
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const BadInput& problem) {
      problems.emplace_back(problem.what());
    }
  };
  const Overrides overrides = overrides_to_cook(arguments);
  attempt([&] { check_cooked_path(arguments.out); });
  Cooked cooked;
  std::map<std::pair<FileKind, std::string>, std::string> taken;
  for (const std::string& typed : arguments.inputs) {
    attempt([&] {
      const CookInput input = cook_input(typed);
      const FileKind kind = kind_to_cook(input.file);
      const auto [first, is_new] =
          taken.emplace(std::pair{kind, authoring::lower_case(input.name)}, typed);
      if (!is_new) {
        problems.push_back(
            fmt::format("{}: {} is called \"{}\" too; allowed: a name of its own, as in NAME={}",
                        typed, first->second, input.name, input.file));
      }
      add_entry(cooked, kind, input, arguments, overrides);
    });
  }
  if (!problems.empty()) throw BadInput(fmt::format("{}", fmt::join(problems, "\n")));

  const Bytes bytes = or_throw<BadInput>(write_cooked(cooked));
  const std::string report = arguments.json
                                 ? json_text(cook_report(cooked, arguments.out, bytes.size()))
                                 : fmt::format("{}\nwrote {}, {} bytes\n", entry_names(cooked),
                                               arguments.out, bytes.size());
  or_throw<RunFailed>(authoring::write_files(
      std::array{authoring::OutputFile{arguments.out, {bytes.begin(), bytes.end()}}}));
  fmt::print("{}", report);
}

}  // namespace crumple::app
