#pragma once

#include <cstdint>
#include <initializer_list>

namespace crumple {

/// FNV-1a over whole numbers rather than bytes, so that byte order does not matter.
class Hash {
 public:
  template <typename Numbers = std::initializer_list<std::uint64_t>>
  static std::uint64_t of(const Numbers& numbers) {
    Hash hash;
    for (const std::uint64_t number : numbers) hash.add(number);
    return hash.value();
  }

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
