#pragma once

#include "scenario/reading.h"
#include "scenario/stage.h"
#include "support/vehicles.h"

namespace crumple::testing {

/// A shipped scenario, read once in each run of the tests.
inline app::Scenario shipped(const std::string& name) {
  static std::map<std::string, app::Scenario> read;
  if (!read.contains(name)) read[name] = app::read_scenario({name});
  return read[name];
}

/// With each vehicle given a copy of its own, with another profile.
template <typename Change>
app::Scenario with_profile(app::Scenario scenario, const Change& change) {
  for (app::ScenarioVehicle& each : scenario.vehicles) {
    BodyDescription description = each.vehicle->definition.description();
    change(description.profile);
    each.vehicle = std::make_shared<authoring::Vehicle>(*each.vehicle);
    each.vehicle->definition = must(BodyDefinition::create(description));
  }
  return scenario;
}

/// Each of these tests runs on every physics engine in the build.
class OnStage : public ::testing::TestWithParam<std::string> {
 protected:
  void begin(app::Scenario scenario) {
    stage = std::make_unique<app::Stage>(std::move(scenario), GetParam());
  }
  /// Returns the first car's body.
  const Body& run(app::Scenario scenario) {
    begin(std::move(scenario));
    stage->finish();
    return body();
  }
  void run_until(double time) const {
    while (lab().time() < time) stage->step();
  }

  app::Lab& lab() const { return stage->lab(); }
  const Body& body(std::size_t car = 0) const { return lab().body(lab().cars()[car]); }
  RigidBodyState state(std::size_t car = 0) const {
    return lab().state(lab().cars()[car].rigid_body);
  }

  std::unique_ptr<app::Stage> stage;
};

}  // namespace crumple::testing
