// The only file that sees toml++.

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "crumple/authoring/typed_text.h"
#include "text/refusal.h"
#include "text/toml_values.h"

namespace crumple::authoring {
namespace {

constexpr std::size_t most_toml_values = 500'000;
constexpr std::ptrdiff_t most_toml_commas = 2'000'000;
/// Keys are looked up in any letter case, which takes time by the square of their number.
constexpr std::size_t most_table_keys = 1000;
constexpr std::size_t most_key_parts = 32;

[[noreturn]] void refuse_toml_values() {
  refuse("it has too many values; allowed: up to {}, and {} commas", most_toml_values,
         most_toml_commas);
}

[[noreturn]] void refuse_toml_depth() {
  refuse("a key has too many parts, or a value is nested too deeply; allowed: up to {}",
         most_key_parts);
}

/// toml++ recurses once for each part of a key, and tens of thousands would overflow the stack. A
/// comma ends a run of dots, so that a long list of numbers passes, unless the comma may lie in a
/// quoted part of a key. Keys nest through inline tables, so the long ones add up.
void check_dots(std::string_view text) {
  const auto is_quote = [](char letter) { return letter == '"' || letter == '\''; };
  std::size_t dots = 0;
  std::size_t dots_of_long_keys = 0;
  bool has_quoted_part = false;
  char before = '\n';
  for (const char letter : text) {
    if (letter == ' ' || letter == '\t') continue;
    if ((letter == '.' && is_quote(before)) || (before == '.' && is_quote(letter)))
      has_quoted_part = true;
    if (letter == '\n') has_quoted_part = false;
    if (letter == '\n' || (letter == ',' && !has_quoted_part)) dots = 0;
    if (letter == '=' && dots > most_key_parts) dots_of_long_keys += std::exchange(dots, 0);
    if (letter == '.' && ++dots + dots_of_long_keys > 4096) refuse_toml_depth();
    before = letter;
  }
}

/// Copies toml++'s tree and checks its limits. `values` counts those of the whole file.
TomlValue toml_value_of(const toml::node& node, std::size_t depth, std::size_t& values) {
  using enum TomlValue::Kind;
  if (depth > most_key_parts) refuse_toml_depth();
  const toml::source_region& source = node.source();
  TomlValue value{.file = source.path,
                  .begin = {source.begin.line, source.begin.column},
                  .end = {source.end.line, source.end.column}};
  const auto reserve = [&](std::size_t count) {
    values += count;
    if (values > most_toml_values) refuse_toml_values();
    value.items.reserve(count);
  };
  if (const toml::table* keys = node.as_table()) {
    if (keys->size() > most_table_keys)
      refuse("a table has {} keys; allowed: up to {}", keys->size(), most_table_keys);
    value.is_inline = keys->is_inline();
    reserve(keys->size());
    for (const auto& [key, item] : *keys)
      value.items.emplace_back(toml_value_of(item, depth + 1, values)).key = key.str();
  } else if (const toml::array* list = node.as_array()) {
    value.kind = array;
    reserve(list->size());
    for (const toml::node& item : *list)
      value.items.push_back(toml_value_of(item, depth + 1, values));
  } else if (const auto* text = node.as_string()) {
    value.kind = string;
    value.text = text->get();
  } else if (const auto* whole = node.as_integer()) {
    value.kind = integer;
    value.text = std::to_string(whole->get());
  } else if (const auto* number = node.as_floating_point()) {
    value.kind = real;
    value.text = fmt::format("{}", number->get());
  } else {
    value.kind = other;
    value.text = (std::ostringstream() << toml::node_view(node)).str();
  }
  return value;
}

/// The parser speaks of grammar, so its message starts with the likeliest remedy for the line.
std::string_view remedy_for(std::string_view line, std::string_view description) {
  const auto has = [&](auto... parts) { return (... || (line.find(parts) != line.npos)); };
  if (description.find("redefine") != std::string_view::npos) return "";
  if (has('\r')) return "save the file with LF or CRLF line ends, and not CR alone; ";
  if (description.find("escape") != std::string_view::npos ||
      description.find("unicode scalar") != std::string_view::npos || has("\\\""))
    return "in double quotes a backslash starts an escape, so write a path with / or in single "
           "quotes; ";
  if (has("\u201c", "\u201d", "\u201e", "\u2018", "\u2019"))
    return "write straight quotation marks in place of curly ones; ";
  if (has("\u00a0")) return "write plain spaces in place of no-break ones; ";
  if (has("True", "TRUE", "False", "FALSE")) return "write true and false in lower case; ";
  if (has('=') && line.find_first_of("\"'[{", line.find('=')) == std::string_view::npos)
    return "put text, or a number with a unit or a comma, in quotes; ";
  return "";
}

}  // namespace

Result<TomlValue> parse_toml(std::string_view bytes, const std::filesystem::path& path) {
  std::string_view text;
  try {
    if (bytes.size() > most_toml_bytes)
      refuse("it has {} bytes; allowed: up to {}", bytes.size(), most_toml_bytes);
    const Result<std::string_view> checked = utf8_text(bytes);
    if (!checked && path.has_extension() && extension_of(path) != ".toml")
      refuse("it is not a text file; allowed: a .toml file, which may name a model");
    text = or_refuse(checked);
    // toml++ cannot stop as it parses, and would first build a list of any length.
    if (std::ranges::count(text, ',') > most_toml_commas) refuse_toml_values();
    check_dots(text);
    std::size_t values = 0;
    return toml_value_of(toml::parse(std::string(text) + "\n", path.string()), 0, values);
  } catch (const toml::parse_error& problem) {
    for (std::size_t line = 1; line < problem.source().begin.line; ++line)
      text.remove_prefix(text.find('\n') + 1);
    const std::string_view line = trimmed(text.substr(0, text.find('\n')));
    return Error{fmt::format("{}:{}: it is not valid TOML: {}found the line \"{}\": {}",
                             path.string(), problem.source().begin.line,
                             remedy_for(line, problem.description()), line.substr(0, 80),
                             problem.description())};
  } catch (const std::exception& problem) {
    return Error{path.string() + ": " + problem.what()};
  }
}

Result<TomlValue> read_toml(const std::filesystem::path& path) {
  return read_and_parse(path, parse_toml);
}

}  // namespace crumple::authoring
