#pragma once

#include "crumple/cooked.h"

namespace crumple::cooking {

/// What a game may rely on: names of their own, settings in range, and indices within their lists.
Result<void> check_contents(const Cooked& cooked);

}  // namespace crumple::cooking
