#pragma once
/// Crumple's own models. They are generated, so the program needs no data files.

#include "crumple/authoring/vehicle.h"

namespace crumple::content {

/// A mid-size four-door car, in body space.
authoring::Model sedan_model();
/// Its mass and sensors. Fitting finds the rest as it would for any model.
authoring::VehicleSettings sedan_settings();

/// Asphalt at Y = 0, out to the horizon.
authoring::Model ground_model();
/// A concrete block about its centre.
authoring::Model wall_model(Vec3 size);
/// A striped steel pole along Y, about its centre.
authoring::Model pole_model(float diameter, float height);

}  // namespace crumple::content
