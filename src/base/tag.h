#pragma once

#include <algorithm>
#include <string_view>

#include "crumple/surfaces.h"

namespace crumple {

/// A tag without its letter case, which outlasts a change of set.
using TagId = Id<struct ImpactTagTag>;

inline TagId tag_named(std::string_view tag) { return {material_named(tag).value}; }

inline bool same_tag(std::string_view first, std::string_view second) {
  return first.size() == second.size() && tag_named(first) == tag_named(second);
}

/// Empty for a root.
inline std::string_view parent_tag(std::string_view tag) {
  const std::size_t dot = tag.rfind('.');
  return tag.substr(0, dot == std::string_view::npos ? 0 : dot);
}

/// Words with a dot between each two, and no spaces.
inline bool is_tag(std::string_view text) {
  return !text.empty() && text.front() != '.' && text.back() != '.' &&
         text.find("..") == std::string_view::npos &&
         std::ranges::none_of(text, [](unsigned char c) { return c <= ' '; });
}

}  // namespace crumple
