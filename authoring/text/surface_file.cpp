#include <utility>

#include "crumple/authoring/impact_set.h"
#include "crumple/authoring/typed_text.h"
#include "text/setting_reading.h"

namespace crumple::authoring {
namespace {

constexpr int newest_surface_format = 1;

/// The row that is named "default" is the default row.
void add_row(const TomlValue& node, SurfaceTable& table, bool& has_default) {
  Surface row = to_surface(node);
  if (is_sound_file(row.sound))
    row.sound = to_path(*find_key(node, "sound")).lexically_normal().string();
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
