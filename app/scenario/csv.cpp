#include "scenario/csv.h"

#include <fmt/core.h>

#include <algorithm>

#include "crumple/authoring/files.h"
#include "crumple/authoring/typed_text.h"
#include "failure.h"

namespace crumple::app {
namespace {

constexpr std::size_t most_csv_bytes = std::size_t{2} << 20U;

std::string with_line_feeds(std::string_view text) {
  std::string lines;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) != "\r\n") lines += text[at] == '\r' ? '\n' : text[at];
  }
  return lines;
}

/// Takes one row off the text. A cell in double quotes may hold the separator, line ends, and two
/// quotes for one. False if such a cell does not end.
bool take_row(std::string_view& text, char separator, std::vector<std::string>& cells) {
  cells.assign(1, "");
  bool is_quoted = false;
  while (!text.empty()) {
    const char letter = text.front();
    text.remove_prefix(1);
    if (is_quoted && letter == '"' && text.starts_with('"')) {
      cells.back() += letter;
      text.remove_prefix(1);
    } else if (letter == '"' && (is_quoted || cells.back().empty())) {
      is_quoted = !is_quoted;
    } else if (letter == separator && !is_quoted) {
      cells.emplace_back();
    } else if (letter == '\n' && !is_quoted) {
      break;
    } else if (letter != ' ' || !cells.back().empty()) {
      cells.back() += letter;
    }
  }
  for (std::string& cell : cells) cell = authoring::plain_text(cell);
  return !is_quoted;
}

/// 0 unless the line is the heading.
char separator_of(std::string_view line, std::string_view column) {
  std::vector<std::string> cells;
  for (const char separator : {',', ';', '\t'}) {
    std::string_view rest = line;
    if (take_row(rest, separator, cells) && cells.size() > 1 &&
        std::ranges::any_of(cells,
                            [&](const std::string& cell) { return is_column(cell, column); }))
      return separator;
  }
  return 0;
}

}  // namespace

bool is_column(std::string_view heading, std::string_view column) {
  const auto letters_of = [](std::string_view name) {
    std::string letters = authoring::lower_case(name);
    std::erase_if(letters, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return letters;
  };
  return letters_of(heading) == letters_of(column);
}

std::vector<CsvRow> read_csv(const std::string& path, std::string_view column) {
  const std::string bytes = or_throw<BadInput>(authoring::read_file(path, most_csv_bytes));
  if (bytes.starts_with("PK\3\4")) throw BadInput(path + ": it is a workbook; save it as CSV");
  const std::string whole =
      with_line_feeds(or_throw<BadInput>(authoring::utf8_text(bytes), path + ": "));
  std::vector<CsvRow> rows;
  char separator = 0;
  std::size_t line = 1;
  for (std::string_view text = whole; !text.empty();) {
    const std::string_view before = text;
    const std::string_view first_line = text.substr(0, separator == 0 ? text.find('\n') : 0);
    if (separator == 0) separator = separator_of(first_line, column);
    CsvRow row{line, {}};
    if (separator == 0) {
      text.remove_prefix(std::min(first_line.size() + 1, text.size()));
    } else if (!take_row(text, separator, row.cells)) {
      throw BadInput(fmt::format("{}:{}: a quotation mark is not closed", path, line));
    }
    line += static_cast<std::size_t>(
        std::ranges::count(before.substr(0, before.size() - text.size()), '\n'));
    if (!std::ranges::all_of(row.cells, &std::string::empty)) rows.push_back(std::move(row));
  }
  if (rows.empty() && !authoring::trimmed(whole).empty()) {
    throw BadInput(fmt::format(
        "{}: no line has the column {}; allowed: names parted by commas, semicolons or tabs", path,
        column));
  }
  return rows;
}

}  // namespace crumple::app
