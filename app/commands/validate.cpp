#include <fmt/core.h>

#include "commands/commands.h"
#include "commands/results.h"
#include "crumple/authoring/files.h"
#include "failure.h"
#include "json.h"
#include "lab/plot.h"
#include "loading/loading.h"
#include "scenario/validation.h"

namespace crumple::app {
namespace {

std::string_view measure_of(TestKind kind) { return is_into_pole(kind) ? "max" : "mean"; }

Json validation_report(std::span<const Comparison> comparisons, const std::string& engine) {
  Json report{{"physics", engine}, {"configurations", Json::object()}, {"tests", Json::array()}};
  for (std::size_t index = 0; index < test_kind_names.size(); ++index) {
    const auto kind = static_cast<TestKind>(index);
    const Agreement agreement = agreement_of(comparisons, kind);
    if (agreement.count == 0) continue;
    report["configurations"][std::string(test_kind_names[index])] = {
        {"crush", measure_of(kind)},
        {"tests", agreement.count},
        {"mean_absolute_error", rounded(agreement.mean_absolute_error)},
        {"mean_error", rounded(agreement.mean_error)},
        {"median_ratio", rounded(agreement.median_ratio)}};
  }
  for (const auto& [test, measured, simulated] : comparisons) {
    report["tests"].push_back({{"test", test.number},
                               {"config", test_kind_names[static_cast<std::size_t>(test.kind)]},
                               {"speed", rounded(test.speed)},
                               {"measured", rounded(measured)},
                               {"simulated", rounded(simulated)}});
  }
  return report;
}

std::string validation_plot(std::span<const Comparison> comparisons, std::string_view title) {
  Chart all{"All tests", "Measured crush, m", "Simulated crush, m", {}, true};
  for (std::size_t index = 0; index < test_kind_names.size(); ++index) {
    const auto kind = static_cast<TestKind>(index);
    Series series{fmt::format("{}, {} crush", test_kind_names[index], measure_of(kind)), {}, false};
    for (const auto& [test, measured, simulated] : comparisons) {
      if (test.kind == kind) series.points.push_back({measured, simulated});
    }
    if (!series.points.empty()) all.series.push_back(std::move(series));
  }
  Chart wall{
      "Frontal wall", "km/h", "Mean crush, m", {{"measured", {}, false}, {"simulated", {}, false}}};
  for (const auto& [test, measured, simulated] : comparisons) {
    if (test.kind != TestKind::front_rigid) continue;
    wall.series[0].points.push_back({3.6 * test.speed, measured});
    wall.series[1].points.push_back({3.6 * test.speed, simulated});
  }
  const std::array charts{all, wall};
  return plot_svg(title, std::span(charts).first(wall.series[0].points.empty() ? 1 : 2));
}

}  // namespace

void validate_command(const ValidateArguments& arguments) {
  const std::string engine = engine_of(arguments.physics);
  check_folder(arguments.out);
  std::vector<MeasuredTest> tests = read_measured_tests(arguments.table);
  const std::size_t rows = tests.size();
  WorldSettings world;
  authoring::VehicleSettings usual = settings_for(arguments.model);
  Profile trial;
  Overrides overrides;
  apply_assignments(arguments.assignments, trial, world, overrides);
  // Nothing is drawn.
  usual.tessellate = false;
  const auto fit = [&](const MeasuredTest& test) {
    authoring::VehicleSettings settings = usual;
    apply_changes({test.mass, test.length}, arguments.model, "", settings);
    // After the row's length, which would otherwise scale what `--set` gives.
    WorldSettings unused;
    Overrides given;
    apply_assignments(arguments.assignments, settings.profile, unused, given);
    given.apply_to(settings);
    return fit_vehicle(arguments.model, std::move(settings), arguments.folders);
  };
  const std::vector<Comparison> comparisons =
      run_measured_tests(std::move(tests), fit, world, engine);
  if (comparisons.empty())
    throw BadInput(arguments.table + ": none of its tests gives the crush that is compared");

  const Json report = validation_report(comparisons, engine);
  const std::string title =
      fmt::format("{} against {} crash tests, on {}", arguments.model, comparisons.size(), engine);
  const std::filesystem::path out = arguments.out;
  const std::vector<authoring::OutputFile> files{
      {out / "validation.json", json_text(report)},
      {out / "validation.svg", validation_plot(comparisons, title)}};
  or_throw<RunFailed>(authoring::write_files(files));
  if (arguments.json) {
    fmt::print("{}", files.front().bytes);
    return;
  }
  fmt::print("{}\n  {:<20}{:>6}{:>7}{:>22}{:>13}{:>15}\n", title, "configuration", "crush", "tests",
             "mean absolute error", "mean error", "median ratio");
  for (const auto& each : report["configurations"].items()) {
    const Json& row = each.value();
    fmt::print("  {:<20}{:>6}{:>7}{:>20.3f} m{:>+11.3f} m{:>15.2f}\n", each.key(),
               row["crush"].get<std::string>(), row["tests"].get<int>(),
               row["mean_absolute_error"].get<double>(), row["mean_error"].get<double>(),
               row["median_ratio"].get<double>());
  }
  if (rows > comparisons.size())
    fmt::print("  Left out, for want of a measured crush: {}\n", rows - comparisons.size());
  for (const authoring::OutputFile& file : files) fmt::print("wrote {}\n", file.path.string());
}

}  // namespace crumple::app
