#include "scenario/measured_tests.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "commands/loading.h"
#include "crumple/authoring/files.h"
#include "failure.h"
#include "text/words.h"

namespace crumple::app {
namespace {

using Cells = std::vector<std::string>;

/// A cell in double quotes may hold commas, and two quotes for one.
Cells cells_of(std::string_view line, const std::string& place) {
  Cells cells(1);
  bool is_quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') {
      if (!is_quoted && at > 0 && line[at - 1] == '"') cells.back() += '"';
      is_quoted = !is_quoted;
    } else if (line[at] == ',' && !is_quoted) {
      cells.emplace_back();
    } else {
      cells.back() += line[at];
    }
  }
  if (is_quoted) throw BadInput(place + ": a quotation mark is not closed");
  for (std::string& cell : cells) cell = std::string(authoring::trimmed(cell));
  return cells;
}

struct TableRow {
  const Cells& header;
  Cells cells;
  std::string place;

  std::string label(std::string_view column) const { return fmt::format("{}: {}", place, column); }

  std::string_view text(std::string_view column) const {
    const auto found = std::ranges::find_if(
        header, [&](const std::string& name) { return authoring::same_name(name, column); });
    if (found == header.end()) throw BadInput(label(column) + ": the table has no such column");
    return cells[static_cast<std::size_t>(found - header.begin())];
  }

  std::optional<float> given(std::string_view column, Unit unit, double min, double max) const {
    if (text(column).empty()) return std::nullopt;
    return quantity(label(column), text(column), unit, min, max);
  }

  float needed(std::string_view column, Unit unit, double min, double max) const {
    if (const std::optional<float> value = given(column, unit, min, max)) return *value;
    throw BadInput(fmt::format("{}: it is empty; allowed: {:g} to {:g}", label(column), min, max));
  }
};

MeasuredTest test_in(const TableRow& row) {
  using authoring::VehicleSettings;
  const auto mass_in = [&](std::string_view column) {
    return row.needed(column, Unit::kilograms, VehicleSettings::least_mass,
                      VehicleSettings::most_mass);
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
  const std::string text = authoring::to_utf8(or_throw<BadInput>(authoring::read_file(path)));
  std::vector<MeasuredTest> tests;
  Cells header;
  int number = 0;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line =
        authoring::trimmed(std::string_view(text).substr(start, end - start));
    const std::string place = fmt::format("{}:{}", path, ++number);
    start = end + 1;
    if (line.empty()) continue;
    Cells cells = cells_of(line, place);
    if (header.empty()) {
      header = std::move(cells);
    } else if (cells.size() != header.size()) {
      throw BadInput(fmt::format("{}: it has {} cells; allowed: {}, as in the first line", place,
                                 cells.size(), header.size()));
    } else {
      tests.push_back(test_in({header, std::move(cells), place}));
    }
  }
  if (tests.empty())
    throw BadInput(path +
                   ": it has no tests; allowed: a line of column names, then a line for each");
  return tests;
}

}  // namespace crumple::app
