#pragma once
/// Crumple's own models. They are generated, so the program needs no data files.

#include "crumple/authoring/vehicle.h"

namespace crumple::content {

/// A mid-size four-door car, in body space.
authoring::Model sedan_model();
/// Its mass and sensors. Fitting finds the rest as it would for any model.
authoring::VehicleSettings sedan_settings();

}  // namespace crumple::content
