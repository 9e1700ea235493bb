#pragma once
/// Text as people type it, and names that match in any letter case.

#include <span>
#include <string>

#include "crumple/result.h"

namespace crumple::authoring {

/// A text file's bytes without their byte-order mark. Anything but UTF-8 is an error, which gives
/// the line and the remedy.
Result<std::string_view> utf8_text(std::string_view bytes);

/// Only ASCII letters change.
std::string lower_case(std::string_view text);
/// Ignores the case of ASCII letters.
bool same_name(std::string_view first, std::string_view second);
/// Without the spaces, tabs and line ends around it.
std::string_view trimmed(std::string_view text);
/// Trimmed, and with the spaces and minus signs of word processors as a keyboard has them.
std::string plain_text(std::string_view text);

/// `; did you mean "NEAREST"?`, or nothing if none of `known` is near.
std::string suggestion(std::string_view found, std::span<const std::string> known);

}  // namespace crumple::authoring
