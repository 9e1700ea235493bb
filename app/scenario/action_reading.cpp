#include "scenario/action_reading.h"

#include <fmt/ranges.h>

#include "crumple/authoring/typed_text.h"
#include "crumple/body.h"
#include "crumple/saves.h"
#include "scenario/save_files.h"
#include "scenario/track_reading.h"

namespace crumple::app {
namespace {

/// In the order of `ScenarioAction`'s alternatives. A `SceneryHit` is written as a hit.
constexpr std::array<std::string_view, std::variant_size_v<ScenarioAction> - 1> action_names{
    "drive",        "cruise", "patrol",      "launch",  "tow",        "hit",
    "crush",        "scrape", "repair",      "wash",    "fill",       "open",
    "close",        "detach", "respawn",     "shatter", "stream_out", "stream_in",
    "clear_debris", "blast",  "play_impact", "save",    "load",       "hand_over"};

template <std::size_t Index = 0>
ScenarioAction blank_action(std::size_t index) {
  if constexpr (Index + 1 < std::variant_size_v<ScenarioAction>) {
    if (index != Index) return blank_action<Index + 1>(index);
  }
  return ScenarioAction(std::in_place_index<Index>);
}

Key share_key(std::string_view name, float& to) { return number_key(name, to, Unit::none, 0, 1); }
Key body_point_key(std::string_view name, Vec3& to) {
  return vector_key(name, to, Unit::metres, -30, 30);
}
Key velocity_key(std::string_view name, Vec3& to) {
  return vector_key(name, to, Unit::metres_per_second, -highest_speed, highest_speed);
}

Key direction_key(Vec3& to) {
  return required({"direction", [&to](Node node) {
                     to = authoring::to_vector(node, Unit::none, -1e6, 1e6);
                     if (glm::length(to) < 1e-6F)
                       refuse("found a direction of no length; allowed: any other");
                   }});
}

std::vector<Key> keys_for(Controls& to) {
  return {number_key("throttle", to.throttle, Unit::none, -1, 1),
          number_key("steer", to.steer, Unit::none, -1, 1), share_key("brake", to.brake),
          share_key("handbrake", to.handbrake)};
}

std::vector<Key> keys_for(Cruise& to) { return {required(speed_key(to.speed))}; }

std::vector<Key> keys_for(Patrol& to) {
  const auto read_route = [&to](Node node) {
    for (Node point : authoring::to_array(node))
      place_key("route", to.route.emplace_back()).read(point);
    if (to.route.size() < 2) refuse("found {} points; allowed: 2 or more", to.route.size());
  };
  return {required({"route", read_route}),
          required(number_key("speed", to.speed, Unit::metres_per_second, 0.5, highest_speed))};
}

std::vector<Key> keys_for(Launch& to) {
  return {place_key("at", to.at), angle_key("heading", to.heading), angle_key("pitch", to.pitch),
          angle_key("roll", to.roll), speed_key(to.speed)};
}

std::vector<Key> keys_for(Tow& to) {
  return {required(velocity_key("velocity", to.velocity)),
          required(number_key("duration", to.seconds, Unit::seconds, 0, longest_time))};
}

std::vector<Key> keys_for(Hit& to) {
  const auto read_face = [&to](Node node) {
    const std::array<std::optional<ContactFace>, 4> faces{
        std::nullopt, ContactFace::wall(), ContactFace::pole(0.127F), ContactFace::wedge()};
    to.face = faces[authoring::to_choice(
        node, std::array<std::string_view, 4>{"point", "wall", "pole", "corner"})];
  };
  return {required(body_point_key("at", to.point)),
          direction_key(to.direction),
          required(number_key("speed", to.speed, Unit::metres_per_second, 0, highest_speed)),
          {"face", read_face}};
}

std::vector<Key> keys_for(CrushPlane& to) {
  return {required(body_point_key("at", to.point)), direction_key(to.direction)};
}

std::vector<Key> keys_for(Scrape& to) {
  return {required(body_point_key("at", to.point)), required(velocity_key("velocity", to.slide)),
          required(number_key("duration", to.seconds, Unit::seconds, 0, 60)),
          body_point_key("reach", to.reach), body_point_key("travel", to.travel)};
}

/// A repair or a wash.
template <typename Sphere>
  requires requires(Sphere sphere) { sphere.share; }
std::vector<Key> keys_for(Sphere& to) {
  return {share_key("amount", to.share), body_point_key("at", to.centre),
          number_key("radius", to.radius, Unit::metres, 0, 60)};
}

std::vector<Key> keys_for(Fill& to) {
  return {required({"channel",
                    [&to](Node node) {
                      to.channel = dirt_channels[authoring::to_choice(node, dirt_channel_names)];
                    }}),
          share_key("amount", to.amount)};
}

std::vector<Key> keys_for(OnPart& to) {
  return {required({"part", [&to](Node node) { to.part = authoring::to_text(node); }})};
}

std::vector<Key> keys_for(OnScenery& /*to*/) { return {}; }
std::vector<Key> keys_for(ClearDebris& /*to*/) { return {}; }
std::vector<Key> keys_for(Shatter& to) { return {velocity_key("velocity", to.velocity)}; }

std::vector<Key> keys_for(Blast& to) {
  return {required(place_key("at", to.at)),
          required(number_key("radius", to.radius, Unit::metres, 0.01, 1000)),
          required(number_key("speed", to.speed, Unit::metres_per_second, 0, highest_speed))};
}

std::vector<Key> keys_for(PlayImpact& to) {
  const auto read_tag = [&to](Node node) {
    to.tag = authoring::trimmed(authoring::to_text(node));
    if (!to.tag.empty() && !validate(ImpactRow{to.tag}))
      refuse(R"(found "{}"; allowed: words joined by dots, such as "Impact.Hit")", to.tag);
  };
  return {required({"tag", read_tag}), required(place_key("at", to.at)),
          share_key("intensity", to.intensity)};
}

/// One of the ground's, or any for which the impact set has an override.
Key impact_surface_key(std::string& to, const WorldSettings& settings) {
  return {"surface", [&to, &settings](Node node) {
            to = authoring::to_text(node);
            const auto matches = [&](const std::string& name) {
              return authoring::same_name(name, to);
            };
            const ImpactSet& set = settings.feedback.impact.set;
            // A set that cannot be read is the fault to report, and may have had this surface.
            if (set.rows.empty() && !set.failures.empty()) return;
            for (const ImpactRow& row : set.rows) {
              for (const SurfaceOverride& each : row.overrides) {
                if (std::ranges::any_of(each.surfaces, matches)) return;
              }
            }
            surface_key(to, settings.wheels.surfaces).read(node);
          }};
}

std::vector<Key> keys_for(OnSave& to) {
  return {required({"file", [&to](Node node) { to.file = authoring::to_path(node, true); }})};
}

/// `read_action` adds its `owner` key, which needs the scenario's peers.
std::vector<Key> keys_for(HandOver& /*to*/) { return {}; }

/// A load needs its file, unless the scenario itself has written that by then.
void check_load(const Load& load, const TimedAction& action, const Scenario& scenario) {
  const TimedAction* writer = nullptr;
  for (const TimedAction& other : scenario.actions) {
    const auto* save = std::get_if<Save>(&other.what);
    const bool is_earlier = std::pair(other.time, &other) < std::pair(action.time, &action);
    if (save != nullptr && save->file == load.file && is_earlier &&
        (writer == nullptr || other.time >= writer->time))
      writer = &other;
  }
  const bool is_of_world =
      writer != nullptr
          ? std::get<Save>(writer->what).is_of_world
          : or_throw<BadInput>(inspect_save(or_throw<BadInput>(read_save_file(load.file))))
                .is_world;
  if (is_of_world != load.is_of_world) {
    refuse("it is the save of {}; allowed: loading it with {} target",
           is_of_world ? "a world" : "one body", is_of_world ? "no" : "a");
  }
}

template <typename Base>
Base* as(ScenarioAction& action) {
  return std::visit(
      [](auto& kind) -> Base* {
        if constexpr (std::is_base_of_v<Base, std::remove_reference_t<decltype(kind)>>)
          return &kind;
        return nullptr;
      },
      action);
}

template <typename List>
std::vector<std::string_view> names_of(const List& list) {
  std::vector<std::string_view> names;
  names.reserve(list.size());
  for (const auto& each : list) names.emplace_back(each.name);
  return names;
}

/// Sets the group of an action that is for scenery. A hit on scenery becomes a `SceneryHit`.
void read_group(Node node, ScenarioAction& action, const Scenario& scenario) {
  const std::vector<std::string_view> names = names_of(scenario.scenery);
  const auto matches = [&](std::string_view name) {
    return authoring::same_name(name, authoring::trimmed(node.text));
  };
  if (const Hit* hit = std::get_if<Hit>(&action);
      hit != nullptr && std::ranges::any_of(names, matches))
    action = SceneryHit{{}, *hit};
  OnScenery* order = as<OnScenery>(action);
  if (order == nullptr) return;
  if (names.empty()) refuse("there is no [[prop]] or [[tree]] that it could name");
  order->group = names[authoring::to_choice(node, names)];
}

/// Spells the part's name as the vehicle does.
void check_part(Node table, ScenarioAction& action, const ScenarioVehicle& target,
                authoring::Problems& problems) {
  OnPart* order = as<OnPart>(action);
  if (order == nullptr || !target.vehicle) return;
  Node node = *authoring::find_key(table, "part");
  problems.attempt("action.part", node, [&] {
    const std::vector<std::string_view> names = names_of(target.vehicle->parts);
    if (names.empty()) refuse("{} has no parts", target.name);
    if (!target.vehicle->definition.profile().hinged_parts)
      refuse("profile.hinged_parts is off for {}", target.name);
    order->part = names[authoring::to_choice(node, names)];
  });
}

/// Tries a hit or a scrape on an untouched body, so that one which misses is found before the run.
void check_reaches(const ScenarioAction& action, const ScenarioVehicle& target) {
  if (!target.vehicle) return;
  Body body(target.vehicle->definition);
  if (const auto* hit = std::get_if<Hit>(&action)) or_throw<BadInput>(body.decide(*hit));
  if (const auto* scrape = std::get_if<Scrape>(&action)) or_throw<BadInput>(body.scrape(*scrape));
}

bool can_be_for_all(const ScenarioAction& action) {
  return std::holds_alternative<Repair>(action) || std::holds_alternative<Wash>(action) ||
         std::holds_alternative<Fill>(action);
}

}  // namespace

std::size_t to_vehicle(Node node, std::span<const ScenarioVehicle> vehicles) {
  if (vehicles.empty()) refuse("there is no [[vehicle]] before this that it could name");
  return authoring::to_choice(node, names_of(vehicles));
}

Key owner_key(std::optional<std::size_t>& to, std::span<const ScenarioPeer> peers) {
  return {"owner", [&to, peers](Node node) {
            if (peers.empty()) refuse("there is no [[peer]] that it could name");
            std::vector<std::string_view> names = names_of(peers);
            names.emplace_back("server");
            const std::size_t chosen = authoring::to_choice(node, names);
            if (chosen < peers.size()) to = chosen;
          }};
}

void check_save_files(const Scenario& scenario, authoring::Problems& problems) {
  for (const TimedAction& action : scenario.actions) {
    const auto* save = std::get_if<Save>(&action.what);
    const auto* load = std::get_if<Load>(&action.what);
    if (save == nullptr && load == nullptr) continue;
    try {
      if (save != nullptr) or_throw<BadInput>(check_replaceable(save->file));
      if (load != nullptr) check_load(*load, action, scenario);
    } catch (const BadInput& problem) {
      problems.add(save != nullptr ? save->line : load->line, "action.file", problem.what());
    }
  }
}

void read_action(Node table, authoring::Problems& problems, Scenario& scenario,
                 bool knows_vehicles) {
  TimedAction action;
  const TomlValue* what = authoring::find_key(table, "do");
  const bool is_known = problems.attempt("action.do", what == nullptr ? table : *what, [&] {
    if (what == nullptr) refuse("it is missing; allowed: {}", fmt::join(action_names, ", "));
    action.what = blank_action(authoring::to_choice(*what, action_names));
  });
  if (!is_known) return;

  std::optional<std::size_t> target;
  const bool has_no_target = std::holds_alternative<ClearDebris>(action.what) ||
                             std::holds_alternative<Blast>(action.what) ||
                             std::holds_alternative<PlayImpact>(action.what);
  const auto read_target = [&](Node node) {
    if (!knows_vehicles) return;
    if (std::holds_alternative<Hit>(action.what) && !scenario.scenery.empty()) {
      // Lists both vehicles and scenery in the error for a mistyped target.
      std::vector<std::string_view> names = names_of(scenario.vehicles);
      std::ranges::copy(names_of(scenario.scenery), std::back_inserter(names));
      authoring::to_choice(node, names);
    }
    read_group(node, action.what, scenario);
    if (as<OnScenery>(action.what) == nullptr) target = to_vehicle(node, scenario.vehicles);
  };
  std::vector<Key> keys = std::visit([](auto& kind) { return keys_for(kind); }, action.what);
  keys.insert(keys.begin(), {number_key("time", action.time, Unit::seconds, 0, longest_time),
                             {"do", [](Node /*read already*/) {}}});
  if (auto* order = std::get_if<HandOver>(&action.what))
    keys.push_back(required(owner_key(order->owner, scenario.peers)));
  if (auto* impact = std::get_if<PlayImpact>(&action.what))
    keys.push_back(impact_surface_key(impact->surface, scenario.settings));
  // Last, because it may change the action's kind.
  if (!has_no_target) keys.push_back({"target", read_target});
  if (!problems.read_table("action", table, keys)) return;
  action.origin = fmt::format("{}:{}", *table.file, table.begin.line);
  if (OnSave* order = as<OnSave>(action.what)) {
    order->is_of_world = !target;
    action.target = target.value_or(0);
    order->line = authoring::find_key(table, "file")->begin.line;
    return scenario.actions.push_back(action);
  }
  if (has_no_target || as<OnScenery>(action.what) != nullptr)
    return scenario.actions.push_back(action);

  const auto has = [&](std::string_view key) { return authoring::find_key(table, key) != nullptr; };
  if (can_be_for_all(action.what) && has("at") != has("radius")) {
    problems.add(
        table.begin.line, has("at") ? "action.radius" : "action.at",
        "it is missing; allowed: both at and radius for a sphere, or neither for the whole body");
    return;
  }
  if (!knows_vehicles) return;
  const std::size_t count = scenario.vehicles.size();
  if (!target && count != 1 && !can_be_for_all(action.what)) {
    problems.add(
        table.begin.line, "action.target",
        fmt::format("it is missing, and there are {} vehicles; allowed: the name of one", count));
    return;
  }
  for (action.target = target.value_or(0); action.target < (target ? *target + 1 : count);
       ++action.target) {
    const TomlValue* at = authoring::find_key(table, "at");
    problems.attempt("action.at", at == nullptr ? table : *at,
                     [&] { check_reaches(action.what, scenario.vehicles[action.target]); });
    if (std::holds_alternative<HandOver>(action.what) &&
        scenario.vehicles[action.target].hitched_to)
      problems.add(table.begin.line, "action.target", "a trailer goes with what tows it");
    check_part(table, action.what, scenario.vehicles[action.target], problems);
    scenario.actions.push_back(action);
  }
}

}  // namespace crumple::app
