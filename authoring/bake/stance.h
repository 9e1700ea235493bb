#pragma once

#include "crumple/authoring/prop.h"

namespace crumple::authoring {

/// Leaves only valid meshes that are drawn, upright and in metres. `what` is the model's kind.
void stand_up(Model& model, const Stance& stance, std::string_view what);
/// Puts the origin under the middle of the model's lowest fifth.
void put_foot_at_origin(Model& model);
void move_by(Model& model, Vec3 offset);
/// Where a mesh's edges cross a height.
std::vector<Vec3> section_of(const Mesh& mesh, float height);

}  // namespace crumple::authoring
