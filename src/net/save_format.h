#pragma once

#include "net/state_coding.h"

namespace crumple {

/// What a save holds. The save of a single body has exactly one entry in `bodies`.
struct SaveContents {
  bool is_world = false;
  std::vector<BodyRecord> bodies{};
  std::vector<SceneryUpdate> scenery{};
  Bytes game_data{};
  int version = 0;  ///< The format version of the bytes that were read.
};

/// Refuses contents that are too large for `read_save` to accept.
Result<void> check_size(const SaveContents& contents);
Bytes write_save(SaveContents contents);
/// If `is_world` is given, a save of the other kind is refused.
Result<SaveContents> read_save(ByteSpan bytes, std::optional<bool> is_world);

}  // namespace crumple
