#pragma once

#include <nlohmann/json.hpp>

#include "lab/lab.h"

namespace crumple::app {

using Json = nlohmann::ordered_json;

/// docs/tool.md describes both.
Json lab_report(const Lab& lab);
Json fit_report(const authoring::Vehicle& vehicle);

/// Indented, with each list of numbers on one line.
std::string json_text(const Json& json);

}  // namespace crumple::app
