#pragma once

#include "text/toml_values.h"

namespace crumple::authoring {

/// From a list of rows, the word "shipped" or a file's path. A file that cannot be read gives a
/// table with its `failure` set.
SurfaceTable to_surface_table(const TomlValue& node);

}  // namespace crumple::authoring
