#pragma once
/// Settings as people type them.

#include <filesystem>
#include <span>

#include "crumple/settings.h"

namespace crumple::authoring {

/// A number in SI units, or degrees, from text such as "56 km/h" or "0,2 m".
Result<double> parse_quantity(std::string_view text, Unit unit);
/// The same, refused unless it lies from `min` to `max`.
Result<double> parse_quantity(std::string_view text, Unit unit, double min, double max);

/// Applies "KEY=VALUE" to the row with that key, and returns the key as the row spells it. VALUE is
/// TOML, where a bare word is a string. On an error the row keeps its value.
Result<std::string_view> assign(std::span<const Setting> rows, std::string_view assignment);

/// A file of `[[surface]]` rows. The error lists every problem, one to a line.
Result<SurfaceTable> read_surface_table(const std::filesystem::path& path);

/// A row's value as TOML. Empty if it is unset.
std::string toml_value(const Setting& row);
/// Commented TOML, with a table for each prefix of the keys.
std::string settings_toml(std::span<const Setting> rows);
/// A flat JSON object from dotted key to value.
std::string settings_json(std::span<const Setting> rows);

}  // namespace crumple::authoring
