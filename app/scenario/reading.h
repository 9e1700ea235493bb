#pragma once

#include "scenario/scenario.h"

namespace crumple::app {

struct ScenarioRequest {
  std::string source;  ///< A file, or the name of a shipped scenario.
  std::vector<std::string> assignments{};  ///< KEY=VALUE, over all that the file says.
  std::optional<std::string> player{};     ///< A model in place of the first vehicle's.
  /// If given, gets the files that are read or looked for, whether or not they turn out sound.
  std::vector<std::filesystem::path>* files = nullptr;
};

/// Reads a scenario and fits its vehicles. Throws `BadInput` with every problem, one to a line.
Scenario read_scenario(const ScenarioRequest& request);

}  // namespace crumple::app
