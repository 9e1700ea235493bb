#pragma once
/// Compares what is read today with what tests/fixtures/v1 says, both as JSON.

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "crumple/authoring/settings_text.h"
#include "support/files.h"

namespace crumple::testing::version_1 {

using Json = nlohmann::json;

inline const fs::path folder = fs::path(CRUMPLE_SOURCE) / "tests/fixtures/v1";

inline std::string path_of(const std::string& name) { return (folder / name).string(); }

inline Json frozen(const std::string& name) { return Json::parse(contents_of(path_of(name))); }

inline Json json_of(const toml::node& node) {
  if (const toml::table* table = node.as_table()) {
    Json object = Json::object();
    for (const auto& [key, value] : *table) object[std::string(key.str())] = json_of(value);
    return object;
  }
  if (const toml::array* items = node.as_array()) {
    Json list = Json::array();
    for (const toml::node& item : *items) list.push_back(json_of(item));
    return list;
  }
  if (node.is_number()) return node.value_or(0.0);
  return node.is_boolean() ? Json(node.value_or(false)) : Json(node.value_or(std::string()));
}

/// What TOML says, with none of Crumple's readers involved.
inline Json said_by(const std::string& text) { return json_of(toml::parse(text)); }

/// The same of a fixture, less its `format`.
inline Json said_in(const std::string& name) {
  Json said = said_by(contents_of(path_of(name)));
  EXPECT_EQ(said.at("format"), 1);
  said.erase("format");
  return said;
}

/// `found` may have more keys than `wanted`, but its lists may not be longer.
inline void expect_holds(const Json& found, const Json& wanted, double tolerance = 1e-5,
                         const Json::json_pointer& at = Json::json_pointer()) {
  if (wanted.is_object() && found.is_object()) {
    for (const auto& [key, value] : wanted.items())
      expect_holds(found.value(key, Json("(missing)")), value, tolerance, at / key);
  } else if (wanted.is_array() && found.is_array() && found.size() == wanted.size()) {
    for (std::size_t index = 0; index < wanted.size(); ++index)
      expect_holds(found[index], wanted[index], tolerance, at / index);
  } else if (wanted.is_number() && found.is_number()) {
    const double number = wanted.get<double>();
    EXPECT_NEAR(found.get<double>(), number, tolerance + 1e-6 * std::abs(number)) << at.to_string();
  } else {
    EXPECT_EQ(found.dump(), wanted.dump()) << at.to_string();
  }
}

template <glm::length_t Length, typename Number>
Json json_of(glm::vec<Length, Number> vector) {
  Json list = Json::array();
  for (glm::length_t axis = 0; axis < Length; ++axis) list.push_back(vector[axis]);
  return list;
}

template <typename Items, typename Convert>
Json list_of(const Items& items, const Convert& convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(std::invoke(convert, item));
  return list;
}

/// Null if it is unset.
template <typename T, typename Convert = std::identity>
Json or_null(const std::optional<T>& value, const Convert& convert = {}) {
  return value ? Json(convert(*value)) : Json();
}

inline Json points_of(const auto& points) {
  return list_of(points, [](auto point) { return json_of(point); });
}

/// Its rows, in tables as their dotted keys say.
template <typename Settings>
Json tables_of(Settings settings) {
  const Json rows = Json::parse(authoring::settings_json(settings_of(settings)));
  Json tables;
  for (const auto& [key, value] : rows.items()) {
    std::string pointer = "/" + key;
    std::ranges::replace(pointer, '.', '/');
    tables[Json::json_pointer(pointer)] = value;
  }
  return tables;
}

inline Json merged(Json table, const Json& more) {
  table.update(more, true);
  return table;
}

/// A path as a fixture writes it. A name with no folder stays as it is.
inline std::string as_written(const fs::path& path) {
  return (path.is_absolute() ? path.lexically_relative(folder) : path).generic_string();
}

/// From linear, to "#rrggbb".
inline std::string colour_text(Vec3 linear) {
  const glm::ivec3 bytes(glm::round(glm::pow(linear, Vec3(1 / 2.2F)) * 255.0F));
  return fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
}

}  // namespace crumple::testing::version_1
