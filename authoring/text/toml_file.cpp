#include "text/toml_file.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "crumple/authoring/files.h"
#include "text/refusal.h"
#include "text/words.h"

namespace crumple::authoring {
namespace {

/// In TOML a backslash starts an escape, but in the value of `key` it is Windows's separator.
void mend_paths(std::string& line, std::string_view key) {
  const std::string lower = lower_case(line);
  for (std::size_t at = 0; (at = lower.find(key, at)) != std::string::npos;) {
    at = lower.find_first_not_of(" \t\"", at + key.size());
    if (at == std::string::npos || line[at] != '=') continue;
    at = lower.find_first_not_of(" \t", at + 1);
    if (at == std::string::npos || (line[at] != '"' && line[at] != '\'')) continue;
    for (const char quote = line[at++]; at < line.size() && line[at] != quote; ++at) {
      if (line[at] == '\\') line[at] = '/';
    }
  }
}

/// Mends what editors and web pages do to a line, and TOML does not allow.
std::string mended_line(std::string line) {
  for (std::size_t at = 0; (at = line.find("\u00a0")) < line.find_first_of("\"'");)
    line.replace(at, 2, " ");
  for (const std::string_view key : {"model", "surfaces", "definition", "species", "set", "sound"})
    mend_paths(line, key);
  return line + "\n";
}

std::string mended(std::string_view text) {
  std::string lines;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    lines += mended_line(std::string(text.substr(start, end - start)));
    start = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
  }
  return lines;
}

}  // namespace

Result<toml::table> parse_toml(std::string bytes, const std::filesystem::path& path) {
  if (bytes.size() > most_toml_bytes) {
    return Error{fmt::format("{}: it has {} bytes; allowed: up to {}", path.string(), bytes.size(),
                             most_toml_bytes)};
  }
  try {
    return toml::parse(mended(to_utf8(std::move(bytes))), path.string());
  } catch (const toml::parse_error& problem) {
    return Error{fmt::format("{}:{}: it is not valid TOML: {}", path.string(),
                             problem.source().begin.line, problem.description())};
  }
}

Result<toml::table> read_toml(const std::filesystem::path& path) {
  Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.error();
  return parse_toml(std::move(bytes).value(), find_path(path));
}

std::filesystem::path to_path(const toml::node& node) {
  const std::string written = to_text(node);
  if (trimmed(written).empty()) throw BadValue(node, "it is empty; allowed: the path of a file");
  const auto& file = node.source().path;
  return find_path(file ? std::filesystem::path(*file).parent_path() / written
                        : std::filesystem::path(written));
}

std::filesystem::path to_model(const toml::node& node) {
  const std::filesystem::path written = to_text(node);
  if (trimmed(written.string()).empty()) refuse("it is empty; allowed: the path of a model");
  return written.has_extension() ? to_path(node) : written;
}

void check_format(const toml::node& node, int newest) {
  const float format = to_quantity(node, Unit::none, 1);
  if (format > static_cast<float>(newest)) {
    refuse("found {}, from a newer Crumple; allowed: up to {}", format, newest);
  }
}

void Problems::add(std::size_t line, const std::string& key, std::string_view message) {
  const std::string place = line == 0 ? path_.string() : fmt::format("{}:{}", path_.string(), line);
  // A problem in another file, which this one names, may run to several lines.
  for (std::size_t start = 0; start < message.size();) {
    const std::size_t end = std::min(message.find('\n', start), message.size());
    by_line_.emplace(line, fmt::format("{}: {}{}{}", place, key, key.empty() ? "" : ": ",
                                       message.substr(start, end - start)));
    start = end + 1;
  }
}

bool Problems::attempt(const std::string& key, const toml::node& value,
                       const std::function<void()>& read) {
  const std::size_t before = by_line_.size();
  try {
    read();
  } catch (const BadValue& problem) {
    add(problem.line, key, problem.what());
  } catch (const std::runtime_error& problem) {
    add(value.source().begin.line, key, problem.what());
  }
  return by_line_.size() == before;
}

bool Problems::read_table(const std::string& name, const toml::node& node,
                          const std::vector<Key>& keys) {
  const std::size_t before = by_line_.size();
  std::vector<std::string> known;
  known.reserve(keys.size());
  for (const Key& key : keys) known.emplace_back(key.name);
  const toml::table* table = node.as_table();
  if (table == nullptr) {
    add(node.source().begin.line, name,
        fmt::format("it is not a table; allowed: a table of {}", fmt::join(known, ", ")));
    return false;
  }

  const auto dotted = [&](std::string_view key) {
    return (name.empty() ? "" : name + ".") + std::string(key);
  };
  std::string suggested;
  for (const auto& [key, value] : *table) {
    const std::string given = lower_case(key.str());
    if (find_key(*table, given) != &value) {
      add(value.source().begin.line, dotted(given), "it is given twice");
    } else if (std::ranges::count(known, given) == 0) {
      has_unknown_key_ = true;
      suggested += suggestion(given, known);
      add(value.source().begin.line, dotted(key.str()),
          fmt::format("there is no such key; allowed: {}{}", fmt::join(known, ", "),
                      suggestion(given, known)));
    }
  }
  for (const Key& key : keys) {
    if (const toml::node* value = find_key(*table, key.name)) {
      attempt(dotted(key.name), *value, [&] { key.read(*value); });
    } else if (key.is_required &&
               suggested.find(fmt::format("\"{}\"", key.name)) == std::string::npos) {
      add(name.empty() ? 0 : node.source().begin.line, dotted(key.name), "it is missing");
    }
  }
  return by_line_.size() == before;
}

std::vector<Problems::Key> Problems::keys_for(std::span<const Setting> rows,
                                              const std::string& name,
                                              std::vector<std::string>& given) {
  std::vector<Key> keys;
  for (const Setting& row : rows) {
    if (!row.key.starts_with(name + ".")) continue;
    const std::string_view rest = row.key.substr(name.size() + 1);
    const std::string_view first = rest.substr(0, rest.find('.'));
    if (first == rest) {
      keys.push_back({first, [&row, &given](const toml::node& value) {
                        read_setting(row, value);
                        given.emplace_back(row.key);
                      }});
    } else if (std::ranges::count(keys, first, &Key::name) == 0) {
      keys.push_back({first, [this, rows, inner = fmt::format("{}.{}", name, first),
                              &given](const toml::node& table) {
                        read_table(inner, table, keys_for(rows, inner, given));
                      }});
    }
  }
  return keys;
}

Error Problems::error() const {
  std::vector<std::string> lines;
  lines.reserve(by_line_.size());
  for (const auto& [line, problem] : by_line_) lines.push_back(problem);
  return {fmt::format("{}", fmt::join(lines, "\n"))};
}

}  // namespace crumple::authoring
