#pragma once

#include "scenario/names.h"

namespace crumple::app {

/// Reads the tables of what a scenario's track is built of.
class TrackReader {
 public:
  TrackReader(authoring::Problems& problems, ScenarioNames& names, Scenario& scenario)
      : problems_(problems), names_(names), scenario_(scenario) {}

  void read_ground(Node table);
  void read_obstacle(Node table);
  void read_machine(Node table, MachinePlace::Kind kind, const std::string& stem);

 private:
  authoring::Problems& problems_;
  ScenarioNames& names_;
  Scenario& scenario_;
};

/// The key `surface`: one that the scenario's table, or the shipped one, knows.
Key surface_key(std::string& to, const SurfaceTable& table);

}  // namespace crumple::app
