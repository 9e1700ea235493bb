// The stages of loading that need no model: what flags and `--set` say.

#include <fmt/ranges.h>

#include "crumple/authoring/files.h"
#include "crumple/authoring/settings_text.h"
#include "crumple/authoring/typed_text.h"
#include "failure.h"
#include "loading/loading.h"

namespace crumple::app {
namespace {

bool places_points(const authoring::VehicleSettings& settings) {
  const auto has_hinge_points = [](const authoring::MeshGroup& part) {
    return part.hinge.has("hinge.pivot") || part.hinge.has("hinge.latch");
  };
  const Profile& profile = settings.profile;
  return (settings.wheels && !settings.wheels->empty()) ||
         (settings.collision && !settings.collision->empty()) || profile.bounds ||
         !profile.stiffness_zones.empty() || !profile.sensors.empty() ||
         (settings.parts && std::ranges::any_of(*settings.parts, has_hinge_points));
}

}  // namespace

float quantity(std::string_view flag, std::string_view text, Unit unit, double min, double max) {
  return static_cast<float>(or_throw<BadInput>(authoring::parse_quantity(text, unit, min, max),
                                               std::string(flag) + ": "));
}

std::size_t choice(std::string_view flag, std::string_view text,
                   std::span<const std::string_view> names) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (authoring::same_name(authoring::plain_text(text), names[index])) return index;
  }
  throw BadInput(fmt::format(
      "{}: found \"{}\"; allowed: {}{}", flag, text, fmt::join(names, ", "),
      authoring::suggestion(text, std::vector<std::string>(names.begin(), names.end()))));
}

void Overrides::apply_to(authoring::VehicleSettings& settings) const {
  hinge.apply_to(settings.every_hinge);
  glass.apply_to(settings.every_glazing);
  if (has("profile.stiffness_zones")) settings.keep_zones = true;
  if (has("profile.max_displacement")) settings.keep_max_displacement = true;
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

void apply_changes(const VehicleChanges& changes, const std::string& model, std::string_view dashes,
                   authoring::VehicleSettings& settings) {
  if (changes.mass) settings.mass = changes.mass;
  if (changes.length && !settings.length && places_points(settings)) {
    throw BadInput(
        fmt::format("{}length: {} places points, but has no length to scale them from; give it one",
                    dashes, model));
  }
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

std::optional<content::ShippedFile> shipped_file(std::string_view kind, const std::string& name,
                                                 std::span<const content::ShippedFile> files) {
  const std::filesystem::path path = name;
  std::error_code ignored;
  if (path.has_extension() || std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  std::vector<std::string> names;
  for (const content::ShippedFile& file : files) {
    if (authoring::same_name(name, file.name)) return file;
    names.emplace_back(file.name);
  }
  throw BadInput(fmt::format("there is no {} \"{}\"; allowed: a .toml file, or {}{}", kind, name,
                             fmt::join(names, ", "), authoring::suggestion(name, names)));
}

void check_loaded(const ImpactSet& set) {
  if (!set.failures.empty()) throw BadInput(fmt::format("{}", fmt::join(set.failures, "\n")));
}

}  // namespace crumple::app
