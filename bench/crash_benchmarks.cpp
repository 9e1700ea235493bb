#include "benchmark.h"
#include "loading/loading.h"
#include "scenario/crash_test.h"
#include "scenario/stage.h"
#include "soft_body_reference.h"

namespace crumple::bench {

Figures soft_body() {
  constexpr int steps = 120;
  WorldSettings settings;
  const auto sedan = std::make_shared<authoring::Vehicle>(app::load_vehicle({}, settings));
  const app::Scenario scenario = app::crash_scenario(sedan, {}, settings, "jolt");
  std::vector<double> ours;
  std::vector<double> references;
  for (int run = 0; run < 31; ++run) {
    app::Stage stage(scenario, "jolt");
    stage.lab().arena().set_threads(1);  // As the reference has.
    double sum = 0.0;
    for (int step = 0; step < steps; ++step) {
      stage.step();
      sum += stage.lab().world().times().step();
    }
    ours.push_back(sum);
    references.push_back(time_soft_body(steps));
  }
  return {median(ours), median(references)};
}

}  // namespace crumple::bench
