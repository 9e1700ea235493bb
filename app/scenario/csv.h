#pragma once

#include <string>
#include <vector>

namespace crumple::app {

struct CsvRow {
  std::size_t line;  ///< On which it starts, from 1.
  std::vector<std::string> cells;
};

/// The rows of a table as spreadsheets save it, from its heading on: the first line that has
/// `column`. The mark beside that name, a comma, semicolon or tab, parts the cells. Cells are
/// trimmed, and empty rows left out. Throws `BadInput`.
std::vector<CsvRow> read_csv(const std::string& path, std::string_view column);

/// In any letter case, and whatever stands between the words: "Mass (kg)" is `mass_kg`.
bool is_column(std::string_view heading, std::string_view column);

}  // namespace crumple::app
