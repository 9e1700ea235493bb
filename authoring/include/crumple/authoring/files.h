#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "crumple/result.h"

namespace crumple::authoring {

/// The extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// A larger file is refused unread.
Result<std::string> read_file(const std::filesystem::path& path,
                              std::size_t most_bytes = std::size_t{1} << 30U);

struct OutputFile {
  std::filesystem::path path;  ///< Where to write the file.
  std::string bytes;           ///< The file's whole contents.
};

/// Makes missing folders. No file is replaced until all have been written in full, and a
/// read-only one never is.
Result<void> write_files(std::span<const OutputFile> files);

}  // namespace crumple::authoring
