#pragma once
/// Finds the bodies that a steady force is crushing: between a lorry and a wall, or in a press.
///
/// Engines do not tell what force a contact carries. So now and then a heavy body that leans on a
/// trapped one is let go for a step, and the speed that it gains gives the force. Engines also hold
/// a heavy body off a light one only loosely. So once the metal has stopped it, it stays let go,
/// and is put back after each step until its force changes.

#include "world/world_state.h"

namespace crumple {

/// A body that must give way between two others.
struct Squeeze {
  Patch pressed;
  std::optional<Patch> backed;  ///< Nothing if it stands on its wheels.
  bool is_driven;               ///< By something kinematic, which no force slows.
};

class Squeezes {
 public:
  explicit Squeezes(Memory memory) : pinches_(memory), due_(memory) {}

  bool empty() const { return pinches_.empty(); }
  /// Before the engine's step: adds the pairs that are let go in it.
  void let_go(World::State& world, std::pmr::vector<YieldingPair>& pairs);
  /// After it: reads their forces, and takes back what those have done.
  void read_forces(World::State& world);
  /// Those that begin in this step. Valid until the next call.
  std::span<const Squeeze> find(World::State& world, std::span<const Patch> patches);
  /// Whether the patch is only the engine's jitter, or a fall into the room that a squeeze has
  /// left.
  bool accounts_for(const Patch& patch, double time) const;
  /// A squeeze of the body was ended before the metal had stopped it.
  void resume(RigidBodyId body);

 private:
  /// A heavy body that leans on a trapped one.
  struct Pinch {
    Patch patch;
    RigidBodyId backing;      ///< Null for wheels.
    std::uint32_t epoch = 0;  ///< Of the trapped body. After a repair it has borne nothing.
    double seen = 0.0;        ///< s on the world's clock, like the next two.
    double next_gauge = 0.0;
    double next_check = 0.0;
    float least = 0.0F;  ///< N under which it does no damage.
    float borne = 0.0F;  ///< N that the metal has given way to already.
    float force = 0.0F;  ///< N, as last gauged.
    float speed = 0.0F;  ///< m/s of the heavy body along the push.
    bool has_crushed = false;
    bool was_folding = false;  ///< In the last step.
    /// The heavy body, as it was let go in this step.
    std::optional<RigidBodyState> released{};
    /// While it is held: the centres of the trapped body, of the heavy one and of the backing.
    std::optional<std::array<WorldPoint, 3>> held_at{};

    bool is_growing() const;
  };

  static std::optional<std::array<WorldPoint, 3>> places_of(const World::State& world,
                                                            const Pinch& pinch);
  static void choose_hold(const World::State& world, Pinch& pinch);
  static bool has_parted(World::State& world, Pinch& pinch);
  void weigh(World::State& world, const Member& member, const Patch& pressed, const Patch* backed);

  std::pmr::vector<Pinch> pinches_;
  std::pmr::vector<Squeeze> due_;
};

}  // namespace crumple
