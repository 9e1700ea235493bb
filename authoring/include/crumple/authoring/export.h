#pragma once

#include "crumple/authoring/prop.h"
#include "crumple/body.h"

namespace crumple::authoring {

/// The vehicle's meshes with the dents of `body`, in the same order. Wheels are left as they are,
/// and a lost part has the dents that it came off with.
Result<std::vector<Mesh>> dented_meshes(const Vehicle& vehicle, const Body& body);

/// The bytes of a `.glb` file of `meshes`, which are the vehicle's own or its `dented_meshes`.
/// Only the most detailed level is written. Each of `wheel_poses`, which may be empty, carries a
/// wheel from where it was modelled to where it is now, in body space, and likewise each of
/// `part_poses` a part.
std::string glb_bytes(const Vehicle& vehicle, std::span<const Mesh> meshes,
                      std::span<const Pose> wheel_poses = {},
                      std::span<const Pose> part_poses = {});

/// The bytes of a `.glb` file of a baked prop's pieces, in their places. Each node has
/// `extras.piece`, its piece's number, and that piece's `extras.mass`.
std::string glb_bytes(const Prop& prop);

}  // namespace crumple::authoring
