#pragma once
/// A server's world between its runs: the library's save, labelled with the level and its cars.

#include "net/state_lock.h"
#include "scenario/save_label.h"
#include "scenario/stage.h"

namespace crumple::app {

/// All or nothing, and it refuses the state of another level or model. The cars stand where they
/// were. It returns a line for each thing that may not have come back as it was.
Result<std::vector<std::string>> load_state(Stage& stage, const LevelFingerprint& level,
                                            ByteSpan saved);

/// The file of `serve --state`, which no other server can have for as long as this lives.
class StateFile {
 public:
  /// `level` is as `--level` gives it. It throws for what is no file, or is another server's.
  StateFile(Stage& stage, const std::string& level, const std::string& path);

  /// False if the file is missing or empty. It throws for a state that it refuses. If anything is
  /// lost, or it may be another level's, it warns, and keeps the original beside the file.
  bool load();
  /// The file is replaced whole or not at all.
  Result<void> save();
  const std::filesystem::path& path() const { return lock_.file(); }

 private:
  Stage& stage_;
  LevelFingerprint level_;
  StateLock lock_;
};

}  // namespace crumple::app
