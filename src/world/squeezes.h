#pragma once
/// Finds the bodies that a steady force is crushing: between a lorry and a wall, or in a press.

#include "world/pinch.h"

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
  /// Lists the bodies that are being squeezed, or held after that, with what squeezes them. Their
  /// hinged parts then pass: a door between them would carry the whole force.
  void list_ignored_pairs(ContactTable& table) const;
  /// A squeeze of the body was ended before the metal had stopped it.
  void resume(RigidBodyId body);
  /// The owner of `presser`, which is a copy here, has gauged so many N.
  void hear(World::State& world, const Member& trapped, const Member& presser, float force);
  /// Another peer has told of a blow by `presser`.
  void doubt(RigidBodyId trapped, RigidBodyId presser);
  /// Gives a copy that is squeezing one of this world's bodies the force that it was told of.
  void drive(Mover& copy) const;

 private:
  Pinch* find_pinch(RigidBodyId trapped, RigidBodyId heavy);
  void weigh(World::State& world, const Member& member, const Patch& pressed, const Patch* backed);

  std::pmr::vector<Pinch> pinches_;
  std::pmr::vector<Squeeze> due_;
};

}  // namespace crumple
