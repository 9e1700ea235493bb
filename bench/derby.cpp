#include "derby.h"

#include <chrono>
#include <cmath>
#include <cstring>

#include "failure.h"
#include "scenario/reading.h"

namespace crumple::bench {
namespace {

constexpr double car_spacing = 11.0;  ///< m.

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

app::Scenario derby_scenario(int pens, int cars, int first) {
  const app::Scenario ring = app::read_scenario({"derby"});
  const app::Scenario trees = app::read_scenario({"trees"});
  app::Scenario scenario{.duration = 1e5F,
                         .scenery = {ring.scenery[0], ring.scenery[1], trees.scenery.front()}};
  for (app::SceneryGroup& group : scenario.scenery) group.poses.clear();
  // A game with ten times the cars gives it ten times the budgets.
  scenario.settings.dents.presses_per_step *= std::max(pens * cars / 64, 1);
  scenario.settings.collision.rebuilds_per_step *= std::max(pens * cars / 64, 1);

  const int columns = static_cast<int>(std::ceil(std::sqrt(cars)));
  const double half = 0.5 * car_spacing * columns;
  const auto width = static_cast<float>(2.0 * half);
  for (int pen = 0; pen < pens; ++pen) {
    const WorldPoint middle(2.5 * half * (first + pen), 0, 0);
    scenario.ground.push_back({"dirt", {middle}, {width, width}});
    scenario.ground.push_back({"mud", {middle}, {width, 0.3F * width}});
    for (int side = 0; side < 4; ++side) {
      const Pose turned{middle, app::rotation_from(glm::radians(90.0F * static_cast<float>(side)))};
      scenario.obstacles.push_back(
          {"wall",
           {.size = {width + 2, 3, 2},
            .pose = {turned.to_world({0, 1.5F, 0.5F * width + 1}), turned.rotation}}});
      scenario.scenery[1].poses.push_back({turned.to_world({0, 0, car_spacing})});
      scenario.scenery[2].poses.push_back({turned.to_world({car_spacing, 0, car_spacing})});
    }
    for (const Pose& unit : ring.scenery[0].poses)
      scenario.scenery[0].poses.push_back({middle + 1.5 * unit.position, unit.rotation});
    for (int car = 0; car < cars; ++car) {
      const WorldPoint place(car % columns + 0.5, 0,
                             std::floor(car / static_cast<double>(columns)) + 0.5);
      scenario.vehicles.push_back(ring.vehicles.front());
      scenario.vehicles.back().pose = {middle + car_spacing * place - WorldPoint(half, 0, half),
                                       app::rotation_from(2.4F * static_cast<float>(car))};
    }
  }
  return scenario;
}

TimedStage::TimedStage(const app::Scenario& scenario)
    : stage_(scenario, app::engine_names().front()) {
  lab().arena().set_threads(1);
  const auto begin = [](void* user, const char* /*zone*/) {
    auto& self = *static_cast<TimedStage*>(user);
    if (self.depth_++ == 0) self.began_ = seconds_now();
  };
  const auto end = [](void* user, const char* zone) {
    auto& self = *static_cast<TimedStage*>(user);
    if (--self.depth_ > 0) return;
    const double spent = seconds_now() - self.began_;
    const bool is_callback = std::strcmp(zone, "crumple.contact") == 0;
    (is_callback ? self.in_callbacks_ : self.in_step_) += spent;
    self.callbacks_ += is_callback ? 1 : 0;
  };
  const Profiler profiler{begin, end, this};
  lab().world().set_profiler(profiler);

  // A step has thousands of callbacks, and each is about as short as reading the clock.
  constexpr int count = 1000;
  overhead_ = {1.0, 1.0};
  for (int burst = 0; burst < 20; ++burst) {
    in_callbacks_ = 0.0;
    const double start = seconds_now();
    for (int empty = 0; empty < count; ++empty)
      const ProfilerZone zone(profiler, "crumple.contact");
    overhead_ = {std::min(overhead_.ours, in_callbacks_ / count),
                 std::min(overhead_.engine, (seconds_now() - start - in_callbacks_) / count)};
  }
}

StepCost TimedStage::step() {
  in_step_ = in_callbacks_ = 0.0;
  callbacks_ = 0;
  stage_.step();
  lab().trim_events(0);
  return {in_step_ + in_callbacks_ - callbacks_ * overhead_.ours,
          lab().physics_time() - in_callbacks_ - callbacks_ * overhead_.engine};
}

Derby::Derby(int pens, int cars, int first) : TimedStage(derby_scenario(pens, cars, first)) {
  bots_.reserve(lab().cars().size());
  for (std::size_t car = 0; car < lab().cars().size(); ++car)
    bots_.emplace_back(car, static_cast<std::size_t>(cars), static_cast<std::size_t>(first * cars));
}

StepCost Derby::step() {
  for (std::size_t car = 0; car < bots_.size(); ++car)
    app::or_throw<app::RunFailed>(stage().perform(car, bots_[car].drive(lab(), lab().last_step())));
  return TimedStage::step();
}

}  // namespace crumple::bench
