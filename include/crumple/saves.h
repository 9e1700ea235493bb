#pragma once
/// Saves of a body that is in no world. `World::save` makes the same format, and
/// docs/saves.md describes it.

#include "crumple/body.h"
#include "crumple/bytes.h"

namespace crumple {

/// The newest version of the format, which is the one that is written.
inline constexpr int save_version = 1;

/// Its dents, paint, dirt, parts and glass.
CRUMPLE_API Bytes save(const Body& body);
/// All or nothing. It is exact unless the definition has changed: then it is resampled as by
/// `Body::copy_from`. It starts a new epoch.
CRUMPLE_API Result<void> load(Body& body, ByteSpan saved);

struct SaveSummary {
  int version = 0;
  bool is_world = false;
  std::size_t bodies = 0;
  std::size_t scenery_changes = 0;
  Bytes own_bytes{};  ///< Those that the game gave to `World::save`.
};

/// Whether the bytes begin as a save does, of any version.
CRUMPLE_API bool looks_like_save(ByteSpan bytes);
/// Reads a save in full, and changes nothing.
CRUMPLE_API Result<SaveSummary> inspect_save(ByteSpan saved);

}  // namespace crumple
