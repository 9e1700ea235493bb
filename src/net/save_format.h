#pragma once

#include "net/state_coding.h"

namespace crumple {

/// What a save holds. One of a body has that body alone.
struct SaveContents {
  bool is_world = false;
  std::vector<BodyRecord> bodies{};
  std::vector<SceneryNews> scenery{};
  Bytes game_data{};
  int version = 0;  ///< Of the bytes that it was read from.
};

/// Whether it is within the limits of `read_save`.
Result<void> check_size(const SaveContents& contents);
Bytes write_save(SaveContents contents);
/// With `is_world` given, it refuses the other kind.
Result<SaveContents> read_save(ByteSpan bytes, std::optional<bool> is_world);

}  // namespace crumple
