#pragma once
/// The two ways in which a command ends early. `main` prints the message and sets the status.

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

/// The value, or else throws `Failure` with `prefix` before the error's message.
template <typename Failure, typename T>
T or_throw(Result<T> result, const std::string& prefix = "") {
  if (!result) throw Failure(prefix + result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(result).value();
}

}  // namespace crumple::app
