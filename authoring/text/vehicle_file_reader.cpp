#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "crumple/authoring/files.h"
#include "crumple/authoring/vehicle.h"
#include "text/refusal.h"
#include "text/toml_file.h"
#include "text/words.h"

namespace crumple::authoring {
namespace {

constexpr int newest_format = 1;

template <typename Item, typename Read>
std::vector<Item> list_of(const toml::node& node, const Read& read_item) {
  constexpr std::size_t most_items = 4096;
  const toml::array& list = to_array(node);
  if (list.size() > most_items) refuse("there are {}; allowed: up to {}", list.size(), most_items);
  std::vector<Item> items;
  items.reserve(list.size());
  for (const toml::node& item : list) items.push_back(read_item(item));
  return items;
}

/// The same, for items that must each have a name of their own.
template <typename Item, typename Read>
std::vector<Item> named_list_of(const toml::node& node, const Read& read_item) {
  std::set<std::string> names;
  return list_of<Item>(node, [&](const toml::node& entry) {
    Item item = read_item(entry);
    if (trimmed(item.name).empty() || !names.insert(lower_case(item.name)).second) {
      throw BadValue(
          entry,
          fmt::format("found the name \"{}\"; allowed: a name of its own for each", item.name));
    }
    return item;
  });
}

std::vector<std::string> texts_or_none(const toml::node* node) {
  return node == nullptr ? std::vector<std::string>{} : to_texts(*node);
}

Wheel to_wheel(const toml::node& node) {
  const Fields fields(node, {"name", "centre", "radius", "width", "nodes"});
  return {to_text(fields.at("name")), to_point(fields.at("centre")),
          to_quantity(fields.at("radius"), Unit::metres, 0.005, 10),
          to_quantity(fields.at("width"), Unit::metres, 0.001, 10),
          texts_or_none(fields.find("nodes"))};
}

template <typename Settings>
void read_given(const toml::node* table, const std::string& name, Given<Settings>& given,
                Problems& problems) {
  const std::vector<Setting> rows = settings_of(given.values);
  if (table != nullptr)
    problems.read_table(name, *table, problems.keys_for(rows, name, given.keys));
}

MeshGroup to_group(const toml::node& node, bool is_part, Problems& problems) {
  const Fields fields(node, {"name", "nodes", "materials", "on", is_part ? "hinge" : "glass"});
  MeshGroup group{to_text(fields.at("name")), texts_or_none(fields.find("nodes")),
                  texts_or_none(fields.find("materials"))};
  if (const toml::node* on = fields.find("on")) group.on = to_text(*on);
  read_given(fields.find("hinge"), "hinge", group.hinge, problems);
  read_given(fields.find("glass"), "glass", group.glazing, problems);
  if (group.nodes.empty() && group.materials.empty()) {
    throw BadValue(node, "it lists no nodes and no materials; allowed: either or both");
  }
  return group;
}

CollisionShape to_shape(const toml::node& node) {
  const Fields fields(node, {"min", "max", "points", "radius"});
  if (fields.find("points") == nullptr)
    return CollisionShape::box(Fields(node, {"min", "max"}).box());
  std::vector<Vec3> points =
      list_of<Vec3>(Fields(node, {"points", "radius"}).at("points"), to_point);
  const toml::node* radius = fields.find("radius");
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

/// Reads each key on its own, so that one mistake does not hide the next.
class Reader {
 public:
  explicit Reader(const std::filesystem::path& path) : problems_(path) {}

  Result<VehicleSettings> read(const toml::table& root) {
    for (const auto& [key, value] : root) {
      const std::string name = lower_case(key.str());
      if (name != "profile" || !value.is_table()) {
        attempt(name, value, &Reader::read_top_level);
        continue;
      }
      for (const auto& [setting, given] : *value.as_table()) {
        attempt("profile." + lower_case(setting.str()), given, &Reader::read_profile);
      }
    }
    if (!seen_.contains("model"))
      problems_.add(0, "", "model is missing; allowed: the path of a model");
    if (!problems_.empty()) return problems_.error();
    return std::move(settings_);
  }

 private:
  void attempt(const std::string& key, const toml::node& value,
               void (Reader::*read_key)(const std::string&, const toml::node&)) {
    problems_.attempt(key, value, [&] {
      if (!seen_.insert(key).second) refuse("it is given twice");
      (this->*read_key)(key, value);
    });
  }

  void read_profile(const std::string& key, const toml::node& value) {
    const std::vector<Setting> rows = settings_of(settings_.profile);
    read_setting(row_named(rows, key), value);
    settings_.has_zones = settings_.has_zones || key == "profile.stiffness_zones";
    if (key == "profile.max_displacement") settings_.has_max_displacement = true;
  }

  void read_top_level(const std::string& key, const toml::node& value) {
    VehicleSettings& to = settings_;
    if (key == "format") {
      check_format(value, newest_format);
    } else if (key == "model") {
      to.model = to_model(value);
    } else if (key == "forward" || key == "up") {
      (key == "up" ? to.up : to.forward) = or_refuse(parse_axis(to_text(value)));
    } else if (key == "length") {
      to.length = to_quantity(value, Unit::metres, VehicleSettings::least_length,
                              VehicleSettings::most_length);
    } else if (key == "mass") {
      to.mass = to_quantity(value, Unit::kilograms, VehicleSettings::least_mass,
                            VehicleSettings::most_mass);
    } else if (key == "tessellate") {
      to.tessellate = to_bool(value);
    } else if (key == "wheel") {
      to.wheels = named_list_of<Wheel>(value, to_wheel);
    } else if (key == "part" || key == "glass") {
      (key == "part" ? to.parts : to.glass) = named_list_of<MeshGroup>(
          value,
          [&](const toml::node& entry) { return to_group(entry, key == "part", problems_); });
    } else if (key == "collision") {
      to.collision = list_of<CollisionShape>(value, to_shape);
    } else {
      refuse_unknown(key);
    }
  }

  [[noreturn]] void refuse_unknown(const std::string& key) {
    if (key == "profile") refuse("it is not a table; allowed: [profile], then its keys");
    std::vector<std::string> known{"format", "model", "forward",    "up",
                                   "length", "mass",  "tessellate", "wheel",
                                   "part",   "glass", "collision",  "profile"};
    for (const Setting& row : settings_of(settings_.profile)) known.emplace_back(row.key);
    refuse("a vehicle file has no such key{}", suggestion(key, known));
  }

  VehicleSettings settings_;
  std::set<std::string> seen_;
  Problems problems_;
};

}  // namespace

Result<VehicleSettings> parse_vehicle_file(std::string bytes, const std::filesystem::path& path) {
  const Result<toml::table> root = parse_toml(std::move(bytes), path);
  if (!root) return root.error();
  return Reader(path).read(root.value());
}

Result<VehicleSettings> read_vehicle_file(const std::filesystem::path& path) {
  Result<std::string> bytes = read_file(path, most_toml_bytes);
  if (!bytes) return bytes.error();
  return parse_vehicle_file(std::move(bytes).value(), find_path(path));
}

}  // namespace crumple::authoring
