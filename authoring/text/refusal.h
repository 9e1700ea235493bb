#pragma once
/// Inside this library, as in the parsers that it uses, bad input throws. Public functions turn
/// that into a `Result`.

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "crumple/result.h"

namespace crumple::authoring {

template <typename... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  std::string message = fmt::format(format, std::forward<Arguments>(arguments)...);
  // A null character in a name from a file would end the message there.
  std::ranges::replace(message, '\0', '?');
  throw std::runtime_error(message);
}

inline void check_range(std::string_view name, std::optional<float> value, float least,
                        float most) {
  if (value && !(*value >= least && *value <= most))
    refuse("{} is {:g}; allowed: {:g} to {:g}", name, *value, least, most);
}

template <typename T>
T or_refuse(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(result).value();
}

/// The result of `work`, or an error of `prefix` and what it threw.
template <typename Work>
auto guarded(const std::string& prefix, const Work& work) -> Result<decltype(work())> {
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const std::exception& thrown) {
    return Error{prefix + thrown.what()};
  }
}

}  // namespace crumple::authoring
