#pragma once

#include <filesystem>
#include <string>

namespace crumple::authoring {

/// Finds a path that is written in a user's file, which lies in `folder`. Such files travel from
/// Windows, so a backslash separates folders, and names match in any letter case. If there is no
/// such file, it returns the path with only its backslashes changed.
std::filesystem::path resolve_path(const std::filesystem::path& folder, std::string written);

}  // namespace crumple::authoring
