#pragma once

#include <optional>
#include <variant>

namespace crumple {

/// A variant that holds the default value of its alternative `index`, or nothing if it has no such
/// alternative.
template <typename Variant, std::size_t Index = 0>
std::optional<Variant> default_alternative(std::size_t index) {
  if (index == Index) return Variant(std::in_place_index<Index>);
  if constexpr (Index + 1 < std::variant_size_v<Variant>)
    return default_alternative<Variant, Index + 1>(index);
  return std::nullopt;
}

/// For `std::visit`, with one function for each alternative. A missing one does not compile.
template <typename... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};

}  // namespace crumple
