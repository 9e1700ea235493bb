#pragma once

#include "render/context.h"
#include "render/scene.h"
#include "scenario/stage_particles.h"

namespace crumple::app {

/// Takes pictures of a stage, with no window.
class Studio {
 public:
  /// The stage outlives the studio.
  explicit Studio(Stage& stage) : stage_(stage), scene_(stage), particles_(stage.scenario()) {}

  /// Call after each step of the stage, for pictures with its particles.
  void add_step() { particles_.add_step(stage_.lab()); }

  /// The scenario's `view`, else the scenery that broke, else the first car close up, over three
  /// smaller views.
  authoring::Pixels picture();
  /// The whole scene, from the scenario's `view`, or from a camera that follows the first car.
  authoring::Pixels film_frame(int width, int height);
  /// Of the ground and one righted car, or with no car given, of everything.
  authoring::Pixels photograph(const Car* only, const View& view, int width, int height);

 private:
  Stage& stage_;
  HeadlessContext context_;
  Renderer renderer_;
  Scene scene_;
  StageParticles particles_;
  std::optional<Vec3> film_target_;
};

}  // namespace crumple::app
