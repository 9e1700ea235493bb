#include "scenario/vehicle_reading.h"

#include <algorithm>

#include "crumple/authoring/files.h"
#include "crumple/authoring/typed_text.h"
#include "failure.h"

namespace crumple::app {
namespace {

using authoring::VehicleSettings;

Key axis_key(std::string_view name, std::optional<authoring::Axis>& to) {
  return {name, [&to](Node node) {
            to = or_throw<BadInput>(authoring::parse_axis(authoring::to_text(node)));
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

std::shared_ptr<authoring::Vehicle> VehicleReader::load(const ModelRequest& request) {
  for (const auto& [known, vehicle] : loaded_) {
    if (known.model == request.model && known.changes == request.changes &&
        known.settings == request.settings)
      return vehicle;
  }
  const auto note = [&](const std::filesystem::path& file) {
    if (file.has_extension()) request_.on_file(file);
  };
  note(request.model);
  VehicleSettings settings = settings_for(request.model);
  note(settings.model);
  apply_changes(request.changes, request.model, "", settings);
  WorldSettings unused;
  Overrides overrides;
  const auto read_table = [&](const TomlValue* table, const std::vector<Setting>& rows) {
    if (table == nullptr) return;
    for (const std::string_view key : problems_.read_settings("set", *table, rows))
      overrides.note(key);
  };
  read_table(settings_, all_settings(settings.profile, unused, overrides));
  read_table(request.settings, rows_of_one_vehicle(settings, overrides));
  apply_assignments(request_.assignments, settings.profile, unused, overrides);
  overrides.apply_to(settings);
  or_throw<BadInput>(check_fits(settings.profile, scenario_.settings.atlas));
  return loaded_
      .emplace_back(request, std::make_shared<authoring::Vehicle>(
                                 fit_vehicle(request.model, std::move(settings), request_.folders)))
      .second;
}

bool VehicleReader::read(Node table, ScenarioNames& names) {
  ScenarioVehicle added;
  ModelRequest request;
  PlacementKeys placement;
  const TomlValue* model = &table;
  const auto read_model = [&](Node node) {
    request.model = authoring::to_model(node).string();
    model = &node;
  };
  const auto read_own_settings = [&](Node node) {
    VehicleSettings trial;
    Overrides others;
    problems_.read_settings("vehicle.set", node, rows_of_one_vehicle(trial, others));
    request.settings = &node;
  };
  const bool is_valid = problems_.read_table(
      "vehicle", table,
      placement.with({names.key(added.name),
                      {"model", read_model},
                      speed_key(added.speed),
                      number_key("mass", request.changes.mass, Unit::kilograms,
                                 VehicleSettings::least_mass, VehicleSettings::most_mass),
                      number_key("length", request.changes.length, Unit::metres,
                                 VehicleSettings::least_length, VehicleSettings::most_length),
                      axis_key("forward", request.changes.forward),
                      axis_key("up", request.changes.up),
                      {"colour", [&](Node node) { added.colour = authoring::to_colour(node); }},
                      {"hitched_to",
                       [&](Node node) { added.hitched_to = to_vehicle(node, scenario_.vehicles); }},
                      owner_key(added.owner, scenario_.peers),
                      {"set", read_own_settings}}));
  added.pose = placement.pose();
  if (added.owner && added.hitched_to)
    problems_.add(table.begin.line, "vehicle.owner", "a trailer goes with what tows it");
  for (const char* key : {"at", "heading", "pitch", "roll", "speed"}) {
    if (const TomlValue* given = added.hitched_to ? authoring::find_key(table, key) : nullptr)
      problems_.add(given->begin.line, fmt::format("vehicle.{}", key),
                    "a trailer starts behind what tows it, at its speed");
  }

  if (request_.player && scenario_.vehicles.empty()) {
    request = {*request_.player, {}, request.settings};
    added.colour.reset();
    try {
      added.vehicle = is_valid ? load(request) : nullptr;
    } catch (const std::runtime_error& problem) {
      player_problem_ = problem.what();
    }
  } else if (is_valid) {
    problems_.attempt("vehicle.model", *model, [&] { added.vehicle = load(request); });
  }
  if (authoring::extension_of(request.model) == ".toml" && !request.changes.length)
    added.file = request.model;
  scenario_.vehicles.push_back(std::move(added));
  return is_valid;
}

}  // namespace crumple::app
