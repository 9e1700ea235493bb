#pragma once
/// The model is in body space throughout.

#include "crumple/authoring/vehicle.h"
#include "fit/islands.h"

namespace crumple::authoring {

/// Whether a box could hold a wheel of a vehicle that fills `whole`: it stands on the ground, and
/// is as long as it is high to within the share `slack`.
bool has_wheel_proportions(const Box& box, const Box& whole, float slack);

/// The turn about +Y that makes these points narrowest across the vehicle, and their width then.
std::pair<float, float> straightening_of(std::span<const Vec3> points);

/// By name or, failing that, by shape. Front to rear, left before right.
std::vector<Wheel> find_wheels(const Model& model, std::span<const Island> islands);

/// Gives each wheel meshes of its own, pointing straight ahead, and returns every mesh's role.
std::vector<MeshRole> separate_wheels(Model& model, std::span<const Island> islands,
                                      std::span<const Wheel> wheels);

}  // namespace crumple::authoring
