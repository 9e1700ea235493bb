#pragma once

#include "commands/loading.h"
#include "scenario/keys.h"
#include "scenario/reading.h"

namespace crumple::app {

/// Reads `[[prop]]` and `[[tree]]` tables. Those that name the same file share its model.
class SceneryReader {
 public:
  SceneryReader(const ScenarioRequest& request, authoring::Problems& problems, Scenario& scenario,
                const Overrides& overrides)
      : request_(request), problems_(problems), scenario_(scenario), overrides_(overrides) {}

  /// Each adds a group, whose name `name_key` reads.
  void read_prop(Node table, const std::function<Key(std::string&)>& name_key);
  void read_tree(Node table, const std::function<Key(std::string&)>& name_key);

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
