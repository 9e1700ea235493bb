#pragma once
/// Whether a state is that of a level and its models, which may have been edited or renamed since.

#include "scenario/save_label.h"
#include "scenario/scenario.h"

namespace crumple::app {

/// `source` is the level's file, or the name of a shipped one.
LevelFingerprint level_fingerprint(const std::string& source, const Scenario& scenario);

struct StateMatch {
  /// A line for each way in which it belongs to another level or model.
  std::vector<std::string> differences;
  /// A line for each mismatch that an edit of the same level would also explain.
  std::vector<std::string> warnings;
};

StateMatch match_state(const SaveSummary& state, const SaveLabel& label, const Lab& lab,
                       const LevelFingerprint& level);

}  // namespace crumple::app
