#pragma once

#include "crumple/authoring/vehicle.h"

namespace crumple::authoring {

/// A few hulls, one behind another, that follow the outline of these meshes from the side and from
/// above. Mirrors and aerials are left out, and nothing reaches below `clearance`.
std::vector<CollisionShape> silhouette_hulls(std::span<const Mesh* const> meshes, float clearance);

}  // namespace crumple::authoring
