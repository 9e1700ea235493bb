#pragma once
/// What the names of its nodes make of a mesh, in any kind of model.

#include "crumple/authoring/model.h"

namespace crumple::authoring {

/// `UCX_` and `UBX_` nodes.
bool is_collision(const Mesh& mesh);
/// The number after `_LOD`, or 0.
int level_of_detail(const Mesh& mesh);

}  // namespace crumple::authoring
