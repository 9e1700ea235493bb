#include <algorithm>
#include <bit>

#include "base/checksum.h"
#include "base/message.h"
#include "cooked/checks.h"
#include "cooked/layout.h"

namespace crumple::cooking {
namespace {

/// The lists that a file fills may take this many times its size, and a little more. Real ones take
/// about as much as the file, but an empty record has four bytes and may stand for hundreds.
constexpr std::uint64_t most_growth = 16;
constexpr std::uint64_t spare_bytes = 65536;

/// Reads the values of a cooked file. After a failure it reads nothing more.
class Reader {
 public:
  explicit Reader(std::size_t file_size) : allowance_(most_growth * file_size + spare_bytes) {}

  /// One field of the record that is being read. If the file lacks it, it keeps its default.
  template <typename T>
  Reader& operator()(std::string_view key, T& value) {
    if (const std::optional<ByteSpan> found = find(key)) {
      read(*found, value);
      if (!failure.empty()) failure = error_of(key, ": ", failure).message;
    }
    return *this;
  }

  /// `bytes` are all of the value's, and no more.
  template <typename T>
  void read(ByteSpan bytes, T& value) {
    if constexpr (number_count<T> > 0) {
      if (!require(bytes.size() == word_size * number_count<T>, "it has the wrong length")) return;
      each_number(value, [&](auto& number) { read_number(take_word(bytes), number); });
    } else if constexpr (Raw<T>) {
      value.assign(bytes.begin(), bytes.end());
    } else if constexpr (Optional<T>) {
      bool is_set = false;
      read_number(take_word(bytes), is_set);
      value.reset();
      if (is_set) read(bytes, value.emplace());
    } else if constexpr (List<T>) {
      read_list(bytes, value);
    } else {
      const ByteSpan outer = std::exchange(record_, bytes);
      lay_out(*this, value);
      record_ = outer;
    }
  }

  std::string failure;

 private:
  bool require(bool holds, const char* otherwise) {
    if (!holds && failure.empty()) failure = otherwise;
    return failure.empty();
  }

  /// Takes `count` bytes off the front of `bytes`.
  ByteSpan take(ByteSpan& bytes, std::size_t count) {
    if (!require(count <= bytes.size(), "a length runs past its end")) return bytes = {};
    return std::exchange(bytes, bytes.subspan(count)).first(count);
  }

  std::uint32_t take_word(ByteSpan& bytes) {
    const ByteSpan word = take(bytes, word_size);
    return word.empty() ? 0 : word_at(word, 0);
  }

  ByteSpan take_sized(ByteSpan& bytes) { return take(bytes, take_word(bytes)); }

  std::optional<ByteSpan> find(std::string_view key) {
    std::optional<ByteSpan> found;
    for (ByteSpan rest = record_; !rest.empty() && failure.empty();) {
      const std::size_t length = take(rest, 1).front();
      const ByteSpan name = take(rest, length);
      const ByteSpan value = take_sized(rest);
      if (std::ranges::equal(name, key) && require(!found, "a key occurs twice")) found = value;
    }
    return failure.empty() ? found : std::nullopt;
  }

  template <typename T>
  void read_number(std::uint32_t word, T& number) {
    if constexpr (std::is_same_v<T, float>) {
      number = std::bit_cast<float>(word);
    } else if constexpr (std::is_enum_v<T>) {
      const auto last = static_cast<std::uint32_t>(last_of(number));
      require(word <= last, "it is of no known kind");
      if (word <= last) number = static_cast<T>(word);
    } else {
      if constexpr (std::is_same_v<T, bool>) require(word <= 1, "it is neither 0 nor 1");
      number = static_cast<T>(word);
    }
  }

  template <typename T>
  void read_list(ByteSpan bytes, std::vector<T>& items) {
    const auto take_item = [this](ByteSpan& rest) {
      return number_count<T> > 0 ? take(rest, word_size * number_count<T>) : take_sized(rest);
    };
    std::size_t count = 0;
    for (ByteSpan rest = bytes; !rest.empty(); ++count) take_item(rest);
    if (!require(count <= allowance_ / sizeof(T), "it has too many entries for its size")) return;
    allowance_ -= count * sizeof(T);
    items = std::vector<T>(count);
    for (T& item : items) read(take_item(bytes), item);
  }

  ByteSpan record_;
  std::uint64_t allowance_;
};

/// What lies between the header and the checksum.
Result<ByteSpan> contents_of(ByteSpan bytes) {
  if (!looks_like_cooked(bytes)) {
    return error_of(bytes.empty() ? "it is empty" : "it does not begin with CRUMCOOK",
                    ", so it is not a cooked file");
  }
  if (bytes.size() < header_size + word_size)
    return error_of("the cooked file is cut short: it has only ", bytes.size(), " bytes");
  const std::optional<ByteSpan> checked = without_checksum(bytes);
  if (const std::uint32_t version = word_at(bytes, version_offset);
      version == 0 || version > cooked_version) {
    return error_of("the cooked file is of version ", version,
                    checked && version > 0 ? ", from a newer Crumple" : ", or is damaged",
                    "; allowed: up to ", cooked_version);
  }
  if (const std::uint32_t size = word_at(bytes, size_offset); size != bytes.size()) {
    return error_of("the cooked file is damaged", size > bytes.size() ? " or cut short" : "",
                    ": it has ", bytes.size(), " bytes, and says that it has ", size);
  }
  if (!checked) return error_of("the cooked file is damaged: its checksum is wrong");
  return checked->subspan(header_size);
}

}  // namespace
}  // namespace crumple::cooking

namespace crumple {

bool looks_like_cooked(ByteSpan bytes) {
  using cooking::mark;
  return bytes.size() >= mark.size() && std::ranges::equal(bytes.first(mark.size()), mark);
}

Result<Cooked> read_cooked(ByteSpan bytes) {
  using namespace cooking;
  const Result<ByteSpan> contents = contents_of(bytes);
  if (!contents) return contents.error();
  Cooked cooked{.version = static_cast<int>(word_at(bytes, version_offset))};
  Reader reader(bytes.size());
  reader.read(contents.value(), cooked);
  if (!reader.failure.empty())
    return error_of("the cooked file is malformed, though its checksum holds: ", reader.failure);
  if (auto checked = check_contents(cooked); !checked) return checked.error();
  return cooked;
}

}  // namespace crumple
