#pragma once

#include <concepts>
#include <cstdio>
#include <string>
#include <string_view>

#include "crumple/geometry.h"
#include "crumple/result.h"

namespace crumple {

inline void append(std::string& text, std::string_view part) { text += part; }

void append(std::string& text, std::integral auto number) { text += std::to_string(number); }

inline void append(std::string& text, double number) {
  char digits[32];
  text.append(digits, static_cast<std::size_t>(std::snprintf(digits, sizeof digits, "%g", number)));
}

inline void append(std::string& text, Vec3 v) {
  for (int axis = 0; axis < 3; ++axis) {
    text += axis == 0 ? "(" : ", ";
    append(text, v[axis]);
  }
  text += ")";
}

/// An error whose message is the words, numbers and vectors given, run together.
template <typename... Parts>
Error error_of(const Parts&... parts) {
  Error error;
  (append(error.message, parts), ...);
  return error;
}

/// The first of some checks that failed, or success. All of them are run.
inline Result<void> first_error(std::initializer_list<Result<void>> results) {
  for (const Result<void>& result : results) {
    if (!result) return result;
  }
  return {};
}

}  // namespace crumple
