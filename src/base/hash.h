#pragma once

#include <cstdint>

namespace crumple {

/// FNV-1a over whole numbers rather than bytes, so that byte order does not matter.
class Hash {
 public:
  void add(std::uint64_t number) {
    value_ = (value_ ^ number) * 0x100000001b3ULL;
    value_ ^= value_ >> 29U;  // Lets high bits reach the low ones.
  }
  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xcbf29ce484222325ULL;
};

/// Spreads every bit of `x` over the result. The shaders and the point-hit kernel do the same.
constexpr std::uint32_t scramble(std::uint32_t x) {
  x = (x ^ (x >> 16U)) * 0x7feb352dU;
  x = (x ^ (x >> 15U)) * 0x846ca68bU;
  return x ^ (x >> 16U);
}

}  // namespace crumple
