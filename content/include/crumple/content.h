#pragma once
/// Crumple's own models. They are generated, so the program needs no data files.

#include "crumple/authoring/vehicle.h"

namespace crumple::content {

/// A mid-size four-door car, in body space.
authoring::Model sedan_model();
/// Its length, mass and sensors. Fitting finds the rest as it would for any model.
authoring::VehicleSettings sedan_settings();

/// A box trailer on two axles, whose profile lets it get dirty and nothing else.
authoring::Model trailer_model();
authoring::VehicleSettings trailer_settings();

/// m after which the ground's pattern repeats, so that it can be moved to follow a camera.
inline constexpr float ground_repeat = 24.0F;
/// Asphalt at Y = 0, out to the horizon.
authoring::Model ground_model();
/// A rectangle at Y = 0 that looks like one of the shipped surfaces, or else like pale concrete.
authoring::Model patch_model(std::string_view surface, float width, float length);

/// Each about the centre of its box.
authoring::Model wall_model(Vec3 size);
/// Along Y.
authoring::Model pole_model(float diameter, float height);
/// It rises along +Z.
authoring::Model ramp_model(Vec3 size);
/// Along Z.
authoring::Model rail_model(Vec3 size);

/// m across each of the posts at a machine's corners.
inline constexpr float machine_post = 0.36F;
/// Frames about the middle of the floor of a `room`.
authoring::Model crusher_model(Vec3 room);
authoring::Model car_wash_model(Vec3 room);
/// With its rams, about the middle of its underside.
authoring::Model crusher_plate_model(Vec3 room);
/// Along Y, about its centre.
authoring::Model brush_model(float length);

/// "birch", "oak" or "lamp_post", whose arm is along +Z. The trunk rises along Y from the origin,
/// and a tree's splintered foot lies below that. `coarse` gives a few hundred triangles, for afar.
std::optional<authoring::Model> tree_model(std::string_view name, bool coarse = false);

struct ShippedFile {
  std::string_view name;
  std::string_view text;
};
/// The files of content/scenarios.
std::span<const ShippedFile> scenarios();
/// Those of content/props.
std::span<const ShippedFile> props();
/// And of content/trees, whose models `tree_model` gives.
std::span<const ShippedFile> trees();
/// The model of a prop, by its name.
std::optional<authoring::Model> prop_model(std::string_view name);

}  // namespace crumple::content
