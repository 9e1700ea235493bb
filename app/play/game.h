#pragma once

#include "net/session.h"
#include "play/level.h"
#include "render/renderer.h"

namespace crumple::app {

struct GameOptions {
  int width = 1280;
  int height = 720;
  std::optional<Quality> quality{};  ///< Unset: by the kind of renderer.
  std::filesystem::path out{};       ///< For snapshots.
  /// For a networked game. It is called once the shaders are ready, and may give up with null.
  std::function<std::unique_ptr<Session>(Stage&)> go_online{};
};

/// Opens the window, and plays until it is closed.
void play(Level& level, const GameOptions& options);

}  // namespace crumple::app
