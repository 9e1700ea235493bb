#pragma once
/// Every number in a cooked file is a word of 32 bits, the lowest byte first.

#include <array>

#include "crumple/cooked.h"

namespace crumple::cooking {

inline constexpr std::size_t word_size = 4;

/// A file begins with the mark, its version and its size, and ends with its checksum.
inline constexpr std::string_view mark = "CRUMCOOK";
inline constexpr std::size_t version_offset = mark.size();
inline constexpr std::size_t size_offset = version_offset + word_size;
inline constexpr std::size_t header_size = size_offset + word_size;

inline std::uint32_t word_at(ByteSpan bytes, std::size_t offset) {
  const auto byte = [&](unsigned place) {
    return std::uint32_t{bytes[offset + place]} << 8 * place;
  };
  return byte(0) | byte(1) | byte(2) | byte(3);
}

inline void set_word(Bytes& bytes, std::size_t offset, std::size_t word) {
  for (unsigned place = 0; place < word_size; ++place)
    bytes[offset + place] = static_cast<std::uint8_t>(word >> 8 * place);
}

/// How many words a value of fixed size has. 0 for any other.
template <typename T>
inline constexpr std::size_t words_in = std::is_arithmetic_v<T> || std::is_enum_v<T> ? 1 : 0;
template <typename T, std::size_t Count>
inline constexpr std::size_t words_in<std::array<T, Count>> = Count * words_in<T>;
template <glm::length_t Count>
inline constexpr std::size_t words_in<glm::vec<Count, float>> = Count;
template <>
inline constexpr std::size_t words_in<Angle> = 1;
template <>
inline constexpr std::size_t words_in<Box> = 6;
template <>
inline constexpr std::size_t words_in<Mat3> = 9;

/// Visits the numbers of a value of fixed size.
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
concept Raw = std::is_same_v<T, std::string> || std::is_same_v<T, Bytes>;
template <typename T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;
template <typename T>
concept List = std::is_same_v<T, std::vector<typename T::value_type>>;

}  // namespace crumple::cooking
