#include "scenario/reading.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "console.h"
#include "crumple/authoring/files.h"
#include "crumple/authoring/impact_set.h"
#include "crumple/authoring/typed_text.h"
#include "crumple/content.h"
#include "failure.h"
#include "scenario/action_reading.h"
#include "scenario/scenery_reading.h"
#include "scenario/track_reading.h"
#include "scenario/vehicle_reading.h"

namespace crumple::app {
namespace {

constexpr int newest_scenario_format = 1;
constexpr std::array<std::pair<std::string_view, std::size_t>, 10> most_tables{
    {{"ground", 256},
     {"peer", 64},
     {"seat", 63},
     {"vehicle", 256},
     {"obstacle", 512},
     {"crusher", 16},
     {"car_wash", 16},
     {"prop", 4096},
     {"tree", 4096},
     {"action", 100000}}};

TomlValue scenario_table(const ScenarioRequest& request) {
  if (const auto shipped = shipped_file("scenario", request.source, content::scenarios())) {
    return or_throw<BadInput>(authoring::parse_toml(shipped->text, shipped->name));
  }
  request.on_file(request.source);
  return or_throw<BadInput>(authoring::read_toml(request.source));
}

class ScenarioReader {
 public:
  explicit ScenarioReader(const ScenarioRequest& request)
      : request_(request), problems_(request.source) {}

  Scenario read(const TomlValue& root) {
    Profile unused;
    apply_assignments(request_.assignments, unused, scenario_.settings, overrides_);
    if (root.items.empty())
      problems_.add(0, "", "the file is empty; allowed: a scenario, such as [[vehicle]] alone");
    names_.reserve(root);
    check_counts(root);
    using enum MachinePlace::Kind;
    problems_.read_table(
        "", root,
        {{"format", [](Node node) { authoring::check_format(node, newest_scenario_format); }},
         number_key("duration", scenario_.duration, Unit::seconds, 0, longest_time),
         number_key("until_still", scenario_.until_still, Unit::seconds, 0, longest_time),
         number_key("step_rate", scenario_.step_rate, Unit::hertz, 20, 2000),
         {"seed", [&](Node node) { scenario_.seed = to_seed(node); }},
         place_key("view", scenario_.view),
         {"effects", [&](Node node) { read_effects_file(node); }},
         {"set", [&](Node node) { read_world_settings(node); }},
         list_key("ground", [&](Node table) { track_.read_ground(table); }),
         list_key("peer", [&](Node table) { read_peer(table); }),
         {"link", [&](Node table) { read_link(table); }},
         list_key("seat", [&](Node table) { read_seat(table); }),
         list_key("vehicle", [&](Node table) { read_vehicle(table); }),
         list_key("obstacle", [&](Node table) { track_.read_obstacle(table); }),
         list_key("crusher", [&](Node table) { track_.read_machine(table, crusher, "crusher"); }),
         list_key("car_wash",
                  [&](Node table) { track_.read_machine(table, car_wash, "car_wash"); }),
         list_key("prop",
                  [&](Node table) { read_scenery(table, &SceneryReader::read_prop, "prop"); }),
         list_key("tree",
                  [&](Node table) { read_scenery(table, &SceneryReader::read_tree, "tree"); }),
         list_key("action", [&](Node table) {
           read_action(table, problems_, scenario_, knows_vehicles(root));
         })});
    if (knows_vehicles(root)) check_save_files(scenario_, problems_);
    if (authoring::find_key(root, "link") != nullptr && scenario_.peers.empty() &&
        problems_.empty())
      warn(request_.source + ": [link] does nothing, since there is no [[peer]]");
    const std::string& surfaces = scenario_.settings.wheels.surfaces.file;
    if (!surfaces.empty()) request_.on_file(surfaces);
    note_files(scenario_.settings.feedback.impact.set);
    if (request_.is_played && scenario_.vehicles.empty())
      problems_.add(0, "vehicle", "it is missing, so there is nothing to drive");
    if (!problems_.empty()) throw BadInput(problems_.error().message);
    if (!vehicles_.player_problem().empty()) throw BadInput(vehicles_.player_problem());
    if (request_.has_seats) add_seats();
    return std::move(scenario_);
  }

 private:
  void note_files(const ImpactSet& set) const {
    if (!set.file.empty()) request_.on_file(set.file);
    authoring::for_each_sound(set, [&](const ImpactSound& sound) {
      if (authoring::is_sound_file(sound.name)) request_.on_file(sound.name);
    });
  }

  void read_effects_file(Node node) {
    const std::filesystem::path file = authoring::to_path(node);
    request_.on_file(file);
    scenario_.effects = read_effects(file);
  }

  static std::uint32_t to_seed(Node node) {
    const std::int64_t seed = node.kind == TomlValue::Kind::integer ? std::stoll(node.text)
                                                                    : authoring::to_whole(node, 0);
    return static_cast<std::uint32_t>(seed ^ seed >> 32U);
  }

  /// Before any vehicle is fitted, which takes time.
  void check_counts(const TomlValue& root) {
    for (const auto& [name, most] : most_tables) {
      const TomlValue* node = authoring::find_key(root, name);
      const std::size_t count = node != nullptr && node->is_array() ? node->items.size() : 0;
      if (count <= most) continue;
      problems_.add(node->begin.line, std::string(name),
                    fmt::format("there are {}; allowed: up to {}", count, most));
    }
    if (!problems_.empty()) throw BadInput(problems_.error().message);
  }

