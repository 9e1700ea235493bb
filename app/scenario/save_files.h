#pragma once

#include <filesystem>

#include "crumple/bytes.h"
#include "crumple/result.h"

namespace crumple::app {

/// Its errors name the file, and include all that `inspect_save` finds.
Result<Bytes> read_save_file(const std::filesystem::path& file);
/// Refuses a file that has bytes and is not a save.
Result<void> check_replaceable(const std::filesystem::path& file);
/// Whole or not at all.
Result<void> write_save_file(const std::filesystem::path& file, ByteSpan saved);
/// Whether it begins as a save does.
bool is_save_file(const std::filesystem::path& file);

}  // namespace crumple::app
