#include "scenario/reading.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "console.h"
#include "crumple/authoring/files.h"
#include "crumple/authoring/impact_set.h"
#include "crumple/content.h"
#include "failure.h"
#include "scenario/action_reading.h"
#include "scenario/scenery_reading.h"
#include "scenario/vehicle_reading.h"
#include "text/refusal.h"
#include "text/words.h"

namespace crumple::app {
namespace {

using authoring::refuse;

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

toml::table scenario_table(const ScenarioRequest& request) {
  if (const auto shipped = shipped_file("scenario", request.source, content::scenarios())) {
    return or_throw<BadInput>(authoring::parse_toml(std::string(shipped->text), shipped->name));
  }
  const std::filesystem::path path = authoring::find_path(request.source);
  request.on_file(path);
  return or_throw<BadInput>(authoring::read_toml(path));
}

class ScenarioReader {
 public:
  explicit ScenarioReader(const ScenarioRequest& request)
      : request_(request), problems_(request.source) {}

  Scenario read(const toml::table& root) {
    Profile unused;
    apply_assignments(request_.assignments, unused, scenario_.settings, overrides_);
    if (root.empty())
      problems_.add(0, "", "the file is empty; allowed: a scenario, such as [[vehicle]] alone");
    reserve_names(root);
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
         list_key("ground", [&](Node table) { read_ground(table); }),
         list_key("peer", [&](Node table) { read_peer(table); }),
         {"link", [&](Node table) { read_link(table); }},
         list_key("seat", [&](Node table) { read_seat(table); }),
         list_key("vehicle", [&](Node table) { read_vehicle(table); }),
         list_key("obstacle", [&](Node table) { read_obstacle(table); }),
         list_key("crusher", [&](Node table) { read_machine(table, crusher, "crusher"); }),
         list_key("car_wash", [&](Node table) { read_machine(table, car_wash, "car_wash"); }),
         list_key("prop",
                  [&](Node table) { read_scenery(table, &SceneryReader::read_prop, "prop"); }),
         list_key("tree",
                  [&](Node table) { read_scenery(table, &SceneryReader::read_tree, "tree"); }),
         list_key("action", [&](Node table) {
           read_action(table, problems_, scenario_, knows_vehicles(root));
         })});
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
    const auto note = [&](const std::vector<ImpactSound>& sounds) {
      for (const ImpactSound& sound : sounds) {
        if (authoring::is_sound_file(sound.name)) request_.on_file(sound.name);
      }
    };
    for (const ImpactRow& row : set.rows) {
      note(row.sounds);
      for (const SurfaceOverride& each : row.overrides) note(each.sounds.value_or(row.sounds));
    }
  }

  void read_effects_file(Node node) {
    const std::filesystem::path file = authoring::find_path(authoring::to_path(node));
    request_.on_file(file);
    try {
      scenario_.effects = read_effects(file);
    } catch (const BadInput& bad) {
      refuse("{}", bad.what());
    }
  }

  static std::uint32_t to_seed(Node node) {
    const std::optional<std::int64_t> whole = node.value_exact<std::int64_t>();
    const std::int64_t seed = whole ? *whole : authoring::to_whole(node, 0);
    return static_cast<std::uint32_t>(seed ^ seed >> 32U);
  }

