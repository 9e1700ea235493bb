#include <algorithm>
#include <deque>
#include <map>

#include "benchmark.h"
#include "derby.h"
#include "failure.h"

namespace crumple::bench {
namespace {

constexpr int derby_steps = 3600;

/// Finds the longest that a body's collision waits for hulls, from the end of its last blow.
class CollisionWatch {
 public:
  void look(const app::Lab& lab) {
    const World& world = lab.world();
    for (const CrushSample& sample : world.events().crush_samples)
      waits_[sample.body.value].since = lab.time();
    for (const app::Car& car : lab.cars()) {
      Wait& wait = waits_[car.id.value];
      const std::uint64_t shape = lab.body(car).revision() + lab.body(car).fittings_revision();
      if (std::exchange(wait.shape, shape) != shape || !world.collision(car.id).pending)
        wait.since = lab.time();
      longest = std::max(longest, lab.time() - wait.since);
    }
  }

  double longest = 0.0;

 private:
  struct Wait {
    std::uint64_t shape = 0;
    double since = 0.0;
  };
  std::map<std::uint64_t, Wait> waits_;
};

struct DerbyRun {
  StepCost mean;
  double worst = 0.0;
  double longest_wait = 0.0;
};

DerbyRun run_derby() {
  Derby derby(1, 64);
  DerbyRun run;
  CollisionWatch watch;
  std::vector<double> ours(derby_steps);
  std::size_t dents = 0;
  for (double& each : ours) {
    const StepCost cost = derby.step();
    each = cost.ours;
    run.mean.ours += cost.ours / derby_steps;
    run.mean.engine += cost.engine / derby_steps;
    dents += derby.lab().world().events().dents.size();
    watch.look(derby.lab());
  }
  if (2 * dents < ours.size()) throw app::RunFailed("the derby made under 0.5 dents a step");
  std::ranges::sort(ours);
  run.worst = ours[ours.size() * 999 / 1000];
  run.longest_wait = watch.longest;
  return run;
}

/// Several benchmarks read the one run.
const DerbyRun& the_derby() {
  static const DerbyRun run = run_derby();
  return run;
}

}  // namespace

Figures derby() { return {the_derby().mean.ours, the_derby().mean.engine}; }
Figures derby_worst() { return {the_derby().worst, the_derby().mean.engine}; }
Figures derby_collision() { return {the_derby().longest_wait, 0.25}; }

Figures scale() {
  constexpr int pens = 10;
  Derby large(pens, 64);
  // By chance one pen costs a fifth more than another, so each is also run alone.
  std::deque<Derby> small;
  for (int pen = 0; pen < pens; ++pen) small.emplace_back(1, 64, pen);
  constexpr int seconds = 20;
  // They take turns, so that both meet the same machine.
  Figures mean{0.0, 0.0};
  for (int second = 0; second < seconds; ++second) {
    for (int step = 0; step < 60; ++step) mean.ours += large.step().ours / (60 * seconds);
    for (Derby& each : small) {
      for (int step = 0; step < 60; ++step)
        mean.reference += each.step().ours / (60 * seconds * pens);
    }
  }
  return mean;
}

}  // namespace crumple::bench
