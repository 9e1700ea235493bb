#include <algorithm>
#include <bit>

#include "base/checksum.h"
#include "base/message.h"
#include "cooked/checks.h"
#include "cooked/layout.h"

namespace crumple::cooking {
namespace {

class Writer {
 public:
  /// One field of a record.
  template <typename T>
  Writer& operator()(std::string_view key, T& value) {
    bytes.push_back(static_cast<std::uint8_t>(key.size()));
    bytes.insert(bytes.end(), key.begin(), key.end());
    write_sized(value);
    return *this;
  }

  template <typename T>
  void write(T& value) {
    if constexpr (number_count<T> > 0) {
      each_number(value, [&](auto number) { write_number(number); });
    } else if constexpr (Raw<T>) {
      bytes.insert(bytes.end(), value.begin(), value.end());
    } else if constexpr (Optional<T>) {
      write_number(value.has_value());
      if (value) write(*value);
    } else if constexpr (!List<T>) {
      lay_out(*this, value);
    } else if constexpr (number_count<typename T::value_type> > 0) {
      for (auto& item : value) write(item);
    } else {
      for (auto& item : value) write_sized(item);
    }
  }

  Bytes bytes;

 private:
  /// Returns the word's offset.
  std::size_t add_word(std::uint32_t word) {
    const std::size_t offset = bytes.size();
    bytes.resize(offset + word_size);
    set_word(bytes, offset, word);
    return offset;
  }

  void write_number(float number) { add_word(std::bit_cast<std::uint32_t>(number)); }
  void write_number(auto number) { add_word(static_cast<std::uint32_t>(number)); }

  void write_sized(auto& value) {
    const std::size_t offset = add_word(0);
    write(value);
    set_word(bytes, offset, bytes.size() - offset - word_size);
  }
};

}  // namespace
}  // namespace crumple::cooking

namespace crumple {

Result<Bytes> write_cooked(Cooked cooked) {
  using namespace cooking;
  if (auto checked = check_contents(cooked); !checked) return checked.error();
  Writer writer{Bytes(header_size)};
  writer.write(cooked);
  Bytes& bytes = writer.bytes;
  const std::size_t size = bytes.size() + word_size;
  if (size != static_cast<std::uint32_t>(size))
    return error_of("the cooked file would have ", size, " bytes; allowed: under 4 GiB");
  std::ranges::copy(mark, bytes.begin());
  set_word(bytes, version_offset, cooked_version);
  set_word(bytes, size_offset, size);
  append_checksum(bytes);
  return std::move(bytes);
}

}  // namespace crumple
