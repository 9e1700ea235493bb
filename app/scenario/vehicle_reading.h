#pragma once

#include "loading/loading.h"
#include "scenario/names.h"
#include "scenario/reading.h"

namespace crumple::app {

/// Reads `[[vehicle]]` tables. Those that ask for the same model in the same way share it.
class VehicleReader {
 public:
  VehicleReader(const ScenarioRequest& request, authoring::Problems& problems, Scenario& scenario)
      : request_(request), problems_(problems), scenario_(scenario) {}

  /// The scenario's `[set]`, which has passed validation.
  void use_settings(Node table) { settings_ = &table; }
  /// False if the table has a fault of its own.
  bool read(Node table, ScenarioNames& names);
  /// What is wrong with the player's own model, which is no fault of the scenario's file.
  const std::string& player_problem() const { return player_problem_; }

 private:
  /// What a `[[vehicle]]` says about its model.
  struct ModelRequest {
    std::string model = "sedan";
    VehicleChanges changes;
    const TomlValue* settings = nullptr;
  };

  std::shared_ptr<authoring::Vehicle> load(const ModelRequest& request);

  const ScenarioRequest& request_;
  authoring::Problems& problems_;
  Scenario& scenario_;
  const TomlValue* settings_ = nullptr;
  std::string player_problem_;
  std::vector<std::pair<ModelRequest, std::shared_ptr<authoring::Vehicle>>> loaded_;
};

}  // namespace crumple::app
