#pragma once

#include "crashes/crash_view.h"

namespace crumple {

/// A game steers a copy by its owner's news, which for a while is from before a crash. That would
/// drive the copy into this world's body a second time. So until newer news can have come, steering
/// gives the copy no speed towards that body. The copy's own wheels still do.
class SteeringLimits {
 public:
  SteeringLimits(const CrashView& world, StepFrame& frame) : world_(world), frame_(frame) {}

  /// Before the engine's step, and after it.
  void hold_back();
  void note_motion();
  /// The body's crashes never happened, or it has been put elsewhere.
  void drop(RigidBodyId body);

 private:
  struct Limit {
    RigidBodyId copy;
    RigidBodyId own;
    Vec3 way{0.0F};          ///< Unit, from the copy into the other.
    double until = 0.0;      ///< s on the world's clock.
    RigidBodyState ended{};  ///< The copy, as the last step left it.
  };

  void set_velocity(const WorldBody& copy, Vec3 linear, Vec3 angular);
  /// False if the limit holds no longer.
  bool enforce(const Limit& limit);

  const CrashView& world_;
  StepFrame& frame_;
  std::pmr::vector<Limit> limits_{world_.memory()};
};

}  // namespace crumple
