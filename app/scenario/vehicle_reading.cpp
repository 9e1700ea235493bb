#include "scenario/vehicle_reading.h"

#include <algorithm>

#include "crumple/authoring/files.h"
#include "failure.h"
#include "text/refusal.h"
#include "text/words.h"

namespace crumple::app {
namespace {

using authoring::VehicleSettings;

Key axis_key(std::string_view name, std::optional<authoring::Axis>& to) {
  return {name, [&to](Node node) {
            to = authoring::or_refuse(authoring::parse_axis(authoring::to_text(node)));
          }};
}

/// What a vehicle's own `set` may hold.
std::vector<Setting> rows_of_one_vehicle(VehicleSettings& settings, Overrides& overrides) {
  std::vector<Setting> rows = settings_of(settings.profile);
  std::ranges::copy(settings_of(overrides.hinge.values), std::back_inserter(rows));
  std::ranges::copy(settings_of(overrides.glass.values), std::back_inserter(rows));
  std::ranges::copy(settings_of(settings.body_settings), std::back_inserter(rows));
  return rows;
}

}  // namespace

std::shared_ptr<authoring::Vehicle> VehicleReader::load(const Wish& wish) {
  for (const auto& [known, vehicle] : loaded_) {
    if (known.model == wish.model && known.changes == wish.changes &&
        known.settings == wish.settings)
      return vehicle;
  }
  const auto note = [&](const std::filesystem::path& file) {
    if (file.has_extension()) request_.on_file(authoring::find_path(file));
  };
  note(wish.model);
  VehicleSettings settings = settings_for(wish.model);
  note(settings.model);
  apply_changes(wish.changes, wish.model, "", settings);
  WorldSettings unused;
  Overrides overrides;
  const auto read_table = [&](const toml::node* table, const std::vector<Setting>& rows) {
    if (table == nullptr) return;
    for (const std::string_view key : problems_.read_settings("set", *table, rows))
      overrides.note(key);
  };
  read_table(settings_, all_settings(settings.profile, unused, overrides));
  read_table(wish.settings, rows_of_one_vehicle(settings, overrides));
  apply_assignments(request_.assignments, settings.profile, unused, overrides);
  overrides.apply_to(settings);
  authoring::or_refuse(check_fits(settings.profile, scenario_.settings.atlas));
  return loaded_
      .emplace_back(wish, std::make_shared<authoring::Vehicle>(
                              fit_vehicle(wish.model, std::move(settings), request_.folders)))
      .second;
}

bool VehicleReader::read(Node table, ScenarioNames& names) {
  ScenarioVehicle added;
  Wish wish;
  Placing placing;
  const toml::node* model = &table;
  const auto read_model = [&](Node node) {
    wish.model = authoring::to_model(node).string();
    model = &node;
  };
  const auto read_own_settings = [&](Node node) {
    VehicleSettings trial;
    Overrides others;
    problems_.read_settings("vehicle.set", node, rows_of_one_vehicle(trial, others));
    wish.settings = &node;
  };
  const bool is_sound = problems_.read_table(
      "vehicle", table,
      placing.with({names.key(added.name),
                    {"model", read_model},
                    speed_key(added.speed),
                    number_key("mass", wish.changes.mass, Unit::kilograms,
                               VehicleSettings::least_mass, VehicleSettings::most_mass),
                    number_key("length", wish.changes.length, Unit::metres,
                               VehicleSettings::least_length, VehicleSettings::most_length),
                    axis_key("forward", wish.changes.forward),
                    axis_key("up", wish.changes.up),
                    {"colour", [&](Node node) { added.colour = authoring::to_colour(node); }},
                    {"hitched_to",
                     [&](Node node) { added.hitched_to = to_vehicle(node, scenario_.vehicles); }},
                    owner_key(added.owner, scenario_.peers),
                    {"set", read_own_settings}}));
  added.pose = placing.pose();
  if (added.owner && added.hitched_to)
    problems_.add(table.source().begin.line, "vehicle.owner", "a trailer goes with what tows it");
  for (const char* key : {"at", "heading", "pitch", "roll", "speed"}) {
    if (const toml::node* given =
            added.hitched_to ? authoring::find_key(*table.as_table(), key) : nullptr)
      problems_.add(given->source().begin.line, fmt::format("vehicle.{}", key),
                    "a trailer starts behind what tows it, at its speed");
  }

  if (request_.player && scenario_.vehicles.empty()) {
    wish = {*request_.player, {}, wish.settings};
    added.colour.reset();
    try {
      added.vehicle = is_sound ? load(wish) : nullptr;
    } catch (const std::runtime_error& problem) {
      player_problem_ = problem.what();
    }
  } else if (is_sound) {
    problems_.attempt("vehicle.model", *model, [&] { added.vehicle = load(wish); });
  }
  if (authoring::extension_of(wish.model) == ".toml" && !wish.changes.length)
    added.file = wish.model;
  scenario_.vehicles.push_back(std::move(added));
  return is_sound;
}

}  // namespace crumple::app
