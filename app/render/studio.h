#pragma once

#include "crumple/opengl.h"
#include "lab/lab.h"
#include "render/context.h"
#include "render/renderer.h"

namespace crumple::app {

/// Takes pictures of a lab, drawing its dents on the GPU as a game would.
class Studio {
 public:
  /// The lab has all its cars and obstacles, and outlives the studio.
  explicit Studio(Lab& lab);

  /// The first car's damage close up, over three smaller views.
  authoring::Pixels picture();
  /// The whole scene, from a camera that follows the first car.
  authoring::Pixels film_frame(int width, int height);

 private:
  /// The ground and one righted car, or with no car given, everything.
  std::vector<Draw> draws_of(const Car* only) const;
  void add_car(const Car& car, const Pose& pose, std::vector<Draw>& draws) const;

  Lab& lab_;
  HeadlessContext context_;
  Renderer renderer_;
  const Atlas& atlas_;
  opengl::AtlasTexture atlas_texture_;
  GpuModel ground_;
  std::map<const authoring::Vehicle*, GpuModel> vehicles_;
  std::vector<GpuModel> obstacles_;
  std::optional<Vec3> film_target_;
};

}  // namespace crumple::app
