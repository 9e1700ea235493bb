#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

#include "crumple/geometry.h"

namespace crumple::app {

using Json = nlohmann::ordered_json;

/// To a tenth of a millimetre, where it is a length.
inline double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }
inline Json list_of(WorldPoint v) { return {rounded(v.x), rounded(v.y), rounded(v.z)}; }

/// Indented. Bytes that are not UTF-8, as in a path, become U+FFFD.
inline std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace crumple::app
