#pragma once

#include "play/level.h"
#include "render/renderer.h"

namespace crumple::app {

struct GameOptions {
  int width = 1280;
  int height = 720;
  std::optional<Quality> quality{};  ///< Unset: by the kind of renderer.
  std::filesystem::path out{};       ///< For snapshots.
};

/// Opens the window, and plays until it is closed.
void play(Level& level, const GameOptions& options);

}  // namespace crumple::app
