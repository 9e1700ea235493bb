#pragma once
/// What one of the project's files is.

#include <filesystem>
#include <string>

#include "crumple/bytes.h"

namespace crumple::app {

enum class FileKind { vehicle, prop, species, surface_table, impact_set, effects, scenario };

/// Decided by the top-level keys. Throws `BadInput` if it is not TOML.
FileKind kind_of_toml(const std::string& file);
/// Its first eight bytes, or none if it has no such bytes.
Bytes magic_bytes_of(const std::filesystem::path& file);
/// An ordinary file of no bytes, as `mktemp` makes. Replacing one loses nothing.
bool is_empty_file(const std::filesystem::path& file);
/// By its first bytes, or else by the extension `.cooked`.
bool is_cooked_file(const std::string& file);

}  // namespace crumple::app
