#pragma once

#include <map>
#include <set>

#include "scenario/keys.h"

namespace crumple::app {

/// The names of a scenario's things. They go into the report, and a vehicle's into those of files.
class ScenarioNames {
 public:
  /// So that no name that the file gives is handed to something unnamed before it.
  void reserve(const toml::table& root);
  /// The key `name`.
  Key key(std::string& to);
  /// For something that has none.
  std::string spare(const std::string& stem);

 private:
  std::set<std::string> names_{"ground"};
  std::set<std::string> reserved_;
  std::map<std::string, int> spare_numbers_;  ///< The last that was tried after each stem.
};

}  // namespace crumple::app
