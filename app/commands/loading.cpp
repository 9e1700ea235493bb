#include "commands/loading.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "console.h"
#include "crumple/authoring/files.h"
#include "crumple/authoring/settings_text.h"
#include "crumple/content.h"
#include "failure.h"

namespace crumple::app {
namespace {

using authoring::VehicleSettings;

bool is_word(std::string_view text, std::string_view word) {
  return std::ranges::equal(text, word, {}, [](unsigned char c) { return std::tolower(c); });
}

VehicleSettings settings_for(const std::string& model) {
  if (is_word(model, "sedan")) return content::sedan_settings();
  if (model.empty())
    throw BadInput("the model's name is empty; allowed: a model, a vehicle file or sedan");
  if (authoring::extension_of(model) != ".toml") return {.model = model};
  return or_throw<BadInput>(authoring::read_vehicle_file(model));
}

void apply_flags(const VehicleArguments& arguments, VehicleSettings& settings) {
  if (arguments.mass) {
    settings.mass = quantity("--mass", *arguments.mass, Unit::kilograms,
                             VehicleSettings::least_mass, VehicleSettings::most_mass);
  }
  if (arguments.length) {
    settings.resize(quantity("--length", *arguments.length, Unit::metres,
                             VehicleSettings::least_length, VehicleSettings::most_length));
  }
  const auto turn = [&](const std::string& flag, const Typed& typed,
                        std::optional<authoring::Axis>& axis) {
    if (!typed) return;
    const authoring::Axis given = or_throw<BadInput>(authoring::parse_axis(*typed), flag + ": ");
    if (axis && *axis != given && settings.wheels) {
      throw BadInput(
          fmt::format("{}: {} places its wheels for {}; fit the model again with this flag", flag,
                      arguments.model, name_of(*axis)));
    }
    axis = given;
  };
  turn("--forward", arguments.forward, settings.forward);
  turn("--up", arguments.up, settings.up);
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

std::vector<Setting> all_settings(Profile& profile, WorldSettings& world) {
  std::vector<Setting> rows = settings_of(profile);
  std::ranges::copy(settings_of(world), std::back_inserter(rows));
  return rows;
}

authoring::Vehicle load_vehicle(const VehicleArguments& arguments, WorldSettings& world) {
  VehicleSettings settings = settings_for(arguments.model);
  apply_flags(arguments, settings);
  for (const std::string& assignment : arguments.assignments) {
    const std::string_view key = or_throw<BadInput>(
        authoring::assign(all_settings(settings.profile, world), assignment), "--set ");
    settings.has_zones = settings.has_zones || key == "profile.stiffness_zones";
  }

  show_progress("Reading " + arguments.model);
  const bool is_in_file = authoring::extension_of(arguments.model) == ".toml";
  authoring::Model model =
      is_word(settings.model.string(), "sedan")
          ? content::sedan_model()
          : or_throw<BadInput>(authoring::read_model(settings.model),
                               is_in_file ? arguments.model + ": model: " : "");
  authoring::Vehicle vehicle = or_throw<BadInput>(
      authoring::fit(std::move(model), std::move(settings)), arguments.model + ": ");
  for (const std::string& warning : vehicle.model.warnings) warn(arguments.model + ": " + warning);
  show_progress("");
  return vehicle;
}

}  // namespace crumple::app
