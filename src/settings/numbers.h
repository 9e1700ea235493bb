#pragma once
/// Values that are nothing but a fixed run of numbers, which is how cooked files, fingerprints and
/// the C API all take them.

#include <array>
#include <optional>

#include "crumple/geometry.h"

namespace crumple {

/// How many numbers make up a value of fixed size. 0 for any other type.
template <typename T>
inline constexpr std::size_t number_count = std::is_arithmetic_v<T> || std::is_enum_v<T> ? 1 : 0;
template <typename T, std::size_t Count>
inline constexpr std::size_t number_count<std::array<T, Count>> = Count * number_count<T>;
template <glm::length_t Count>
inline constexpr std::size_t number_count<glm::vec<Count, float>> = Count;
template <>
inline constexpr std::size_t number_count<Angle> = 1;
template <>
inline constexpr std::size_t number_count<Box> = 6;
template <>
inline constexpr std::size_t number_count<Mat3> = 9;

/// Calls `visit` with each of those numbers in order. An angle gives its radians.
template <typename T>
void each_number(T& value, const auto& visit) {
  if constexpr (std::is_same_v<T, Angle>) {
    visit(value.radians);
  } else if constexpr (std::is_same_v<T, Box>) {
    each_number(value.min, visit);
    each_number(value.max, visit);
  } else if constexpr (requires { T::length(); }) {
    for (glm::length_t index = 0; index < T::length(); ++index) each_number(value[index], visit);
  } else if constexpr (std::is_class_v<T>) {
    for (auto& item : value) each_number(item, visit);
  } else {
    visit(value);
  }
}

template <typename T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

}  // namespace crumple
