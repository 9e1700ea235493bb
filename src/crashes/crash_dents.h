#pragma once

#include "crashes/crash_view.h"

namespace crumple {

/// Commits the next version of each of the crash's dents. The last also reports them.
void commit_folds(const CrashView& world, Crash& crash, bool last);

}  // namespace crumple
