#include "text/value_text.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "crumple/authoring/settings_text.h"
#include "settings/fields.h"

namespace crumple::authoring {
namespace {

/// Writes whichever kind of value a row holds.
struct Writer {
  using Members = std::vector<std::pair<std::string_view, std::string>>;

  bool is_json;

  static Members corners_of(const Box& box) {
    return {{"min", text_of(box.min)}, {"max", text_of(box.max)}};
  }
  std::string table(const Members& members) const {
    std::vector<std::string> pairs;
    for (const auto& [key, value] : members) {
      pairs.push_back((is_json ? text_of(key) + ": " : std::string(key) + " = ") + value);
    }
    return fmt::format("{{{}}}", fmt::join(pairs, ", "));
  }
  static std::string lines(const std::vector<std::string>& items) {
    return items.empty() ? "[]" : fmt::format("[\n  {}\n]", fmt::join(items, ",\n  "));
  }

  std::string operator()(const bool* value) const { return fmt::format("{}", *value); }
  std::string operator()(const int* value) const { return fmt::format("{}", *value); }
  std::string operator()(const float* value) const { return text_of(*value); }
  std::string operator()(const Vec3* vector) const { return text_of(*vector); }
  std::string operator()(const Angle* angle) const { return fmt::format("{:g}", angle->degrees()); }
  std::string operator()(const TreeMode* mode) const {
    return text_of(tree_mode_names.at(static_cast<std::size_t>(*mode)));
  }
  template <typename T>
  std::string operator()(std::optional<T>* value) const {
    if (*value) return (*this)(&**value);
    return is_json ? "null" : "";
  }
  std::string operator()(const CrushModel* model) const {
    return text_of(crush_model_names[static_cast<std::size_t>(*model)]);
  }
  std::string operator()(const std::array<int, 3>* counts) const {
    return fmt::format("{}", *counts);
  }
  std::string operator()(const std::array<float, 2>* pair) const { return list_text(*pair); }
  std::string operator()(const ImpactSet* set) const {
    return text_of(set->file.empty() ? "shipped" : set->file);
  }
  std::string operator()(const std::vector<std::string>* tags) const { return list_text(*tags); }
  std::string operator()(const Box* bounds) const { return table(corners_of(*bounds)); }
  std::string operator()(const std::vector<float>* numbers) const { return list_text(*numbers); }
  /// A box comes first, as the record's own `min` and `max`.
  template <HasFields Record>
  std::string operator()(Record* record) const {
    Members members;
    each_field(*record, [&]<typename T>(const Field& field, T& value) {
      if constexpr (std::is_same_v<T, Box>) {
        std::ranges::copy(corners_of(value), std::inserter(members, members.begin()));
      } else {
        members.emplace_back(field.key, (*this)(&value));
      }
    });
    return table(members);
  }
  template <HasFields Record>
  std::string operator()(std::vector<Record>* records) const {
    std::vector<std::string> items;
    items.reserve(records->size());
    for (Record& record : *records) items.push_back((*this)(&record));
    return lines(items);
  }
  std::string operator()(const std::string* text) const { return text_of(*text); }
  std::string operator()(const KindMask* mask) const {
    std::vector<std::string> kinds;
    for (std::size_t kind = 0; kind < 32; ++kind) {
      if (!mask->has(static_cast<BodyKind>(kind))) continue;
      kinds.push_back(kind < kind_names.size() ? text_of(kind_names[kind]) : std::to_string(kind));
    }
    return kinds.size() == 1 ? kinds.front() : fmt::format("[{}]", fmt::join(kinds, ", "));
  }

  /// With only the fields that are required, or not empty.
  template <HasFields Record>
  std::string row_text(Record row) const {
    Members members;
    each_field(row, [&]<typename T>(const Field& field, T& value) {
      if (!field.is_required && value == T{}) return;
      if constexpr (HasFields<T>) {
        members.emplace_back(field.key, row_text(value));
      } else {
        members.emplace_back(field.key, (*this)(&value));
      }
    });
    return table(members);
  }
  std::string operator()(const SurfaceTable* surfaces) const {
    if (!surfaces->failure.empty()) return text_of(surfaces->file);
    std::vector<std::string> items;
    items.reserve(surfaces->rows.size() + 1);
    for (const Surface& row : surfaces->rows) items.push_back(row_text(row));
    items.push_back(row_text(surfaces->default_row));
    return lines(items);
  }
};

}  // namespace

std::string text_of(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(c));
      continue;
    }
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string text_of(float number) { return fmt::format("{}", number + 0.0F); }
std::string text_of(Vec3 point) { return list_text(std::array{point.x, point.y, point.z}); }

std::string toml_value(const Setting& row) { return std::visit(Writer{false}, row.value); }

std::string settings_toml(std::span<const Setting> rows) {
  std::string text;
  std::string_view table;
  for (const Setting& row : rows) {
    const std::size_t dot = row.key.find('.');
    if (row.key.substr(0, dot) != table) {
      table = row.key.substr(0, dot);
      text += fmt::format("{}[{}]\n", text.empty() ? "" : "\n", table);
    }
    text += fmt::format("# {}", row.help);
    if (std::holds_alternative<float*>(row.value) || std::holds_alternative<int*>(row.value) ||
        std::holds_alternative<Angle*>(row.value) ||
        std::holds_alternative<std::array<float, 2>*>(row.value)) {
      text += fmt::format(" {:g} to {:g}{}{}.", row.min, row.max, row.unit == Unit::none ? "" : " ",
                          symbol_of(row.unit));
    }
    const std::string value = toml_value(row);
    const std::string_view name = row.key.substr(dot + 1);
    const bool is_box = std::holds_alternative<std::optional<Box>*>(row.value);
    text += value.empty() ? fmt::format("\n# {} = {}\n", name,
                                        is_box ? "{min = [-1, 0, -2], max = [1, 1.5, 2]}" : "true")
                          : fmt::format("\n{} = {}\n", name, value);
  }
  return text;
}

std::string settings_json(std::span<const Setting> rows) {
  std::vector<std::string> members;
  for (const Setting& row : rows) {
    members.push_back(text_of(row.key) + ": " + std::visit(Writer{true}, row.value));
  }
  return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

}  // namespace crumple::authoring
