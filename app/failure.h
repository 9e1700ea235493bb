#pragma once
/// The two ways in which a command ends early. `main` prints the message and sets the status.

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "crumple/result.h"

namespace crumple::app {

/// Status 2: the arguments or an input file are at fault.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Status 1: the input was sound, but the run could not be done.
struct RunFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws `BadInput` with a formatted message.
template <typename... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  std::string message = fmt::format(format, std::forward<Arguments>(arguments)...);
  // A null character in a name from a file would end the message there.
  std::ranges::replace(message, '\0', '?');
  throw BadInput(message);
}

/// The value, or else throws `Failure` with `prefix` before the error's message.
template <typename Failure, typename T>
T or_throw(Result<T> result, const std::string& prefix = "") {
  if (!result) throw Failure(prefix + result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(result).value();
}

}  // namespace crumple::app
