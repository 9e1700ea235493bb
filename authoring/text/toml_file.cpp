#include "text/toml_file.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "crumple/authoring/files.h"
#include "text/refusal.h"
#include "text/toml_mending.h"
#include "text/words.h"

namespace crumple::authoring {
namespace {

/// Keys are looked up in any letter case, which takes time by the square of their number.
void check_key_counts(const toml::node& node) {
  constexpr std::size_t most_keys = 1000;
  if (const toml::array* list = node.as_array()) std::ranges::for_each(*list, check_key_counts);
  const toml::table* table = node.as_table();
  if (table == nullptr) return;
  if (table->size() > most_keys)
    refuse("a table has {} keys; allowed: up to {}", table->size(), most_keys);
  for (const auto& [key, value] : *table) check_key_counts(value);
}

/// The parser speaks of grammar, so the line is shown, with the likeliest cure.
std::string syntax_message(std::string_view text, const toml::parse_error& problem) {
  for (std::size_t line = 1; line < problem.source().begin.line; ++line)
    text.remove_prefix(text.find('\n') + 1);
  const std::string_view line = trimmed(text.substr(0, text.find('\n')));
  const std::size_t equals = line.find('=');
  const bool lacks_quotes = equals != std::string_view::npos &&
                            problem.description().find("redefine") == std::string_view::npos &&
                            line.find_first_of("\"'[{", equals) == std::string_view::npos;
  return fmt::format(
      "found the line \"{}\": {}{}", line.substr(0, 80), problem.description(),
      lacks_quotes ? "; put text, or a number with a unit or a comma, in quotes" : "");
}

}  // namespace

Result<toml::table> parse_toml(std::string bytes, const std::filesystem::path& path) {
  const Result<std::string> text = guarded(path.string() + ": ", [&] {
    if (bytes.size() > most_toml_bytes)
      refuse("it has {} bytes; allowed: up to {}", bytes.size(), most_toml_bytes);
    const std::string plain = to_utf8(std::move(bytes));
    if (plain.find('\0') != std::string::npos)
      refuse("it is not a text file; allowed: a .toml file, which may name a model");
    return mended_toml(plain) + "\n";
  });
  if (!text) return text.error();
  try {
    toml::table root = toml::parse(text.value(), path.string());
    const Result<void> checked = guarded(path.string() + ": ", [&] { check_key_counts(root); });
    if (!checked) return checked.error();
    return root;
  } catch (const toml::parse_error& problem) {
    return Error{fmt::format("{}:{}: it is not valid TOML: {}", path.string(),
                             problem.source().begin.line, syntax_message(text.value(), problem))};
  }
}

Result<toml::table> read_toml(const std::filesystem::path& path) {
  return read_and_parse(path, parse_toml);
}

std::filesystem::path to_path(const toml::node& node) {
  std::string written(trimmed(to_text(node)));
  if (written.empty()) throw BadValue(node, "it is empty; allowed: the path of a file");
  if (written.find('\0') != std::string::npos)
    throw BadValue(node, "it holds a null character; allowed: the path of a file");
  std::ranges::replace(written, '\\', '/');
  const auto& file = node.source().path;
  return find_path(file ? std::filesystem::path(*file).parent_path() / written
                        : std::filesystem::path(written));
}

std::filesystem::path to_model(const toml::node& node) {
  const std::filesystem::path written = trimmed(to_text(node));
  if (written.empty()) refuse("it is empty; allowed: the path of a model");
  return written.has_extension() ? to_path(node) : written;
}

void check_format(const toml::node& node, int newest) {
  const float format = to_quantity(node, Unit::none, 1);
  if (format > static_cast<float>(newest)) {
    refuse("found {}, from a newer Crumple; allowed: up to {}", format, newest);
  }
}

std::vector<std::string_view> Problems::read_settings(const std::string& name,
                                                      const toml::node& table,
                                                      std::span<const Setting> rows) {
  if (!table.is_table())
    refuse("it is not a table; allowed: settings, as crumple defaults lists them");
  std::vector<std::string_view> keys;
  std::vector<std::string> given;
  const auto read = [&](const std::string& key, const toml::node& value) {
    attempt(name + "." + key, value, [&] {
      if (std::ranges::count(given, lower_case(key)) != 0) refuse("it is given twice");
      given.push_back(lower_case(key));
      keys.push_back(read_setting(rows, key, value));
    });
  };
  // A table is a setting's own value once its key is that of a row.
  const std::function<void(const std::string&, const toml::node&)> descend =
      [&](const std::string& key, const toml::node& value) {
        const auto lies_under = [&](const Setting& row) {
          return row.key.starts_with(lower_case(key) + ".");
        };
        if (!value.is_table() ||
            (key.find('.') != std::string::npos && std::ranges::none_of(rows, lies_under)))
          return read(key, value);
        for (const auto& [inner, held] : *value.as_table())
          descend(fmt::format("{}.{}", key, inner.str()), held);
      };
  for (const auto& [first, value] : *table.as_table()) descend(std::string(first.str()), value);
  return keys;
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
