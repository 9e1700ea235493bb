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

}  // namespace

std::vector<std::string_view> read_settings(const std::string& name, Node table,
                                            std::span<const Setting> rows,
                                            authoring::Problems& problems) {
  if (!table.is_table())
    authoring::refuse("it is not a table; allowed: settings, as crumple defaults lists them");
  std::vector<std::string_view> keys;
  std::vector<std::string> given;
  const auto read = [&](const std::string& key, Node value) {
    problems.attempt(name + "." + key, value, [&] {
      if (std::ranges::count(given, authoring::lower_case(key)) != 0)
        authoring::refuse("it is given twice");
      given.push_back(authoring::lower_case(key));
      keys.push_back(authoring::read_setting(rows, key, value));
    });
  };
  // A table is a setting's own value once its key is that of a row.
  const std::function<void(const std::string&, Node)> descend = [&](const std::string& key,
                                                                    Node value) {
    const auto lies_under = [&](const Setting& row) {
      return row.key.starts_with(authoring::lower_case(key) + ".");
    };
    if (!value.is_table() ||
        (key.find('.') != std::string::npos && std::ranges::none_of(rows, lies_under)))
      return read(key, value);
    for (const auto& [inner, held] : *value.as_table())
      descend(fmt::format("{}.{}", key, inner.str()), held);
  };
  for (const auto& [first, value] : *table.as_table()) descend(std::string(first.str()), value);
  return keys;
}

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
  for (const toml::node* table : {settings_, wish.settings}) {
    if (table == nullptr) continue;
    for (const std::string_view key :
         read_settings("set", *table, all_settings(settings.profile, unused, overrides), problems_))
      overrides.note(key);
  }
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
    Profile trial;
    Overrides others;
    std::vector<Setting> rows = settings_of(trial);
    std::ranges::copy(settings_of(others.hinge.values), std::back_inserter(rows));
    std::ranges::copy(settings_of(others.glass.values), std::back_inserter(rows));
    read_settings("vehicle.set", node, rows, problems_);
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
