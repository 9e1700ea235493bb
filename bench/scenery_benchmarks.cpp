#include "benchmark.h"
#include "scenario/reading.h"
#include "scenario/stage.h"

namespace crumple::bench {
namespace {

constexpr double spacing = 8.0;  ///< m between fence units and trees, which alternate.

/// Cars drive down eight lanes of the same middle, whatever lies beyond it.
app::Scenario forest_of(int columns, int rows) {
  const app::Scenario fence = app::read_scenario({"fence"});
  const app::Scenario trees = app::read_scenario({"trees"});
  app::Scenario scenario{.scenery = {fence.scenery.front(), trees.scenery.front()}};
  for (app::SceneryGroup& group : scenario.scenery) group.poses.clear();
  for (int row = -rows / 2; row < rows - rows / 2; ++row) {
    for (int column = -columns / 2; column < columns - columns / 2; ++column)
      scenario.scenery[(row + column) % 2 == 0 ? 0 : 1].poses.push_back(
          {{spacing * column, 0, spacing * row}});
  }
  for (std::size_t car = 0; car < 8; ++car) {
    scenario.vehicles.push_back(fence.vehicles.front());
    scenario.vehicles.back().pose.position = {2 * spacing * (static_cast<double>(car) - 3.75), 0,
                                              -140};
    scenario.actions.push_back({0.0F, car, app::Cruise{scenario.vehicles.back().speed}});
  }
  return scenario;
}

}  // namespace

Figures idle_scenery() {
  app::Stage large(forest_of(250, 400), app::engine_names().front());
  app::Stage small(forest_of(25, 40), app::engine_names().front());
  const auto spent_in = [](app::Stage& stage) {
    double sum = 0.0;
    for (int step = 0; step < 60; ++step) {
      stage.step();
      sum += stage.lab().world().times().step();
    }
    return sum / 60;
  };
  // They take turns, so that both meet the same machine.
  constexpr int turns = 20;
  Figures mean{0.0, 0.0};
  for (int turn = 0; turn < turns; ++turn) {
    mean.ours += spent_in(large) / turns;
    mean.reference += spent_in(small) / turns;
  }
  return mean;
}

}  // namespace crumple::bench
