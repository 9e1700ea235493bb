#pragma once

#include <span>
#include <string>
#include <vector>

namespace crumple::authoring {

/// Only ASCII letters change.
std::string lower_case(std::string_view text);
bool same_name(std::string_view first, std::string_view second);
std::string_view trimmed(std::string_view text);
/// Trimmed, and with the spaces and minus signs of word processors as a keyboard has them.
std::string plain_text(std::string_view text);

/// The lower-case words of a name: "BodyDoorRColor1" has body, door, r and color.
std::vector<std::string> words_of(std::string_view name);

/// `; did you mean "NEAREST"?`, or nothing if none of `known` is near.
std::string suggestion(std::string_view found, std::span<const std::string> known);

/// A text file's bytes as UTF-8 with no byte-order mark, from UTF-8, UTF-16 or Windows-1252.
std::string to_utf8(std::string bytes);

}  // namespace crumple::authoring
