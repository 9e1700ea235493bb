#include "text/setting_reading.h"

#include <algorithm>

#include "crumple/authoring/settings_text.h"
#include "crumple/authoring/typed_text.h"
#include "settings/fields.h"
#include "text/refusal.h"
#include "text/value_text.h"

namespace crumple::authoring {
namespace {

void read(bool& value, const TomlValue& node, Unit /*unit*/) { value = to_bool(node); }
void read(int& value, const TomlValue& node, Unit /*unit*/) { value = to_whole(node); }
void read(float& value, const TomlValue& node, Unit unit) { value = to_quantity(node, unit); }

void read(Vec3& vector, const TomlValue& node, Unit unit) {
  vector = to_vector(node, unit, -1e9, 1e9);
}
void read(Angle& angle, const TomlValue& node, Unit unit) {
  angle = Angle::from_degrees(to_quantity(node, unit));
}

void read(TreeMode& mode, const TomlValue& node, Unit /*unit*/) {
  mode = static_cast<TreeMode>(to_choice(node, tree_mode_names));
}

void read(CrushModel& model, const TomlValue& node, Unit /*unit*/) {
  model = static_cast<CrushModel>(to_choice(node, crush_model_names));
}

void read(std::array<int, 3>& counts, const TomlValue& node, Unit /*unit*/) {
  for (std::size_t i = 0; i < 3; ++i) counts[i] = to_whole(to_triple(node)[i]);
}

void read(Box& bounds, const TomlValue& node, Unit /*unit*/) {
  bounds = Fields(node, {"min", "max"}).box();
}

void read(std::vector<std::string>& tags, const TomlValue& node, Unit /*unit*/) {
  tags = to_texts(node);
}

void read(std::string& text, const TomlValue& node, Unit /*unit*/) { text = to_text(node); }

void read(Dirt& rates, const TomlValue& node, Unit /*unit*/) {
  const Fields given(node, {dirt_channel_names.begin(), dirt_channel_names.end()});
  each_field(rates, [&](const Field& field, float& rate) {
    if (const TomlValue* value = given.find(field.key))
      rate = to_quantity(*value, field.unit, field.min, field.max);
  });
}

void read(SurfaceTable& table, const TomlValue& node, Unit /*unit*/) {
  table = to_surface_table(node);
}

void read(ImpactSet& set, const TomlValue& node, Unit /*unit*/) { set = to_impact_set(node); }

void read(std::array<float, 2>& pair, const TomlValue& node, Unit /*unit*/) {
  const std::span<const TomlValue> ends = one_or_more(node);
  if (node.is_array() && ends.size() != 2)
    throw BadValue(node, fmt::format("found a list of {}; allowed: two numbers", ends.size()));
  pair = {to_quantity(ends.front(), Unit::none), to_quantity(ends.back(), Unit::none)};
}

template <HasFields Record>
void read(Record& record, const TomlValue& node, Unit /*unit*/);

template <typename T>
void read(std::vector<T>& items, const TomlValue& node, Unit unit) {
  items.clear();
  for (const TomlValue& item : to_array(node)) read(items.emplace_back(), item, unit);
}

/// Fields that are not given stay as they are.
template <HasFields Record>
void read(Record& record, const TomlValue& node, Unit /*unit*/) {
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

void read(KindMask& mask, const TomlValue& node, Unit /*unit*/) {
  mask = {};
  for (const TomlValue& kind : one_or_more(node)) {
    const std::size_t number = kind.is_number() ? static_cast<std::size_t>(to_whole(kind, 0, 31))
                                                : to_choice(kind, kind_names);
    mask = mask | KindMask::of(static_cast<BodyKind>(number));
  }
}

template <typename T>
void read(std::optional<T>& value, const TomlValue& node, Unit unit) {
  read(value.emplace(), node, unit);
}

}  // namespace

Surface to_surface(const TomlValue& node) {
  Surface row;
  read(row, node, Unit::none);
  return row;
}

const Setting& row_named(std::span<const Setting> rows, std::string_view key) {
  std::vector<std::string> known;
  for (const Setting& row : rows) {
    if (same_name(row.key, key)) return row;
    known.emplace_back(row.key);
  }
  refuse("there is no such setting{}", suggestion(key, known));
}

void read_setting(const Setting& row, const TomlValue& node) {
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
                              const TomlValue& node) {
  const std::size_t third = key.find('.', key.find('.') + 1);
  const auto holder = std::ranges::find_if(
      rows, [&](const Setting& each) { return same_name(each.key, key.substr(0, third)); });
  const Setting& row = holder != rows.end() ? *holder : row_named(rows, key);
  if (third == std::string_view::npos || holder == rows.end()) {
    read_setting(row, node);
  } else {
    TomlValue table{.items = {node}, .begin = node.begin};
    table.items[0].key = key.substr(third + 1);
    read_setting(row, table);
  }
  return row.key;
}

Result<std::string_view> assign(std::span<const Setting> rows, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  const std::string key(trimmed(assignment.substr(0, equals)));
  return guarded(key + ": ", [&] {
    if (equals == std::string_view::npos) refuse("there is no value; write KEY=VALUE");
    const std::string text(trimmed(assignment.substr(equals + 1)));
    const Result<TomlValue> parsed = parse_toml("value = " + text, "");
    if (parsed) return read_setting(rows, key, *find_key(parsed.value(), "value"));
    if (text.find_first_of("[{\"'") == 0 || text.starts_with("\u201c") ||
        text.starts_with("\u2018"))
      refuse("{}", parsed.error().message.substr(parsed.error().message.find(' ') + 1));
    return read_setting(rows, key, {.kind = TomlValue::Kind::string, .text = text});
  });
}

}  // namespace crumple::authoring
