#include "scenario/action_reading.h"

#include <fmt/ranges.h>

#include "crumple/body.h"
#include "text/refusal.h"

namespace crumple::app {
namespace {

using authoring::refuse;

/// In the order of `Deed`'s alternatives.
constexpr std::array<std::string_view, std::variant_size_v<Deed>> deed_names{
    "drive", "cruise", "patrol", "launch", "tow", "hit",
    "crush", "scrape", "repair", "wash",   "fill"};

template <std::size_t Index = 0>
Deed blank_deed(std::size_t index) {
  if constexpr (Index + 1 < std::variant_size_v<Deed>) {
    if (index != Index) return blank_deed<Index + 1>(index);
  }
  return Deed(std::in_place_index<Index>);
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

/// Tries a hit or a scrape on an untouched body, so that one which misses is found before the run.
void check_reaches(const Deed& deed, const ScenarioVehicle& target) {
  if (!target.vehicle) return;
  Body body(target.vehicle->definition);
  if (const auto* hit = std::get_if<Hit>(&deed)) authoring::or_refuse(body.decide(*hit));
  if (const auto* scrape = std::get_if<Scrape>(&deed)) authoring::or_refuse(body.scrape(*scrape));
}

bool can_be_for_all(const Deed& deed) {
  return std::holds_alternative<Repair>(deed) || std::holds_alternative<Wash>(deed) ||
         std::holds_alternative<Fill>(deed);
}

}  // namespace

std::size_t to_vehicle(Node node, std::span<const ScenarioVehicle> vehicles) {
  if (vehicles.empty()) refuse("there is no [[vehicle]] before this that it could name");
  std::vector<std::string_view> names;
  names.reserve(vehicles.size());
  for (const ScenarioVehicle& vehicle : vehicles) names.emplace_back(vehicle.name);
  return authoring::to_choice(node, names);
}

void read_action(Node table, authoring::Problems& problems, Scenario& scenario,
                 bool knows_vehicles) {
  TimedAction action;
  const toml::node* what =
      table.is_table() ? authoring::find_key(*table.as_table(), "do") : nullptr;
  const bool is_known = problems.attempt("action.do", what == nullptr ? table : *what, [&] {
    if (what == nullptr) refuse("it is missing; allowed: {}", fmt::join(deed_names, ", "));
    action.deed = blank_deed(authoring::to_choice(*what, deed_names));
  });
  if (!is_known) return;

  std::optional<std::size_t> target;
  std::vector<Key> keys = std::visit([](auto& deed) { return keys_for(deed); }, action.deed);
  keys.insert(keys.begin(), {number_key("time", action.time, Unit::seconds, 0, longest_time),
                             {"do", [](Node /*read already*/) {}},
                             {"target", [&](Node node) {
                                if (knows_vehicles) target = to_vehicle(node, scenario.vehicles);
                              }}});
  if (!problems.read_table("action", table, keys)) return;

  const auto has = [&](std::string_view key) {
    return authoring::find_key(*table.as_table(), key) != nullptr;
  };
  if (can_be_for_all(action.deed) && has("at") != has("radius")) {
    problems.add(
        table.source().begin.line, has("at") ? "action.radius" : "action.at",
        "it is missing; allowed: both at and radius for a sphere, or neither for the whole body");
    return;
  }
  if (!knows_vehicles) return;
  const std::size_t count = scenario.vehicles.size();
  if (!target && count != 1 && !can_be_for_all(action.deed)) {
    problems.add(
        table.source().begin.line, "action.target",
        fmt::format("it is missing, and there are {} vehicles; allowed: the name of one", count));
    return;
  }
  action.origin = fmt::format("{}:{}", *table.source().path, table.source().begin.line);
  for (action.target = target.value_or(0); action.target < (target ? *target + 1 : count);
       ++action.target) {
    const toml::node* at = authoring::find_key(*table.as_table(), "at");
    problems.attempt("action.at", at == nullptr ? table : *at,
                     [&] { check_reaches(action.deed, scenario.vehicles[action.target]); });
    scenario.actions.push_back(action);
  }
}

}  // namespace crumple::app
