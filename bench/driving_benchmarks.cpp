#include "benchmark.h"
#include "derby.h"
#include "failure.h"
#include "scenario/reading.h"

namespace crumple::bench {

Figures cruise() {
  app::Scenario scenario = app::read_scenario({"mud"});
  scenario.ground.front().size = {3000.0F, 1000.0F};
  const app::ScenarioVehicle first = scenario.vehicles.front();
  scenario.vehicles.assign(64, first);
  scenario.actions.clear();
  for (std::size_t car = 0; car < scenario.vehicles.size(); ++car) {
    const double lane = scenario.vehicles[car].pose.position.x = 20.0 * static_cast<double>(car);
    scenario.actions.push_back(
        {0.0F, car, app::Patrol{{{lane, 0, 100}, {lane, 0, 500}}, first.speed}});
  }

  TimedStage timed(scenario);
  World& world = timed.lab().world();
  // Deep enough to cut the collision into blocks, and clear of every latch.
  for (const app::Car& car : timed.lab().cars()) {
    for (const float side : {-1.0F, 1.0F})
      app::or_throw<app::RunFailed>(
          world.hit(car.id, {{0.88F * side, 0.7F, -1.7F}, {-side, 0, 0}, 6}));
  }
  for (int step = 0; step < 120; ++step) timed.step();

  constexpr int steps = 600;
  Figures mean{0.0, 0.0};
  for (int step = 0; step < steps; ++step) {
    const StepCost cost = timed.step();
    mean.ours += cost.ours / steps;
    mean.reference += cost.engine / steps;
    if (!world.events().dents.empty()) throw app::RunFailed("a cruising car has hit something");
  }
  return mean;
}

}  // namespace crumple::bench
