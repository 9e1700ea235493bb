#include "scenario/measured_tests.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "failure.h"
#include "loading/loading.h"
#include "scenario/csv.h"

namespace crumple::app {
namespace {

using Cells = std::vector<std::string>;

/// kg. Anything lighter is no car, but 1,160 kg written as "1.160".
constexpr double least_tested_mass = 20;

struct TableRow {
  const Cells& header;
  Cells cells;
  std::string place;

  std::string label(std::string_view column) const { return fmt::format("{}: {}", place, column); }

  std::string_view text(std::string_view column) const {
    const auto matches = [&](const std::string& name) { return is_column(name, column); };
    const auto found = std::ranges::find_if(header, matches);
    if (found == header.end()) throw BadInput(label(column) + ": the table has no such column");
    if (std::ranges::count_if(header, matches) > 1)
      throw BadInput(label(column) + ": the table has two such columns");
    return cells[static_cast<std::size_t>(found - header.begin())];
  }

  std::optional<float> given(std::string_view column, Unit unit, double min, double max) const {
    std::string cell(text(column));
    if (cell.empty()) return std::nullopt;
    // No car is 4,348 m long, so where thousands are out of range the comma is a decimal one.
    if (max <= 1000) std::ranges::replace(cell, ',', '.');
    return quantity(label(column), cell, unit, min, max);
  }

  float needed(std::string_view column, Unit unit, double min, double max) const {
    if (const std::optional<float> value = given(column, unit, min, max)) return *value;
    throw BadInput(fmt::format("{}: it is empty; allowed: {:g} to {:g}", label(column), min, max));
  }
};

MeasuredTest test_in(const TableRow& row) {
  using authoring::VehicleSettings;
  const auto mass_in = [&](std::string_view column) {
    return row.needed(column, Unit::kilograms, least_tested_mass, VehicleSettings::most_mass);
  };
  MeasuredTest test{
      static_cast<int>(std::lround(row.needed("nhtsa_test", Unit::none, 0, 1e7))),
      static_cast<TestKind>(choice(row.label("config"), row.text("config"), test_kind_names)),
      std::string(row.text("vehicle")),
      mass_in("mass_kg"),
      row.given("length_m", Unit::metres, 1, 20),
      row.needed("speed_ms", Unit::metres_per_second, 0.1, 150)};
  if (test.kind == TestKind::rear_moving_rigid) test.impactor_mass = mass_in("impactor_kg");
  if (is_into_pole(test.kind))
    test.pole_diameter = row.needed("pole_diameter_m", Unit::metres, 0.02, 5);
  test.crush =
      row.given(is_into_pole(test.kind) ? "crush_max_m" : "crush_mean_m", Unit::metres, 0.001, 10);
  return test;
}

}  // namespace

std::vector<MeasuredTest> read_measured_tests(const std::string& path) {
  std::vector<CsvRow> rows = read_csv(path, "nhtsa_test");
  std::vector<MeasuredTest> tests;
  tests.reserve(rows.size());
  std::vector<std::size_t> lines;
  std::vector<std::string> problems;
  for (std::size_t index = 1; index < rows.size(); ++index) {
    try {
      const Cells& header = rows.front().cells;
      Cells& cells = rows[index].cells;
      const std::string place = fmt::format("{}:{}", path, rows[index].line);
      // Spreadsheets pad rows, but a row that is short or long has lost its columns' places.
      const auto is_filled = [](const std::string& cell) { return !cell.empty(); };
      const auto common = static_cast<std::ptrdiff_t>(std::min(cells.size(), header.size()));
      if (std::any_of(cells.begin() + common, cells.end(), is_filled) ||
          std::any_of(header.begin() + common, header.end(), is_filled)) {
        throw BadInput(fmt::format("{}: it has {} cells; allowed: {}, as in line {}", place,
                                   cells.size(), header.size(), rows.front().line));
      }
      tests.push_back(test_in({header, std::move(cells), place}));
      lines.push_back(rows[index].line);
    } catch (const BadInput& problem) {
      // A column that the table lacks is lacking in every row.
      const bool is_of_table =
          std::string_view(problem.what()).find("the table has") != std::string_view::npos;
      problems.emplace_back(problem.what());
      if (is_of_table) break;
    }
  }
  // A row that could not be read may be the first hit of another.
  const bool has_every_row = problems.empty();
  for (std::size_t index = 0; has_every_row && index < tests.size(); ++index) {
    const MeasuredTest& test = tests[index];
    const auto is_its_first = [&](const MeasuredTest& first) {
      return first.kind == TestKind::front_rigid && first.vehicle == test.vehicle &&
             first.mass == test.mass &&
             std::pair(first.number, &first) < std::pair(test.number, &test);
    };
    if (test.kind != TestKind::front_rigid_repeat || std::ranges::any_of(tests, is_its_first))
      continue;
    problems.push_back(
        fmt::format("{}:{}: test {}: it repeats a hit, but no front_rigid test of a lower number "
                    "has the vehicle "
                    "\"{}\" and {:g} kg",
                    path, lines[index], test.number, test.vehicle, test.mass));
  }
  if (!problems.empty()) throw BadInput(fmt::format("{}", fmt::join(problems, "\n")));
  if (tests.empty())
    throw BadInput(path +
                   ": it has no tests; allowed: a line of column names, then a line for each");
  return tests;
}

}  // namespace crumple::app
