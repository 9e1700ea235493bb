#pragma once

#include "lab/lab.h"
#include "render/renderer.h"

namespace crumple::app {

glm::mat4 matrix_of(const Pose& pose);

/// A lab's props, trees and debris on the GPU. Each mesh of each kind is one instanced draw.
class Breakables {
 public:
  /// m from the eye within which scenery is drawn at all, and at its finest.
  struct Range {
    float far = 400.0F;
    float fine = 70.0F;
  };

  /// The draws are valid until the next call.
  void add_scenery(const Lab& lab, Vec3 eye, Range range, std::vector<Draw>& draws);
  void add_debris(const Lab& lab, std::vector<Draw>& draws);
  /// One of everything that may come to be drawn, at `place`, so that its shaders are compiled.
  void add_samples(const Lab& lab, const Pose& place, std::vector<Draw>& draws);

 private:
  struct Kind {
    std::shared_ptr<const SceneryModel> source;
    GpuModel whole;
    std::optional<GpuModel> coarse{};
    std::vector<GpuModel> pieces{};
    std::vector<Instance> near{};
    std::vector<Instance> far{};
  };

  Kind& kind_of(const Lab& lab, SceneryTypeId definition);
  const GpuModel& shard_model();

  std::map<SceneryTypeId, Kind> kinds_;
  std::optional<GpuModel> shards_;
  std::vector<SceneryStatus> found_;
};

}  // namespace crumple::app
