#pragma once
/// States and events, as the report and the panel spell them.

#include "crumple/events.h"

namespace crumple::app {

inline const char* name_of(PartState state) {
  return std::array{"latched", "swinging", "off"}.at(static_cast<std::size_t>(state));
}

inline const char* name_of(GlassState state) {
  return std::array{"intact", "cracked", "broken"}.at(static_cast<std::size_t>(state));
}

inline const char* name_of(SceneryState state) {
  return std::array{"standing", "cracked", "broken", "yielded", "settled"}.at(
      static_cast<std::size_t>(state));
}

inline const char* name_of(SceneryEvent::Kind kind) {
  return std::array{"glass",          "prop_broken",     "prop_respawned", "prop_rolled_back",
                    "tree_hit",       "tree_yielded",    "tree_landed",    "tree_settled",
                    "tree_respawned", "tree_rolled_back"}
      .at(static_cast<std::size_t>(kind));
}

}  // namespace crumple::app
