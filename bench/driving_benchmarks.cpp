#include "benchmark.h"
#include "scenario/reading.h"
#include "scenario/stage.h"

namespace crumple::bench {

Figures muddy_drive() {
  app::Scenario scenario = app::read_scenario({"mud"});
  scenario.ground.front().size.x = 400.0F;
  const app::ScenarioVehicle first = scenario.vehicles.front();
  for (std::size_t car = 1; car < 64; ++car) {
    scenario.vehicles.push_back(first);
    scenario.vehicles.back().pose.position.x = 3.0 * static_cast<double>(car);
    scenario.actions.push_back({0.0F, car, scenario.actions.front().deed});
  }

  app::Stage stage(scenario, app::engine_names().front());
  Figures sum{0.0, 0.0};
  int steps = 0;
  for (; !stage.is_over(); ++steps) {
    stage.step();
    sum.ours += stage.lab().world().times().step();
    sum.reference += stage.lab().physics_time();
  }
  return {sum.ours / steps, sum.reference / steps};
}

}  // namespace crumple::bench
