#pragma once
/// A game steers a copy by its owner's news, which for a while is from before a crash. That would
/// drive it into this world's body a second time. So until newer news can have come, steering
/// gives the copy no speed towards that body. Its own wheels still do.

#include "world/world_state.h"

namespace crumple {

class Reins {
 public:
  explicit Reins(Memory memory) : reins_(memory) {}

  /// Before the engine's step, and after it.
  void hold_back(World::State& world);
  void note_motion(World::State& world);
  /// The body's crashes never happened, or it has been put elsewhere.
  void drop(RigidBodyId body);

 private:
  struct Rein {
    RigidBodyId copy;
    RigidBodyId own;
    Vec3 way{0.0F};          ///< Unit, from the copy into the other.
    double until = 0.0;      ///< s on the world's clock.
    RigidBodyState ended{};  ///< The copy, as the last step left it.
  };

  /// False if it holds no longer.
  static bool pull(World::State& world, const Rein& rein);

  std::pmr::vector<Rein> reins_;
};

}  // namespace crumple
