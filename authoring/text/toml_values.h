#pragma once
/// The readers of TOML values that only this library's own files need.

#include <stdexcept>

#include "crumple/authoring/files.h"
#include "crumple/authoring/toml_reading.h"

namespace crumple::authoring {

using Value = const TomlValue&;

/// Thrown with the line of the value at fault, which may lie deep inside the one being read.
struct BadValue : std::runtime_error {
  BadValue(const TomlValue& node, const std::string& message)
      : std::runtime_error(message), line(node.begin.line) {}
  std::size_t line;
};

/// `parse` takes the bytes and the path.
template <typename Parse>
auto read_and_parse(const std::filesystem::path& path, const Parse& parse)
    -> decltype(parse("", path)) {
  const Result<std::string> bytes = read_file(path, most_toml_bytes);
  if (!bytes) return bytes.error();
  return parse(bytes.value(), path);
}

/// A file's `format` key, as `check_format` reads it.
Problems::Key format_key(int newest);
/// A list's items, or else the value as a list of one.
std::span<const TomlValue> one_or_more(const TomlValue& node, std::size_t most = SIZE_MAX);

Vec3 to_point(const TomlValue& node);
/// A list of three.
const std::vector<TomlValue>& to_triple(const TomlValue& node);

/// A table whose keys may be in any letter case, and must be among those given.
class Fields {
 public:
  Fields(const TomlValue& node, const std::vector<std::string>& known);

  const TomlValue* find(std::string_view key) const { return find_key(*table_, key); }
  const TomlValue& at(std::string_view key) const;
  /// From its keys `min` and `max`.
  Box box() const { return {to_point(at("min")), to_point(at("max"))}; }

 private:
  const TomlValue* table_;
};

}  // namespace crumple::authoring
