#pragma once

#include "json.h"
#include "lab/lab.h"

namespace crumple::app {

/// docs/tool.md describes it.
Json lab_report(const Lab& lab);

}  // namespace crumple::app
