#include <utility>

#include "crumple/authoring/impact_set.h"
#include "crumple/authoring/settings_text.h"
#include "crumple/authoring/typed_text.h"
#include "text/refusal.h"
#include "text/setting_reading.h"

namespace crumple::authoring {
namespace {

constexpr int newest_surface_format = 1;

Dirt to_rates(const TomlValue& node) {
  const Fields fields(node, {dirt_channel_names.begin(), dirt_channel_names.end()});
  Dirt rates;
  for (const DirtChannel channel : dirt_channels) {
    const TomlValue* rate = fields.find(dirt_channel_names[static_cast<std::size_t>(channel)]);
    if (rate != nullptr) rates[channel] = to_quantity(*rate, Unit::none, 0, 100);
  }
  return rates;
}

std::string to_sound(const TomlValue& node) {
  const std::string name = to_text(node);
  return is_sound_file(name) ? to_path(node).lexically_normal().string() : name;
}

/// The row that is named "default" is the default row.
void add_row(const TomlValue& node, SurfaceTable& table, bool& has_default) {
  const Fields fields(node, {"name", "materials", "deposit", "removal", "sound", "sound_loops",
                             "effect", "intensity_parameter"});
  Surface row{to_text(fields.at("name"))};
  const auto read = [&](std::string_view key, auto& to, const auto& convert) {
    if (const TomlValue* value = fields.find(key)) to = convert(*value);
  };
  read("materials", row.materials, to_texts);
  read("deposit", row.deposit, to_rates);
  read("removal", row.removal, to_rates);
  read("sound", row.sound, to_sound);
  read("sound_loops", row.sound_loops, to_bool);
  read("effect", row.effect, to_text);
  read("intensity_parameter", row.intensity_parameter, to_text);
  if (same_name(row.name, "default")) {
    if (std::exchange(has_default, true)) throw BadValue(node, "the default row is given twice");
    table.default_row = std::move(row);
    return;
  }
  table.rows.push_back(std::move(row));
  if (const Result<void> checked = validate(Setting{"the table", &table, Unit::none, 0, 100});
      !checked) {
    table.rows.pop_back();
    throw BadValue(node, checked.error().message);
  }
}

}  // namespace

Result<SurfaceTable> read_surface_table(const std::filesystem::path& path) {
  const Result<TomlValue> root = read_toml(path);
  if (!root) return root.error();
  SurfaceTable table{.file = path.string()};
  bool has_default = false;
  Problems problems(path);
  const auto read_rows = [&](const TomlValue& rows) {
    for (const TomlValue& row : to_array(rows, 256)) {
      problems.attempt("surface", row, [&] { add_row(row, table, has_default); });
    }
  };
  problems.read_table("", root.value(),
                      {format_key(newest_surface_format), {"surface", read_rows, true}});
  if (!problems.empty()) return problems.error();
  return table;
}

SurfaceTable to_surface_table(const TomlValue& node) {
  if (node.is_string()) {
    if (same_name(to_text(node), "shipped")) return SurfaceTable::shipped();
    const std::filesystem::path path = to_path(node);
    Result<SurfaceTable> table = read_surface_table(path);
    if (!table) return {.file = path.string(), .failure = table.error().message};
    return std::move(table).value();
  }
  SurfaceTable table;
  bool has_default = false;
  for (const TomlValue& row : to_array(node, 256)) add_row(row, table, has_default);
  return table;
}

}  // namespace crumple::authoring
