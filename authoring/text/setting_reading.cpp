#include "text/setting_reading.h"

#include <algorithm>

#include "crumple/authoring/settings_text.h"
#include "settings/fields.h"
#include "text/impact_file.h"
#include "text/refusal.h"
#include "text/surface_file.h"
#include "text/toml_mending.h"
#include "text/value_text.h"
#include "text/words.h"

namespace crumple::authoring {
namespace {

std::array<float, 2> to_number_pair(const toml::node& node) {
  const toml::array* list = node.as_array();
  if (list != nullptr && list->size() != 2)
    throw BadValue(node, fmt::format("found a list of {}; allowed: two numbers", list->size()));
  return {to_quantity(list != nullptr ? list->front() : node, Unit::none),
          to_quantity(list != nullptr ? list->back() : node, Unit::none)};
}

void read(bool& value, const toml::node& node, Unit /*unit*/) { value = to_bool(node); }
void read(int& value, const toml::node& node, Unit /*unit*/) { value = to_whole(node); }
void read(float& value, const toml::node& node, Unit unit) { value = to_quantity(node, unit); }

void read(Vec3& vector, const toml::node& node, Unit unit) {
  vector = to_vector(node, unit, -1e9, 1e9);
}
void read(Angle& angle, const toml::node& node, Unit unit) {
  angle = Angle::from_degrees(to_quantity(node, unit));
}

void read(TreeMode& mode, const toml::node& node, Unit /*unit*/) {
  mode = static_cast<TreeMode>(to_choice(node, tree_mode_names));
}

void read(CrushModel& model, const toml::node& node, Unit /*unit*/) {
  model = static_cast<CrushModel>(to_choice(node, crush_model_names));
}

void read(std::array<int, 3>& counts, const toml::node& node, Unit /*unit*/) {
  for (std::size_t i = 0; i < 3; ++i) counts[i] = to_whole(to_triple(node)[i]);
}

void read(Box& bounds, const toml::node& node, Unit /*unit*/) {
  bounds = Fields(node, {"min", "max"}).box();
}

void read(std::vector<std::string>& tags, const toml::node& node, Unit /*unit*/) {
  tags = to_texts(node);
}

void read(std::string& text, const toml::node& node, Unit /*unit*/) { text = to_text(node); }

void read(SurfaceTable& table, const toml::node& node, Unit /*unit*/) {
  table = to_surface_table(node);
}

void read(ImpactSet& set, const toml::node& node, Unit /*unit*/) { set = to_impact_set(node); }

void read(std::array<float, 2>& pair, const toml::node& node, Unit /*unit*/) {
  pair = to_number_pair(node);
}

template <HasFields Record>
void read(Record& record, const toml::node& node, Unit /*unit*/);

template <typename T>
void read(std::vector<T>& items, const toml::node& node, Unit unit) {
  items.clear();
  for (const toml::node& item : to_array(node)) read(items.emplace_back(), item, unit);
}

/// Fields that are not given stay as they are.
template <HasFields Record>
void read(Record& record, const toml::node& node, Unit /*unit*/) {
  std::vector<std::string> keys;
  each_field(record, [&]<typename T>(const Field& field, const T& /*value*/) {
    keys.emplace_back(std::is_same_v<T, Box> ? "min" : field.key);
    if constexpr (std::is_same_v<T, Box>) keys.emplace_back("max");
  });
  const Fields given(node, keys);
  each_field(record, [&]<typename T>(const Field& field, T& value) {
    if constexpr (std::is_same_v<T, Box>) {
      value = given.box();
    } else if (field.is_required || given.find(field.key) != nullptr) {
      read(value, given.at(field.key), field.unit);
    }
  });
}

void read(KindMask& mask, const toml::node& node, Unit /*unit*/) {
  mask = {};
  const auto add = [&](const toml::node& kind) {
    const std::size_t number = kind.is_number() ? static_cast<std::size_t>(to_whole(kind, 0, 31))
                                                : to_choice(kind, kind_names);
    mask = mask | KindMask::of(static_cast<BodyKind>(number));
  };
  if (node.is_array()) {
    std::ranges::for_each(*node.as_array(), add);
  } else {
    add(node);
  }
}

template <typename T>
void read(std::optional<T>& value, const toml::node& node, Unit unit) {
  read(value.emplace(), node, unit);
}

}  // namespace

const Setting& row_named(std::span<const Setting> rows, std::string_view key) {
  std::vector<std::string> known;
  for (const Setting& row : rows) {
    if (same_name(row.key, key)) return row;
    known.emplace_back(row.key);
  }
  refuse("there is no such setting{}", suggestion(key, known));
}

void read_setting(const Setting& row, const toml::node& node) {
  std::visit(
      [&](auto* target) {
        auto value = *target;
        read(value, node, row.unit);
        Setting trial = row;
        trial.value = &value;
        // The caller names the key, so the core's message goes without it.
        trial.key = "the value";
        or_refuse(validate(trial));
        *target = std::move(value);
      },
      row.value);
}

std::string_view read_setting(std::span<const Setting> rows, std::string_view key,
                              const toml::node& node) {
  const std::size_t third = key.find('.', key.find('.') + 1);
  const auto holder = std::ranges::find_if(
      rows, [&](const Setting& each) { return same_name(each.key, key.substr(0, third)); });
  const Setting& row = holder != rows.end() ? *holder : row_named(rows, key);
  if (third == std::string_view::npos || holder == rows.end()) {
    read_setting(row, node);
    return row.key;
  }
  toml::table part;
  node.visit([&](const auto& value) { part.insert(key.substr(third + 1), value); });
  try {
    read_setting(row, part);
  } catch (const BadValue& problem) {
    throw BadValue(node, problem.what());  // The copy has no line.
  }
  return row.key;
}

Result<std::string_view> assign(std::span<const Setting> rows, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  const std::string key(trimmed(assignment.substr(0, equals)));
  return guarded(key + ": ", [&] {
    if (equals == std::string_view::npos) refuse("there is no value; write KEY=VALUE");
    const std::string text(trimmed(assignment.substr(equals + 1)));
    toml::table parsed;
    try {
      parsed = toml::parse(mended_toml(fmt::format("{} = {}", text_of(key), text)));
    } catch (const toml::parse_error& problem) {
      if (text.starts_with('[') || text.starts_with('{')) refuse("{}", problem.description());
      parsed.insert(key, text);
    }
    return read_setting(rows, key, parsed.at(key));
  });
}

}  // namespace crumple::authoring
