#pragma once

#include <functional>

#include "commands/commands.h"
#include "scenario/scenario.h"

namespace crumple::app {

struct ScenarioRequest {
  std::string source;                      ///< A file, or the name of a shipped scenario.
  std::vector<std::string> assignments{};  ///< KEY=VALUE, over all that the file says.
  std::optional<std::string> player{};     ///< A model in place of the first vehicle's.
  bool is_played = false;                  ///< It then needs a vehicle, and has no end.
  bool has_seats = false;                  ///< It is played by several, who each get a car.
  Folders folders{};
  /// Gets each file before it is read, whether or not it turns out to be there.
  std::function<void(const std::filesystem::path&)> on_file = [](const std::filesystem::path&) {};
};

/// Reads a scenario and fits its vehicles. Throws `BadInput` with every problem, one to a line.
Scenario read_scenario(const ScenarioRequest& request);
/// The same, from the bytes that the request's file would hold.
Scenario parse_scenario(const std::string& bytes, const ScenarioRequest& request);

}  // namespace crumple::app
