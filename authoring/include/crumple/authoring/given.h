#pragma once

#include <algorithm>

#include "crumple/settings.h"

namespace crumple::authoring {

/// Some of the settings of a `T`, to be laid over guesses or defaults.
template <typename T>
struct Given {
  T values{};                       ///< Only the settings that `keys` names are used.
  std::vector<std::string> keys{};  ///< The dotted keys of the settings that were given.

  bool has(std::string_view key) const { return std::ranges::count(keys, key) != 0; }

  void apply_to(T& target) const {
    T source = values;
    const std::vector<Setting> from = settings_of(source);
    const std::vector<Setting> to = settings_of(target);
    for (std::size_t row = 0; row < to.size(); ++row) {
      if (has(to[row].key)) to[row].take_value_of(from[row]);
    }
  }

  void apply_to(Given& target) const {
    apply_to(target.values);
    target.keys.insert(target.keys.end(), keys.begin(), keys.end());
  }
};

}  // namespace crumple::authoring
