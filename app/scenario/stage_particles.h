#pragma once

#include "effects/particles.h"
#include "scenario/stage.h"

namespace crumple::app {

/// The particles of all that happens on a stage.
class StageParticles {
 public:
  explicit StageParticles(const Scenario& scenario);

  /// Call after each of the stage's steps.
  void add_step(const Lab& lab);
  const Particles& particles() const { return particles_; }

 private:
  Particles particles_;
  std::vector<MovingVehicle> movers_;
};

}  // namespace crumple::app
