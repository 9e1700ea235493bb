#pragma once

#include <bit>
#include <limits>
#include <optional>
#include <string>

#include "crumple/bytes.h"

namespace crumple {

/// Writes values as bits, the lowest first, or reads them back. One function describes a layout for
/// both, so they cannot disagree. After a failure it reads zeros.
class BitCoder {
 public:
  /// Makes a writer.
  BitCoder() = default;
  explicit BitCoder(ByteSpan bytes) : input_(bytes), is_reading_(true) {}

  bool is_reading() const { return is_reading_; }
  bool is_sound() const { return is_sound_; }
  /// Whether every byte has been read, with no failure.
  bool is_done() const { return is_sound_ && bits_left() < 8; }
  void require(bool holds) { is_sound_ = is_sound_ && holds; }
  Bytes take() { return std::move(output_); }

  void flag(bool& value) { fixed(value, 1); }
  /// A value that is one of two, as a flag.
  template <typename T>
  void either(T& value, std::type_identity_t<T> unset, std::type_identity_t<T> set) {
    bool is_set = value == set;
    flag(is_set);
    value = is_set ? set : unset;
  }
  void real(float& value);
  /// An unsigned number or an enumeration, in `count` bits.
  template <typename T>
  void fixed(T& value, unsigned count = 8 * sizeof(T)) {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): only `count` bits are coded.
    auto wide = static_cast<std::uint64_t>(value);
    bits(wide, count);
    value = static_cast<T>(wide);
  }
  /// Any whole number. Those under 2 to the power `order` take `order` + 1 bits, and each doubling
  /// two more. A sign takes the lowest bit.
  template <typename T>
  void number(T& value, unsigned order = 0) {
    auto wide = static_cast<std::uint64_t>(value);
    if constexpr (std::is_signed_v<T>) wide = value < 0 ? ~(wide << 1U) : wide << 1U;
    golomb(wide, order);
    require(wide <= std::numeric_limits<std::make_unsigned_t<T>>::max());
    if constexpr (std::is_signed_v<T>) wide = (wide & 1U) != 0 ? ~(wide >> 1U) : wide >> 1U;
    value = static_cast<T>(wide);
  }
  /// A number under 2 to the power `count`, less 1, takes `count` bits, as with `fixed`. The
  /// highest pattern is an escape, which the rest of a larger number follows.
  void extensible(std::size_t& value, unsigned count);
  /// A number that is usually a little under `base`.
  void below(std::uint32_t base, std::uint32_t& value) {
    std::uint32_t gap = base - value;
    number(gap);
    value = base - gap;
  }

  /// Each item takes at least a bit, so a list cannot claim more memory than its bytes warrant.
  template <typename List, typename Each>
  void list(List& items, std::size_t most, const Each& each) {
    std::size_t count = items.size();
    number(count);
    if (is_reading_) {
      require(count <= most && count <= bits_left());
      items.clear();
    }
    for (std::size_t index = 0; index < count && is_sound_; ++index) {
      if (is_reading_) items.push_back({});
      each(items[index]);
    }
  }
  template <typename T, typename Each>
  void maybe(std::optional<T>& value, const Each& each) {
    bool has_value = value.has_value();
    flag(has_value);
    if (!has_value) return value.reset();
    each(value ? *value : value.emplace());
  }
  void text(std::string& value, std::size_t most);
  void blob(Bytes& value);

 private:
  void bits(std::uint64_t& value, unsigned count);
  void golomb(std::uint64_t& value, unsigned order);
  std::size_t bits_left() const { return 8 * input_.size() - position_; }

  ByteSpan input_;
  Bytes output_;
  std::size_t position_ = 0;  ///< In bits.
  bool is_reading_ = false;
  bool is_sound_ = true;
};

}  // namespace crumple
