#pragma once

#include <filesystem>

#include "crumple/bytes.h"
#include "crumple/result.h"

namespace crumple::app {

/// Its errors name the file, and include all that `inspect_save` finds.
Result<Bytes> read_save_file(const std::filesystem::path& file);
/// Refuses a file that has bytes and is not a save.
Result<void> check_replaceable(const std::filesystem::path& file);
/// Replaces the file atomically.
Result<void> write_save_file(const std::filesystem::path& file, ByteSpan saved);
/// Writes `saved` beside `file` as `NAME.kept-1`, or with the next free number, and returns that
/// path. No file is ever replaced, and bytes that are kept already are not kept again.
Result<std::filesystem::path> keep_beside(const std::filesystem::path& file, ByteSpan saved);
/// `NAME` and `ending` in the same folder, with a long name cut so that the whole is a valid one.
std::filesystem::path beside(const std::filesystem::path& file, const std::string& ending);
/// Whether it begins as a save does.
bool is_save_file(const std::filesystem::path& file);

}  // namespace crumple::app
