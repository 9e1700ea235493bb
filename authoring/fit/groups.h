#pragma once
/// Finds parts and glass among the meshes, in body space, whose role is still `body`.

#include "crumple/authoring/vehicle.h"

namespace crumple::authoring {

std::vector<MeshGroup> find_glass(const Model& model, std::span<const MeshRole> roles);
std::vector<MeshGroup> find_parts(const Model& model, std::span<const MeshRole> roles);

/// Gives `role` to the meshes of each group, and drops a group that has none, with a warning.
void assign_groups(Model& model, std::vector<MeshGroup>& groups, Role role,
                   std::span<MeshRole> roles);

}  // namespace crumple::authoring
