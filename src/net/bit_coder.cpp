#include "net/bit_coder.h"

#include <algorithm>

namespace crumple {

void BitCoder::bits(std::uint64_t& value, unsigned count) {
  if (is_reading_) {
    value = 0;
    require(count <= bits_left());
    if (!is_sound_) return;
  }
  for (unsigned done = 0; done < count;) {
    const auto offset = static_cast<unsigned>(position_ % 8);
    const unsigned taken = std::min(8 - offset, count - done);
    const std::uint64_t mask = (1U << taken) - 1;
    if (is_reading_) {
      value |= (std::uint64_t{input_[position_ / 8]} >> offset & mask) << done;
    } else {
      if (offset == 0) output_.push_back(0);
      output_.back() |= static_cast<std::uint8_t>((value >> done & mask) << offset);
    }
    done += taken;
    position_ += taken;
  }
}

void BitCoder::golomb(std::uint64_t& value, unsigned order) {
  const auto wanted = static_cast<unsigned>(std::bit_width(value >> order));
  unsigned width = 0;
  for (;; ++width) {
    std::uint64_t is_wider = width < wanted ? 1 : 0;
    bits(is_wider, 1);
    if (is_wider == 0) break;
    require(width + order < 64);
  }
  // The highest bit goes without saying.
  const unsigned count = width == 0 ? order : std::min(width + order - 1, 63U);
  bits(value, count);
  if (width > 0 && is_sound_) value |= std::uint64_t{1} << count;
}

void BitCoder::extensible(std::size_t& value, unsigned count) {
  const std::size_t escape = (std::size_t{1} << count) - 1;
  std::size_t first = std::min(value, escape);
  auto rest = static_cast<std::uint16_t>(value - first);
  fixed(first, count);
  if (first == escape) number(rest);
  value = first == escape ? escape + rest : first;
}

void BitCoder::real(float& value) {
  auto pattern = std::bit_cast<std::uint32_t>(value);
  fixed(pattern);
  value = std::bit_cast<float>(pattern);
}

void BitCoder::text(std::string& value, std::size_t most) {
  list(value, most, [&](char& letter) { fixed(letter); });
}

void BitCoder::blob(Bytes& value) {
  list(value, bits_left() / 8, [&](std::uint8_t& byte) { fixed(byte); });
}

}  // namespace crumple
