#pragma once

#include <algorithm>

#include "crumple/bytes.h"

namespace crumple {

/// How likely a bit is to be 0. It learns quickly at first, and then ever more slowly.
struct BitProbability {
  void learn(bool bit) {
    const int pace = seen + 2;
    zero = static_cast<std::uint16_t>(
        std::clamp(zero + ((bit ? 0 : 65535) - zero) / pace, 256, 65535 - 256));
    if (seen < 60) ++seen;
  }

  std::uint16_t zero = 32768;
  std::uint16_t seen = 0;
};

/// A binary arithmetic coder that writes or reads, as `BitCoder` does.
class RangeCoder {
 public:
  RangeCoder() = default;
  explicit RangeCoder(ByteSpan bytes) : input_(bytes), is_reading_(true) {
    for (int byte = 0; byte < 4; ++byte) pull();
  }

  /// False once the reader has run further past the end than valid input allows.
  bool is_sound() const { return read_ <= input_.size() + 3; }

  /// Each codes one bit, and returns the bit that was read or written.
  bool uniform(bool bit) { return code(bit, 32768); }
  bool adaptive(bool bit, BitProbability& chances) {
    bit = code(bit, chances.zero);
    chances.learn(bit);
    return bit;
  }

  Bytes finish() {
    // A reader takes zeros beyond the end, so one byte puts it between the bounds.
    output_.push_back(static_cast<std::uint8_t>((low_ >> 24U) + 1));
    return std::move(output_);
  }

 private:
  void pull() {
    value_ = value_ << 8U | (read_ < input_.size() ? input_[read_] : 0U);
    ++read_;
  }

  bool code(bool bit, std::uint32_t zero) {
    const auto middle =
        low_ + static_cast<std::uint32_t>(std::uint64_t{high_ - low_} * zero >> 16U);
    if (is_reading_) bit = value_ > middle;
    if (bit) {
      low_ = middle + 1;
    } else {
      high_ = middle;
    }
    for (; (low_ ^ high_) >> 24U == 0; low_ <<= 8U, high_ = high_ << 8U | 0xffU) {
      if (is_reading_) {
        pull();
      } else {
        output_.push_back(static_cast<std::uint8_t>(low_ >> 24U));
      }
    }
    return bit;
  }

  ByteSpan input_;
  Bytes output_;
  std::size_t read_ = 0;
  std::uint32_t low_ = 0;
  std::uint32_t high_ = ~0U;
  std::uint32_t value_ = 0;
  bool is_reading_ = false;
};

}  // namespace crumple
