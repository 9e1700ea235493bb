#pragma once

#include "crumple/body.h"
#include "crumple/physics.h"
#include "crumple/world_settings.h"

namespace crumple {

/// Gives one body's wheels from the game's own list, the engine's vehicle or rays, in that order.
class WheelSource {
 public:
  explicit WheelSource(Memory memory) : given_(memory), centres_(memory) {}

  /// `pose` is the body's now. The points then move with it until the next list.
  Result<void> give(std::span<const WheelContact> wheels, const Pose& pose);
  Result<void> place(std::span<const Vec3> centres, const BodyDefinition& definition);

  /// The result may point into `scratch`. `rays` counts those cast.
  std::span<const WheelContact> read(Physics& physics, RigidBodyId rigid_body,
                                     const RigidBodyState& state, const Body& body,
                                     const WheelSettings& settings,
                                     std::pmr::vector<WheelContact>& scratch,
                                     std::uint64_t& rays) const;

 private:
  std::pmr::vector<WheelContact> given_;  ///< With their points in body space.
  std::pmr::vector<Vec3> centres_;
};

}  // namespace crumple
