#pragma once
/// Where to put the camera and the sun. An aspect is a picture's width over its height.

#include "lab/lab.h"
#include "render/renderer.h"

namespace crumple::app {

/// From `distance` m along `direction`, with the sun over the camera's shoulder.
View view_from(Vec3 direction, Vec3 target, float distance);

/// The nearest view along `direction` in which the points span no more than `fill` of the picture.
View framed(std::span<const Vec3> points, Vec3 direction, float aspect, float fill);

/// From a fixed point, zoomed in on the first car, or else looking at the origin.
View view_from_point(const Lab& lab, WorldPoint eye);

/// Where a car is; or, if it has not ended on its wheels, stood on them there.
Pose righted_pose(const Lab& lab, const Car& car);

/// A three-quarter view of a righted car's dents, or else of its scratches or dirt. `swing` is 1
/// for the more damaged quarter, 0 for straight on, and -1 for the other quarter.
View view_of_damage(const Lab& lab, const Car& car, float swing, float aspect);

/// The first scenery that broke, with what broke near it. Nothing if none has.
std::optional<View> view_of_breakage(const Lab& lab, float aspect);

/// The first car and those near it, from along `direction`.
View view_of_scene(const Lab& lab, Vec3 direction, float aspect);

}  // namespace crumple::app
