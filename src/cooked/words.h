#pragma once
/// Every number in a cooked file is a word of 32 bits, the lowest byte first.

#include "crumple/cooked.h"
#include "settings/numbers.h"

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

template <typename T>
concept Raw = std::is_same_v<T, std::string> || std::is_same_v<T, Bytes>;
template <typename T>
concept List = std::is_same_v<T, std::vector<typename T::value_type>>;

}  // namespace crumple::cooking
