#pragma once

#include <nlohmann/json.hpp>

#include "crumple/authoring/prop.h"
#include "lab/lab.h"

namespace crumple::app {

using Json = nlohmann::ordered_json;

/// docs/tool.md and docs/props.md describe them.
Json lab_report(const Lab& lab);
Json fit_report(const authoring::Vehicle& vehicle);
Json bake_report(const authoring::Prop& prop);

/// Indented, with each list of numbers on one line.
std::string json_text(const Json& json);

}  // namespace crumple::app
