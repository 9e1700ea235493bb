#pragma once

#include <map>
#include <set>

#include "scenario/keys.h"

namespace crumple::app {

/// The names of a scenario's things. They go into the report, and a vehicle's into those of files.
class ScenarioNames {
 public:
  /// Reserves every name in the file, so that `spare` never hands one of them out.
  void reserve(const TomlValue& root);
  /// The key `name`.
  Key key(std::string& to);
  /// A new name, such as "car2", for something that the file leaves unnamed.
  std::string spare(const std::string& stem);

 private:
  std::set<std::string> names_{"ground"};
  std::set<std::string> reserved_;
  std::map<std::string, int> spare_numbers_;  ///< The last that was tried after each stem.
};

}  // namespace crumple::app
