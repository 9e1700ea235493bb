#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "crumple/authoring/typed_text.h"
#include "crumple/authoring/vehicle.h"
#include "text/refusal.h"
#include "text/setting_reading.h"
#include "text/wheel_fields.h"

namespace crumple::authoring {
namespace {

constexpr int newest_format = 1;

constexpr std::size_t most_items = 4096;

/// Reads each `[[name]]`, or one `[name]`. A fault in one does not hide the next.
template <typename Read>
auto list_of(const std::string& name, const TomlValue& node, Problems& problems,
             const Read& read_item) {
  std::vector<decltype(read_item(node))> items;
  for (Value item : node.is_table() ? std::span(&node, 1) : std::span(to_array(node, most_items)))
    problems.attempt(name, item, [&] { items.push_back(read_item(item)); });
  return items;
}

/// `taken` holds the names of the list so far, in lower case.
Problems::Key name_key(std::string& to, std::set<std::string>& taken) {
  const auto read = [&to, &taken](const TomlValue& value) {
    to = to_text(value);
    if (trimmed(to).empty() || !taken.insert(lower_case(to)).second)
      refuse("found the name \"{}\"; allowed: a name of its own for each", to);
  };
  return {"name", read, true};
}

Wheel to_wheel(const TomlValue& node, std::set<std::string>& names, Problems& problems) {
  Wheel wheel;
  std::vector<Problems::Key> keys;
  each_field(wheel, [&]<typename T>(const Field& field, T& to) {
    if constexpr (std::is_same_v<T, std::string>) {
      keys.push_back(name_key(to, names));
    } else {
      const Setting row{field.key, &to, field.unit, field.min, field.max};
      keys.push_back(
          {row.key, [row](Value value) { read_setting(row, value); }, field.is_required});
    }
  });
  problems.read_table("wheel", node, keys);
  return wheel;
}

template <typename Settings>
Problems::Key given_key(std::string_view name, Given<Settings>& given, Problems& problems) {
  return {name, [name, &given, &problems](const TomlValue& table) {
            const std::vector<Setting> rows = settings_of(given.values);
            problems.read_table(std::string(name), table,
                                problems.keys_for(rows, std::string(name), given.keys));
          }};
}

/// `kind` is "part" or "glass".
MeshGroup to_group(const TomlValue& node, const std::string& kind, std::set<std::string>& names,
                   Problems& problems) {
  MeshGroup group;
  const auto read_mount = [&](Value value) {
    group.on = to_text(value);
    if (kind == "part" && same_name(to_text(value), group.name))
      refuse("found its own name; allowed: that of another part");
  };
  const bool is_sound =
      problems.read_table(kind, node,
                          {name_key(group.name, names),
                           {"nodes", [&](Value value) { group.nodes = to_texts(value); }},
                           {"materials", [&](Value value) { group.materials = to_texts(value); }},
                           {"on", read_mount},
                           kind == "part" ? given_key("hinge", group.hinge, problems)
                                          : given_key("glass", group.glazing, problems)});
  if (is_sound && group.nodes.empty() && group.materials.empty())
    refuse("it lists no nodes and no materials; allowed: either or both");
  return group;
}

CollisionShape to_shape(const TomlValue& node) {
  const Fields fields(node, {"min", "max", "points", "radius"});
  if (fields.find("points") == nullptr)
    return CollisionShape::box(Fields(node, {"min", "max"}).box());
  const std::vector<TomlValue>& listed =
      to_array(Fields(node, {"points", "radius"}).at("points"), most_items);
  std::vector<Vec3> points(listed.size());
  std::transform(listed.begin(), listed.end(), points.begin(), to_point);
  const TomlValue* radius = fields.find("radius");
  if (points.size() >= 4 && radius == nullptr) return CollisionShape::hull(std::move(points));
  if (points.empty() || points.size() > 2 || radius == nullptr) {
    throw BadValue(node,
                   fmt::format("it has {} points; allowed: 4 or more and no radius for a hull, "
                               "or 1 or 2 and a radius for a sphere or capsule",
                               points.size()));
  }
  const auto kind =
      points.size() == 1 ? CollisionShape::Kind::sphere : CollisionShape::Kind::capsule;
  return {kind, std::move(points), to_quantity(*radius, Unit::metres, 0.001, 30)};
}

void read_body_settings(Value table, BodySettings& to, Problems& problems) {
  problems.read_settings("settings", table, settings_of(to));
  or_refuse(validate(to));
}

void read_top_level(const std::string& key, Value value, VehicleSettings& to, Problems& problems) {
  std::set<std::string> names;
  const auto axis = [&] { return or_refuse(parse_axis(to_text(value))); };
  const auto list = [&](const auto& read) { return list_of(key, value, problems, read); };
  const auto wheel = [&](const TomlValue& item) { return to_wheel(item, names, problems); };
  const auto group = [&](const TomlValue& item) { return to_group(item, key, names, problems); };
  const std::vector<std::pair<std::string, std::function<void()>>> readers{
      {"format", [&] { check_format(value, newest_format); }},
      {"model", [&] { to.model = to_model(value); }},
      {"forward", [&] { to.forward = axis(); }},
      {"up", [&] { to.up = axis(); }},
      {"length",
       [&] {
         to.length = to_quantity(value, Unit::metres, VehicleSettings::least_length,
                                 VehicleSettings::most_length);
       }},
      {"mass",
       [&] {
         to.mass = to_quantity(value, Unit::kilograms, VehicleSettings::least_mass,
                               VehicleSettings::most_mass);
       }},
      {"tessellate", [&] { to.tessellate = to_bool(value); }},
      {"wheel", [&] { to.wheels = list(wheel); }},
      {"part", [&] { to.parts = list(group); }},
      {"glass", [&] { to.glass = list(group); }},
      {"collision", [&] { to.collision = list(to_shape); }},
      {"profile", [] { refuse("it is not a table; allowed: [profile], then its keys"); }},
      {"settings", [&] { read_body_settings(value, to.body_settings, problems); }}};
  std::vector<std::string> known;
  for (const auto& [name, read] : readers) {
    if (name == key) return read();
    known.push_back(name);
  }
  const std::string allowed = fmt::format("{}", fmt::join(known, ", "));
  for (const Setting& row : settings_of(to.profile)) known.emplace_back(row.key);
  refuse("a vehicle file has no such key; allowed: {}{}", allowed, suggestion(key, known));
}

}  // namespace

Result<VehicleSettings> parse_vehicle_file(std::string_view bytes,
                                           const std::filesystem::path& path) {
  const Result<TomlValue> root = parse_toml(bytes, path);
  if (!root) return root.error();
  VehicleSettings to;
  Problems problems(path);
  std::set<std::string> seen;
  const auto read_once = [&](const std::string& key, Value value, const auto& read) {
    problems.attempt(key, value, [&] {
      if (!seen.insert(key).second) refuse("it is given twice");
      read();
    });
  };
  for (Value value : root->items) {
    const std::string name = lower_case(value.key);
    if (name != "profile" || !value.is_table()) {
      read_once(name, value, [&] { read_top_level(name, value, to, problems); });
      continue;
    }
    for (Value given : value.items) {
      const std::string key = "profile." + lower_case(given.key);
      read_once(key, given, [&] { read_setting(row_named(settings_of(to.profile), key), given); });
    }
  }
  to.keep_zones = seen.contains("profile.stiffness_zones");
  to.keep_max_displacement = seen.contains("profile.max_displacement");
  if (!seen.contains("model"))
    problems.add(0, "", "model is missing; allowed: the path of a model");
  if (!problems.empty()) return problems.error();
  return to;
}

Result<VehicleSettings> read_vehicle_file(const std::filesystem::path& path) {
  return read_and_parse(path, parse_vehicle_file);
}

}  // namespace crumple::authoring
