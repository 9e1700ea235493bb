#pragma once
/// Reads TOML values into the rows of a settings table.

#include "text/toml_values.h"

namespace crumple::authoring {

/// The row with a key, in any letter case. A refusal suggests the nearest.
const Setting& row_named(std::span<const Setting> rows, std::string_view key);
/// Sets a row, or refuses and leaves it as it was.
void read_setting(const Setting& row, const TomlValue& node);
/// The same by its key, which it returns as the row spells it. A part beyond the row's, as in
/// `profile.mud_shape.fan`, is a key of the value's own table.
std::string_view read_setting(std::span<const Setting> rows, std::string_view key,
                              const TomlValue& node);

/// From "shipped", or the path of a file. A file that cannot be read gives a set with no rows,
/// which says why in its `failures`.
ImpactSet to_impact_set(const TomlValue& node);
/// One row of a surface table, with its sound as it is written.
Surface to_surface(const TomlValue& node);
/// From a list of rows, "shipped" or the path of a file. A file that cannot be read gives a table
/// with its `failure` set.
SurfaceTable to_surface_table(const TomlValue& node);

}  // namespace crumple::authoring
