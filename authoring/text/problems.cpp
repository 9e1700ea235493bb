#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "crumple/authoring/typed_text.h"
#include "text/refusal.h"
#include "text/setting_reading.h"

namespace crumple::authoring {

std::vector<std::string_view> Problems::read_settings(const std::string& name,
                                                      const TomlValue& table,
                                                      std::span<const Setting> rows) {
  if (!table.is_table())
    refuse("it is not a table; allowed: settings, as crumple defaults lists them");
  std::vector<std::string_view> keys;
  std::set<std::string> given;
  const auto read = [&](const std::string& key, const TomlValue& value) {
    attempt(name + "." + key, value, [&] {
      if (!given.insert(lower_case(key)).second) refuse("it is given twice");
      keys.push_back(read_setting(rows, key, value));
    });
  };
  // A table is a setting's own value once its key is that of a row.
  const std::function<void(const std::string&, const TomlValue&)> descend =
      [&](const std::string& key, const TomlValue& value) {
        const auto lies_under = [&](const Setting& row) {
          return row.key.starts_with(lower_case(key) + ".");
        };
        if (!value.is_table() ||
            (key.find('.') != std::string::npos && std::ranges::none_of(rows, lies_under)))
          return read(key, value);
        for (const TomlValue& inner : value.items) descend(key + "." + inner.key, inner);
      };
  for (const TomlValue& value : table.items) descend(value.key, value);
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

bool Problems::attempt(const std::string& key, const TomlValue& value,
                       const std::function<void()>& read) {
  const std::size_t before = by_line_.size();
  try {
    read();
  } catch (const BadValue& problem) {
    add(problem.line, key, problem.what());
  } catch (const std::runtime_error& problem) {
    add(value.begin.line, key, problem.what());
  }
  return by_line_.size() == before;
}

bool Problems::read_table(const std::string& name, const TomlValue& node,
                          const std::vector<Key>& keys) {
  const std::size_t before = by_line_.size();
  std::vector<std::string> known;
  known.reserve(keys.size());
  for (const Key& key : keys) known.emplace_back(key.name);
  if (!node.is_table()) {
    add(node.begin.line, name,
        fmt::format("it is not a table; allowed: a table of {}", fmt::join(known, ", ")));
    return false;
  }

  const auto dotted = [&](std::string_view key) {
    return (name.empty() ? "" : name + ".") + std::string(key);
  };
  std::string suggested;
  for (const TomlValue& value : node.items) {
    const std::string given = lower_case(value.key);
    if (find_key(node, given) != &value) {
      add(value.begin.line, dotted(given), "it is given twice");
    } else if (std::ranges::count(known, given) == 0) {
      has_unknown_key_ = true;
      suggested += suggestion(given, known);
      add(value.begin.line, dotted(value.key),
          fmt::format("there is no such key; allowed: {}{}", fmt::join(known, ", "),
                      suggestion(given, known)));
    }
  }
  for (const Key& key : keys) {
    if (const TomlValue* value = find_key(node, key.name)) {
      attempt(dotted(key.name), *value, [&] { key.read(*value); });
    } else if (key.is_required &&
               suggested.find(fmt::format("\"{}\"", key.name)) == std::string::npos) {
      add(name.empty() ? 0 : node.begin.line, dotted(key.name), "it is missing");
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
      keys.push_back({first, [&row, &given](const TomlValue& value) {
                        read_setting(row, value);
                        given.emplace_back(row.key);
                      }});
    } else if (std::ranges::count(keys, first, &Key::name) == 0) {
      keys.push_back({first, [this, rows, inner = fmt::format("{}.{}", name, first),
                              &given](const TomlValue& table) {
                        read_table(inner, table, keys_for(rows, inner, given));
                      }});
    }
  }
  return keys;
}

Error Problems::error() const {
  return {fmt::to_string(fmt::join(by_line_ | std::views::values, "\n"))};
}

}  // namespace crumple::authoring
