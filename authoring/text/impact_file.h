#pragma once

#include "crumple/impacts.h"
#include "text/toml_values.h"

namespace crumple::authoring {

/// A setting's value: "shipped", or the path of a file. One that cannot be read gives a set with no
/// rows, which says why in its `failures`.
ImpactSet to_impact_set(const TomlValue& node);

}  // namespace crumple::authoring