  /// One `[name]` is taken for a list of one `[[name]]`.
  static Key list_key(std::string_view name, const std::function<void(Node)>& read_one) {
    return {name, [=](Node node) {
              if (node.is_table()) return read_one(node);
              std::ranges::for_each(authoring::to_array(node), read_one);
            }};
  }

  bool knows_vehicles(const TomlValue& root) const {
    return authoring::find_key(root, "vehicle") != nullptr ? !has_bad_vehicle_
                                                           : !problems_.has_unknown_key();
  }

  void read_world_settings(Node table) {
    Profile trial;
    const bool is_valid = problems_.attempt("set", table, [&] {
      for (const std::string_view key : problems_.read_settings(
               "set", table, all_settings(trial, scenario_.settings, overrides_)))
        overrides_.note(key);
    });
    apply_assignments(request_.assignments, trial, scenario_.settings, overrides_);
    const auto check_resolution = [&] {
      if (trial.resolution == Profile{}.resolution) return;
      or_throw<BadInput>(check_fits(trial, scenario_.settings.atlas));
    };
    if (is_valid && problems_.attempt("set", table, check_resolution))
      vehicles_.use_settings(table);
  }

  void read_peer(Node table) {
    ScenarioPeer& peer = scenario_.peers.emplace_back();
    const auto read_name = [&](Node node) {
      peer.name = authoring::trimmed(authoring::to_text(node));
      const auto is_taken = [&](const ScenarioPeer& other) {
        return &other != &peer && authoring::same_name(other.name, peer.name);
      };
      if (peer.name.empty() || authoring::same_name(peer.name, "server") ||
          std::ranges::any_of(scenario_.peers, is_taken))
        refuse(R"(found "{}"; allowed: a name that no other peer has, and not "server")",
               peer.name);
    };
    const auto read_leaving = [&](Node node) {
      peer.leaves = authoring::to_quantity(node, Unit::seconds, peer.joins, longest_time);
    };
    problems_.read_table("peer", table,
                         {required({"name", read_name}),
                          number_key("joins", peer.joins, Unit::seconds, 0, longest_time),
                          {"leaves", read_leaving}});
  }

  void read_link(Node table) {
    LinkSettings& link = scenario_.link;
    problems_.read_table("link", table,
                         {number_key("latency", link.latency, Unit::seconds, 0, 2),
                          number_key("jitter", link.jitter, Unit::seconds, 0, 2),
                          number_key("loss", link.loss, Unit::none, 0, 0.9)});
  }

  void read_seat(Node table) {
    ScenarioVehicle& seat = seats_.emplace_back();
    PlacementKeys placement;
    problems_.read_table(
        "seat", table,
        placement.with({{"colour", [&](Node node) { seat.colour = authoring::to_colour(node); }}}));
    seat.pose = placement.pose();
  }

  /// Each is a copy of the first vehicle, which is a seat too.
  void add_seats() {
    scenario_.vehicles.front().is_seat = true;
    for (ScenarioVehicle& seat : seats_) {
      seat.name = names_.spare(scenario_.vehicles.front().name);
      seat.vehicle = scenario_.vehicles.front().vehicle;
      seat.is_seat = true;
      scenario_.vehicles.push_back(std::move(seat));
    }
  }

  void read_vehicle(Node table) {
    has_bad_vehicle_ |= !vehicles_.read(table, names_);
    std::string& name = scenario_.vehicles.back().name;
    if (name.empty()) name = names_.spare("car");
  }

  template <typename Read>
  void read_scenery(Node table, Read read_group, const std::string& stem) {
    (scenery_.*read_group)(table, names_);
    SceneryGroup& group = scenario_.scenery.back();
    group.is_labelled = !group.name.empty();
    if (group.name.empty()) group.name = names_.spare(stem);
  }

  const ScenarioRequest& request_;
  authoring::Problems problems_;
  Scenario scenario_;
  VehicleReader vehicles_{request_, problems_, scenario_};
  Overrides overrides_{.folders = request_.folders};
  SceneryReader scenery_{request_, problems_, scenario_, overrides_};
  ScenarioNames names_;
  TrackReader track_{problems_, names_, scenario_};
  std::vector<ScenarioVehicle> seats_;
  bool has_bad_vehicle_ = false;
};

Scenario scenario_in(const TomlValue& root, const ScenarioRequest& request) {
  Scenario scenario = ScenarioReader(request).read(root);
  if (request.is_played) scenario.duration = std::numeric_limits<float>::max();
  if (request.is_played) {
    std::erase_if(scenario.actions, [](const TimedAction& action) {
      return std::holds_alternative<HandOver>(action.what);
    });
  }
  for (const ScenarioPeer& peer : scenario.peers) {
    if (peer.joins < scenario.duration) continue;
    warn(fmt::format("{}: {} joins at {:g} s, so only once the run has ended", request.source,
                     peer.name, peer.joins));
  }
  for (const TimedAction& action : scenario.actions) {
    if (action.time <= scenario.duration) continue;
    warn(fmt::format("{}: the action at {:g} s comes after the end, at {:g} s", action.origin,
                     action.time, scenario.duration));
  }
  return scenario;
}

}  // namespace

Scenario read_scenario(const ScenarioRequest& request) {
  return scenario_in(scenario_table(request), request);
}

Scenario parse_scenario(const std::string& bytes, const ScenarioRequest& request) {
  return scenario_in(or_throw<BadInput>(authoring::parse_toml(bytes, request.source)), request);
}

}  // namespace crumple::app
