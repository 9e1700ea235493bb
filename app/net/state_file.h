#pragma once
/// A server's world between its runs: the library's save, with where the cars are in it.

#include "scenario/stage.h"

namespace crumple::app {

/// The file is replaced whole or not at all.
Result<void> write_state(const Stage& stage, const std::filesystem::path& file);
/// All or nothing. The cars stand where they were.
Result<void> read_state(Stage& stage, const std::filesystem::path& file);

}  // namespace crumple::app
