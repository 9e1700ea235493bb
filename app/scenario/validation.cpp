#include "scenario/validation.h"

#include <fmt/core.h>

#include <algorithm>

#include "console.h"
#include "failure.h"
#include "lab/crush.h"
#include "scenario/crash_test.h"
#include "scenario/stage.h"

namespace crumple::app {
namespace {

/// s after contact by which the crush is final.
constexpr double settling_time = 0.6;

CrashTest crash_test_for(const MeasuredTest& test) {
  CrashTest crash{test.speed};
  if (is_into_pole(test.kind)) {
    crash.into = Target::pole;
    crash.pole_diameter = test.pole_diameter;
  }
  if (test.kind == TestKind::side_pole) {
    crash.side = Side::left;
    crash.angle = glm::radians(90.0F - 75.0F);
  } else if (test.kind == TestKind::rear_moving_rigid) {
    // A wall at this speed leaves the car the same energy to absorb as the trolley does.
    crash.side = Side::rear;
    crash.speed *= std::sqrt(test.impactor_mass / (test.impactor_mass + test.mass));
  }
  return crash;
}

}  // namespace

std::vector<Comparison> run_measured_tests(std::vector<MeasuredTest> tests, const FitFor& fit,
                                           const WorldSettings& settings,
                                           const std::string& engine) {
  std::ranges::stable_sort(tests, {}, &MeasuredTest::number);
  std::map<std::pair<std::string, float>, Body> wrecks;
  std::vector<Comparison> comparisons;
  for (const MeasuredTest& test : tests) {
    const bool is_repeat = test.kind == TestKind::front_rigid_repeat;
    const bool is_frontal = is_repeat || test.kind == TestKind::front_rigid;
    const std::pair car(test.vehicle, test.mass);
    show_progress(fmt::format("Test {} of {}", &test - tests.data() + 1, tests.size()));
    const auto vehicle = std::make_shared<authoring::Vehicle>(fit(test));
    const CrashTest crash = crash_test_for(test);
    Stage stage(crash_scenario(vehicle, crash, settings, engine), engine);
    Lab& lab = stage.lab();
    if (is_repeat)
      or_throw<RunFailed>(lab.world().copy_from(lab.cars().front().id, wrecks.at(car)));
    const auto has_settled = [&] {
      return !lab.dents().empty() && lab.time() > lab.dents().front().time + settling_time;
    };
    while (!stage.is_over() && !has_settled()) stage.step();

    const Body& body = lab.body(lab.cars().front());
    if (is_frontal)
      wrecks.insert_or_assign(car, Body(body.definition())).first->second.copy_from(body);
    const Crush crush = measure_crush(*vehicle, body, crash.side);
    if (test.crush)
      comparisons.push_back({test, *test.crush, is_into_pole(test.kind) ? crush.max : crush.mean});
  }
  show_progress("");
  return comparisons;
}

Agreement agreement_of(std::span<const Comparison> comparisons, TestKind kind) {
  Agreement agreement;
  std::vector<double> ratios;
  for (const auto& [test, measured, simulated] : comparisons) {
    if (test.kind != kind) continue;
    ratios.push_back(simulated / measured);
    agreement.mean_absolute_error += std::abs(simulated - measured);
    agreement.mean_error += simulated - measured;
  }
  if (ratios.empty()) return agreement;
  std::ranges::sort(ratios);
  agreement.count = ratios.size();
  agreement.mean_absolute_error /= static_cast<double>(ratios.size());
  agreement.mean_error /= static_cast<double>(ratios.size());
  agreement.median_ratio = 0.5 * (ratios[(ratios.size() - 1) / 2] + ratios[ratios.size() / 2]);
  return agreement;
}

}  // namespace crumple::app
