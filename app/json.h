#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

#include "crumple/geometry.h"

namespace crumple::app {

using Json = nlohmann::ordered_json;

/// To a tenth of a millimetre, where it is a length.
inline double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }
inline Json list_of(WorldPoint v) { return {rounded(v.x), rounded(v.y), rounded(v.z)}; }

/// Indented, with each list of numbers on one line.
std::string json_text(const Json& json);

}  // namespace crumple::app
