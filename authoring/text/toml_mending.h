#pragma once

#include <string>

namespace crumple::authoring {

inline constexpr std::size_t most_toml_values = 500'000;
inline constexpr std::size_t most_key_parts = 32;

/// Mends what editors, web pages and Windows do to TOML: line endings, typeset spaces and quotation
/// marks, `True`, and backslashes in paths. Every line and column stays where it was.
/// Refuses a text past the limits above, since the parser would take all memory or stack for it.
std::string mended_toml(std::string_view text);

}  // namespace crumple::authoring
