#pragma once

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <functional>
#include <string>

namespace crumple::authoring {

/// Bytes that are read a part at a time, so that a file can be judged before memory is taken.
struct ByteSource {
  std::size_t size = 0;
  /// The range must lie within `size`.
  std::function<std::string(std::size_t offset, std::size_t count)> read;

  /// As many of the bytes as there are.
  std::string part(std::size_t offset, std::size_t count) const {
    return offset < size ? read(offset, std::min(count, size - offset)) : std::string();
  }
  std::string all() const { return part(0, size); }
};

/// The little-endian number of `size` bytes at `at`, or 0 where there are no such bytes.
inline std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t size = 4) {
  std::uint64_t number = 0;
  if (at + size <= bytes.size()) std::memcpy(&number, bytes.data() + at, size);
  return number;
}

/// Refuses what is not an ordinary file of at most that size. The message does not name it.
ByteSource open_file(const std::filesystem::path& path, std::size_t most_bytes);

}  // namespace crumple::authoring
