#pragma once
/// The sedan's outer surface. Points are in body space, on the left half.

#include "kit/modelling.h"

namespace crumple::content::sedan {

inline constexpr float front_axle = 1.42F;
inline constexpr float rear_axle = -1.34F;
inline constexpr float wheel_radius = 0.345F;
inline constexpr float wheel_offset = 0.795F;  ///< From the middle to a tyre's centre.
inline constexpr float arch_radius = 0.385F;

/// Negative inside the body.
float solid(Vec3 point);

/// The height of the bonnet, the waist and the boot lid.
float deck_height(Vec3 point);
/// How far a point lies below the roof line, which includes both screens, and inside the cabin's
/// side.
float below_roof(Vec3 point);
float inside_cabin(Vec3 point);
/// Z, bent so that the edges of both screens are straight in it.
float wrapped_z(Vec3 point);
/// From the nearer axle, seen from the side.
float axle_distance(Vec3 point);

/// Where a ray from outside, along the unit `direction`, first meets the body.
Vec3 surface_point(Vec3 from, Vec3 direction);

}  // namespace crumple::content::sedan
