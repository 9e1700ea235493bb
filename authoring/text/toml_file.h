#pragma once

#include "crumple/authoring/files.h"
#include "text/setting_reading.h"

namespace crumple::authoring {

inline constexpr std::size_t most_toml_bytes = std::size_t{8} << 20U;

/// `parse` takes the bytes and the path.
template <typename Parse>
auto read_and_parse(const std::filesystem::path& path, const Parse& parse)
    -> decltype(parse("", path)) {
  const Result<std::string> bytes = read_file(path, most_toml_bytes);
  if (!bytes) return bytes.error();
  return parse(bytes.value(), path);
}

}  // namespace crumple::authoring
