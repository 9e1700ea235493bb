#pragma once
/// Gives a vehicle's parts their hinges and collision, and its windows their panes.

#include "crumple/authoring/vehicle.h"

namespace crumple::authoring {

/// All in body space. Each group has a mesh.
struct Assembly {
  const Model& model;
  std::span<MeshRole> roles;
  std::span<MeshGroup> parts;
  std::span<MeshGroup> glass;
  float mass;
};

/// The vertices of a group's finest meshes.
std::vector<Vec3> points_of(const Assembly& assembly, Role role, std::size_t index);

/// Each also fills in what its groups left to be guessed, and sets the roles' parts.
std::vector<PartDescription> fit_parts(const Assembly& assembly, const Given<Hinge>& every_hinge);
std::vector<PaneDescription> fit_panes(const Assembly& assembly,
                                       const Given<Glazing>& every_glazing);

/// The index of the part that a window or a mirror is mounted on.
std::optional<std::size_t> find_mount(const Assembly& assembly, MeshGroup& group, Role role,
                                      std::size_t index);
/// Lets each bumper take the end of the fitted collision with it, and leave what lies behind it.
void trade_end_hulls(const Assembly& assembly, BodyDescription& description);

}  // namespace crumple::authoring
