#pragma once

#include "crumple/opengl.h"
#include "render/breakables.h"
#include "scenario/stage.h"

namespace crumple::app {

/// A stage's models on the GPU, with its dents, paint and dirt in the atlas, as a game would have
/// them. It needs a current OpenGL context, and the stage must outlive it.
class Scene {
 public:
  explicit Scene(Stage& stage);

  /// Call once for each picture.
  void update_atlas();
  GLuint atlas() const { return atlas_texture_->name(); }

  /// The ground around a point, with its patches.
  void add_ground(Vec3 around, std::vector<Draw>& draws) const;
  /// Obstacles and machines.
  void add_scenery(std::vector<Draw>& draws) const;
  Breakables& breakables() { return breakables_; }
  /// `coarseness` is 0 for the model as it is, and 1 to 3 for ever simpler ones. `slot` stands in
  /// for the car's own.
  void add_car(const Car& car, const Pose& pose, std::size_t coarseness, std::vector<Draw>& draws,
               std::optional<SlotConstants> slot = {});
  /// Makes a vehicle's model now, and not when it is first drawn.
  const GpuModel& prepare(const authoring::Vehicle& vehicle, std::size_t coarseness);
  /// Goes on with a stage of the same scenario, or with the same one after a profile has changed.
  void show(Stage& stage) {
    stage_ = &stage;
    looks_.clear();
  }

 private:
  struct MachineModels {
    GpuModel frame;
    GpuModel moving;
  };

  /// For each mesh, all of its draw that does not change from frame to frame.
  const std::vector<Draw>& looks_of(const authoring::Vehicle& vehicle);

  Stage* stage_;
  const Atlas* atlas_ = nullptr;
  AtlasSettings atlas_settings_;
  std::unique_ptr<opengl::AtlasTexture> atlas_texture_;
  GpuModel ground_;
  std::vector<GpuModel> patches_;
  std::vector<GpuModel> obstacles_;
  std::vector<MachineModels> machines_;
  Breakables breakables_;
  std::map<std::pair<const authoring::Vehicle*, std::size_t>, GpuModel> vehicles_;
  std::map<const authoring::Vehicle*, std::vector<Draw>> looks_;
};

}  // namespace crumple::app