  /// Before any vehicle is fitted, which takes time.
  void check_counts(const toml::table& root) {
    for (const auto& [name, most] : most_tables) {
      const toml::node* node = authoring::find_key(root, name);
      const std::size_t count = node != nullptr && node->is_array() ? node->as_array()->size() : 0;
      if (count <= most) continue;
      problems_.add(node->source().begin.line, std::string(name),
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

  /// Names go into the report, and a vehicle's into the names of files.
  Key name_key(std::string& to) {
    return {
        "name", [this, &to](Node node) {
          to = authoring::trimmed(authoring::to_text(node));
          const auto is_odd = [](unsigned char c) {
            return c < ' ' ||
                   std::string_view("/\\:*?\"<>|").find(static_cast<char>(c)) != std::string::npos;
          };
          if (to.empty() || to.size() > 100 || std::ranges::any_of(to, is_odd)) {
            refuse("found \"{}\"; allowed: 1 to 100 characters that a file's name may have", to);
          }
          if (!names_.insert(authoring::lower_case(to)).second)
            refuse("found \"{}\"; allowed: a name that nothing else has", to);
        }};
  }

  /// So that no name that the file gives is handed to something unnamed before it.
  void reserve_names(const toml::table& root) {
    const auto reserve = [&](Node table) {
      const toml::node* name =
          table.is_table() ? authoring::find_key(*table.as_table(), "name") : nullptr;
      if (name != nullptr)
        reserved_.insert(authoring::lower_case(authoring::trimmed(name->value_or(std::string()))));
    };
    for (const auto& [key, value] : root) {
      reserve(value);
      if (value.is_array()) std::ranges::for_each(*value.as_array(), reserve);
    }
  }

  bool knows_vehicles(const toml::table& root) const {
    return authoring::find_key(root, "vehicle") != nullptr ? !has_bad_vehicle_
                                                           : !problems_.has_unknown_key();
  }

  std::string spare_name(const std::string& stem) {
    std::string name = stem;
    int& number = spare_numbers_.try_emplace(stem, 1).first->second;
    while (reserved_.contains(name) || !names_.insert(name).second)
      name = fmt::format("{}{}", stem, ++number);
    return name;
  }

  Key surface_key(std::string& to) {
    return {"surface", [this, &to](Node node) {
              const SurfaceTable& table = scenario_.settings.wheels.surfaces;
              to = authoring::lower_case(authoring::to_text(node));
              if (!table.failure.empty()) return;
              // The shipped ones can always be drawn and driven on, whatever the table has rows
              // for.
              std::set<std::string> known{"default"};
              for (const SurfaceTable& each : {table, SurfaceTable::shipped()}) {
                for (const Surface& row : each.rows) {
                  known.insert(row.name);
                  known.insert(row.materials.begin(), row.materials.end());
                }
              }
              const std::vector<std::string_view> names(known.begin(), known.end());
              to = authoring::lower_case(names[authoring::to_choice(node, names)]);
            }};
  }

  void read_world_settings(Node table) {
    Profile trial;
    const bool is_sound = problems_.attempt("set", table, [&] {
      for (const std::string_view key : read_settings(
               "set", table, all_settings(trial, scenario_.settings, overrides_), problems_))
        overrides_.note(key);
    });
    apply_assignments(request_.assignments, trial, scenario_.settings, overrides_);
    const auto check_resolution = [&] {
      if (trial.resolution == Profile{}.resolution) return;
      authoring::or_refuse(check_fits(trial, scenario_.settings.atlas));
    };
    if (is_sound && problems_.attempt("set", table, check_resolution))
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
    Placing placing;
    problems_.read_table(
        "seat", table,
        placing.with({{"colour", [&](Node node) { seat.colour = authoring::to_colour(node); }}}));
    seat.pose = placing.pose();
  }

  /// Each is a copy of the first vehicle, which is a seat too.
  void add_seats() {
    scenario_.vehicles.front().is_seat = true;
    for (ScenarioVehicle& seat : seats_) {
      seat.name = spare_name(scenario_.vehicles.front().name);
      seat.vehicle = scenario_.vehicles.front().vehicle;
      seat.is_seat = true;
      scenario_.vehicles.push_back(std::move(seat));
    }
  }

  void read_ground(Node table) {
    GroundPatch& patch = scenario_.ground.emplace_back();
    float heading = 0.0F;
    problems_.read_table(
        "ground", table,
        {required(surface_key(patch.surface)), place_key("at", patch.pose.position),
         required(area_key(patch.size)), angle_key("heading", heading)});
    patch.pose = {patch.pose.position * WorldPoint(1, 0, 1), rotation_from(heading)};
  }

  void read_vehicle(Node table) {
    has_bad_vehicle_ |= !vehicles_.read(table, [this](std::string& to) { return name_key(to); });
    std::string& name = scenario_.vehicles.back().name;
    if (name.empty()) name = spare_name("car");
  }

  template <typename Read>
  void read_scenery(Node table, Read read_group, const std::string& stem) {
    (scenery_.*read_group)(table, [this](std::string& to) { return name_key(to); });
    SceneryGroup& group = scenario_.scenery.back();
    group.is_labelled = !group.name.empty();
    if (group.name.empty()) group.name = spare_name(stem);
  }

  void read_obstacle(Node table) {
    constexpr std::array<std::string_view, 4> shapes{"box", "pole", "ramp", "rail"};
    ScenarioObstacle& added = scenario_.obstacles.emplace_back();
    Obstacle& obstacle = added.obstacle;
    Placing placing;
    bool knows_shape = true;
    const auto read_shape = [&](Node node) {
      knows_shape = false;
      obstacle.shape = static_cast<Obstacle::Shape>(authoring::to_choice(node, shapes));
      knows_shape = true;
    };
    const auto read_size = [&](Node node) {
      // A pole's z is not used, so it may be 0.
      const bool is_pole = obstacle.shape == Obstacle::Shape::pole || !knows_shape;
      obstacle.size = authoring::to_vector(node, Unit::metres, is_pole ? 0.0 : 0.02, largest_size);
      if (!is_pole) return;
      obstacle.size.z = obstacle.size.x;
      if (std::min(obstacle.size.x, obstacle.size.y) < 0.02F)
        refuse("found a pole {} m across and {} high; allowed: from 0.02 m", obstacle.size.x,
               obstacle.size.y);
    };
    problems_.read_table(
        "obstacle", table,
        placing.with({name_key(added.name),
                      {"shape", read_shape},
                      required({"size", read_size}),
                      number_key("mass", obstacle.mass, Unit::kilograms, 0.01, 1e7),
                      surface_key(obstacle.surface)}));
    obstacle.pose = {placing.pose().to_world({0, 0.5F * obstacle.size.y, 0}),
                     placing.pose().rotation};
    added.is_labelled = !added.name.empty();
    if (added.name.empty())
      added.name = spare_name(std::string(shapes[static_cast<std::size_t>(obstacle.shape)]));
  }

  void read_machine(Node table, MachinePlace::Kind kind, const std::string& stem) {
    MachinePlace& place = scenario_.machines.emplace_back(MachinePlace{kind});
    float heading = 0.0F;
    problems_.read_table(
        stem, table,
        {name_key(place.name), place_key("at", place.pose.position), angle_key("heading", heading),
         vector_key("size", place.size, Unit::metres, 1, 60)});
    place.pose.rotation = rotation_from(heading);
    if (place.name.empty()) place.name = spare_name(stem);
  }

  const ScenarioRequest& request_;
  authoring::Problems problems_;
  Scenario scenario_;
  VehicleReader vehicles_{request_, problems_, scenario_};
  Overrides overrides_{.folders = request_.folders};
  SceneryReader scenery_{request_, problems_, scenario_, overrides_};
  std::set<std::string> names_{"ground"};
  std::set<std::string> reserved_;
  std::map<std::string, int> spare_numbers_;  ///< The last that was tried after each stem.
  std::vector<ScenarioVehicle> seats_;
  bool has_bad_vehicle_ = false;
};

Scenario scenario_in(const toml::table& root, const ScenarioRequest& request) {
  Scenario scenario = ScenarioReader(request).read(root);
  if (request.is_played) scenario.duration = std::numeric_limits<float>::max();
  if (request.is_played) {
    std::erase_if(scenario.actions, [](const TimedAction& action) {
      return std::holds_alternative<HandOver>(action.deed);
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

Scenario parse_scenario(std::string bytes, const ScenarioRequest& request) {
  return scenario_in(or_throw<BadInput>(authoring::parse_toml(std::move(bytes), request.source)),
                     request);
}

}  // namespace crumple::app
