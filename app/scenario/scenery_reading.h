#pragma once

#include "loading/loading.h"
#include "scenario/names.h"
#include "scenario/reading.h"

namespace crumple::app {

/// Reads `[[prop]]` and `[[tree]]` tables. Those that name the same file share its model.
class SceneryReader {
 public:
  SceneryReader(const ScenarioRequest& request, authoring::Problems& problems, Scenario& scenario,
                const Overrides& overrides)
      : request_(request), problems_(problems), scenario_(scenario), overrides_(overrides) {}

  /// Each adds a group.
  void read_prop(Node table, ScenarioNames& names);
  void read_tree(Node table, ScenarioNames& names);

 private:
  Key model_key(bool is_tree, SceneryGroup& group);
  void count_in(Node table, const std::string& kind);

  const ScenarioRequest& request_;
  authoring::Problems& problems_;
  Scenario& scenario_;
  const Overrides& overrides_;
  std::map<std::pair<bool, std::string>, std::shared_ptr<const SceneryModel>> loaded_;
  std::size_t placed_ = 0;
};

}  // namespace crumple::app
