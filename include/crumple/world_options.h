#pragma once

#include <functional>
#include <string_view>

#include "crumple/memory.h"
#include "crumple/world_settings.h"

namespace crumple {

enum class NetworkRole {
  authority,         ///< A single player, or a listen server.
  dedicated_server,  ///< An authority with no debris, which plays nothing.
  client,            ///< It predicts its own damage, and the authority corrects it.
};

struct WorldOptions {
  WorldSettings settings{};          ///< `World::set_settings` changes them later.
  Memory memory = default_memory();  ///< Must outlive the world.
  /// Receives warnings, on the thread that calls the world.
  std::function<void(std::string_view)> log{};
  std::uint32_t seed = 0;  ///< Varies the noise of point hits, the throw of debris, and sounds.
  NetworkRole role = NetworkRole::authority;  ///< The world's part in a networked game.
};

}  // namespace crumple
