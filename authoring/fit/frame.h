#pragma once

#include <glm/mat4x4.hpp>

#include "crumple/authoring/vehicle.h"
#include "fit/islands.h"

namespace crumple::authoring {

/// How a model lies in its file.
struct Frame {
  Axis forward = Axis::plus_z;
  Axis up = Axis::plus_y;
  float scale = 1.0F;
  float length = 0.0F;  ///< m.
  glm::mat4 to_body{1.0F};
};

/// Guesses what `settings` leaves unset, and adds a warning to the model for each doubt.
Frame find_frame(Model& model, std::span<const Island> islands, const VehicleSettings& settings);

/// Removes a floor or shadow plane under the vehicle, with a warning.
void drop_backdrop(Model& model);

}  // namespace crumple::authoring
