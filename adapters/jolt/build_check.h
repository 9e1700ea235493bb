#pragma once

#include "crumple/result.h"

namespace crumple::jolt {

/// Whether the adapter was compiled with the version and defines of the Jolt that it runs with.
/// They change the layout of Jolt's classes, and many differences get past the linker.
Result<void> check_jolt_build();

}  // namespace crumple::jolt
