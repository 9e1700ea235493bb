#pragma once
/// Runs real crash tests again, and compares.

#include <functional>

#include "crumple/authoring/vehicle.h"
#include "crumple/world_settings.h"
#include "scenario/measured_tests.h"

namespace crumple::app {

struct Comparison {
  MeasuredTest test;
  double measured = 0.0;
  double simulated = 0.0;
};

/// Over the tests of one kind.
struct Agreement {
  std::size_t count = 0;
  double mean_absolute_error = 0.0;  ///< m.
  double mean_error = 0.0;           ///< m. Positive where the simulation is deeper.
  double median_ratio = 0.0;         ///< Simulated over measured.
};

/// A vehicle of the test's mass and length.
using FitFor = std::function<authoring::Vehicle(const MeasuredTest&)>;

/// In order of number, for each test whose crush is known. A repeated hit is given the wreck of the
/// latest frontal test of the same vehicle and mass; `BadInput` if there is none.
std::vector<Comparison> run_measured_tests(std::vector<MeasuredTest> tests, const FitFor& fit,
                                           const WorldSettings& settings,
                                           const std::string& engine);

Agreement agreement_of(std::span<const Comparison> comparisons, TestKind kind);

}  // namespace crumple::app
