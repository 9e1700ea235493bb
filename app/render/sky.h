#pragma once

#include "render/gl_objects.h"

namespace crumple::app {

/// A cube map of a cloudy day over a tree-lined test track, without the sun. Paint shows its shape
/// by what it reflects, so it has sharp edges. The smaller levels serve rougher surfaces.
GlName make_sky();

}  // namespace crumple::app
