#pragma once
/// Readers for the kinds of value that a scenario's tables share. Each sets what it is given.

#include "crumple/authoring/toml_reading.h"
#include "failure.h"
#include "scenario/scenario.h"

namespace crumple::app {

using authoring::TomlValue;
using Key = authoring::Problems::Key;
using Node = const TomlValue&;

/// m from the origin, s, and m/s.
inline constexpr double furthest_place = 30000;
inline constexpr double largest_size = 2 * furthest_place;
inline constexpr double longest_time = 86400;
inline constexpr double highest_speed = 150;

inline Key required(Key key) {
  key.is_required = true;
  return key;
}

/// `To` is a float or an optional one.
template <typename To>
Key number_key(std::string_view name, To& to, Unit unit, double min, double max) {
  return {name, [=, &to](Node node) { to = authoring::to_quantity(node, unit, min, max); }};
}

template <typename To>
Key angle_key(std::string_view name, To& to) {
  return {name, [&to](Node node) {
            to = glm::radians(authoring::to_quantity(node, Unit::degrees, -720, 720));
          }};
}

template <typename To>
Key vector_key(std::string_view name, To& to, Unit unit, double min, double max) {
  return {name, [=, &to](Node node) { to = authoring::to_vector(node, unit, min, max); }};
}

template <typename To>
Key place_key(std::string_view name, To& to) {
  return vector_key(name, to, Unit::metres, -furthest_place, furthest_place);
}

inline Key speed_key(float& to) {
  return number_key("speed", to, Unit::metres_per_second, -highest_speed, highest_speed);
}

/// `size`, along X and Z.
inline Key area_key(glm::vec2& to) {
  return {"size", [&to](Node node) {
            const std::vector<TomlValue>& list = authoring::to_array(node);
            if (list.size() != 2)
              refuse("found {} numbers; allowed: two, along x and z", list.size());
            to = {authoring::to_quantity(list[0], Unit::metres, 0.01, largest_size),
                  authoring::to_quantity(list[1], Unit::metres, 0.01, largest_size)};
          }};
}

/// The keys `at`, `heading`, `pitch` and `roll`.
struct PlacementKeys {
  WorldPoint at{0.0};
  float heading = 0.0F;
  float pitch = 0.0F;
  float roll = 0.0F;

  std::vector<Key> with(std::vector<Key> keys) {
    keys.insert(keys.end(), {place_key("at", at), angle_key("heading", heading),
                             angle_key("pitch", pitch), angle_key("roll", roll)});
    return keys;
  }
  Pose pose() const { return {at, rotation_from(heading, pitch, roll)}; }
};

/// A vehicle's index, by its name in any letter case.
std::size_t to_vehicle(Node node, std::span<const ScenarioVehicle> vehicles);
/// A peer's index, or nothing for "server".
Key owner_key(std::optional<std::size_t>& to, std::span<const ScenarioPeer> peers);

}  // namespace crumple::app
