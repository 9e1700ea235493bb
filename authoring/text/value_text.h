#pragma once
/// Values as they are written in both TOML and JSON. Numbers read back to the same bits.

#include <array>
#include <span>
#include <string>

#include "crumple/geometry.h"

namespace crumple::authoring {

/// Of the built-in kinds of body, in order.
inline constexpr std::array<std::string_view, 7> kind_names{"world", "vehicle", "character", "prop",
                                                            "tree",  "part",    "debris"};
inline constexpr std::array<std::string_view, 2> tree_mode_names{"fell", "bend"};
inline constexpr std::array<std::string_view, 2> crush_model_names{"speed", "force"};

std::string text_of(std::string_view text);
std::string text_of(float number);
std::string text_of(Vec3 point);

template <typename T>
std::string list_text(const T& items) {
  std::string list;
  for (const auto& item : items) list += (list.empty() ? "" : ", ") + text_of(item);
  return "[" + list + "]";
}

}  // namespace crumple::authoring
