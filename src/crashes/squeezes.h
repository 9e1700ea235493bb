#pragma once
/// Finds the bodies that a steady force is crushing: between a lorry and a wall, or in a press.

#include "crashes/pinch.h"

namespace crumple {

/// A body that must give way between two others.
struct Squeeze {
  Patch pressed;
  std::optional<Patch> backed;  ///< Nothing if the body stands on its wheels.
  bool is_driven;               ///< By something kinematic, which no force slows.
};

class Squeezes {
 public:
  explicit Squeezes(const CrashView& world) : world_(world) {}

  /// Before the engine's step: adds the pairs that are let go in it.
  void let_go(std::pmr::vector<YieldingPair>& pairs);
  /// After the step: reads the pairs' forces, and takes back what the forces have done.
  void read_forces();
  /// The squeezes that begin in this step. Valid until the next call.
  std::span<const Squeeze> find();
  /// Whether the patch is only the engine's jitter, or a fall into the room that a squeeze has
  /// left.
  bool accounts_for(const Patch& patch) const;
  /// Lists the bodies that are being squeezed, or held after that, with what squeezes them. Their
  /// hinged parts then pass: a door between them would carry the whole force.
  void list_ignored_pairs(ContactTable& table) const;
  /// A squeeze of the body was ended before the metal had stopped it.
  void resume(RigidBodyId body);
  /// The owner of `presser`, which is a copy here, has gauged so many N. With no force, the owner
  /// has reported a blow, so `presser` is not only leaning.
  void hear(const WorldBody& trapped, const WorldBody& presser, std::optional<float> force);
  /// Gives a copy that is squeezing one of this world's bodies the force that it was told of.
  void drive(SolverBody& copy) const;

 private:
  Pinch* find_pinch(RigidBodyId trapped, RigidBodyId heavy);
  void weigh(const WorldBody& body, const Patch& pressed, const std::optional<Patch>& backed);

  const CrashView& world_;
  std::pmr::vector<Pinch> pinches_{world_.memory()};
  std::pmr::vector<Squeeze> due_{world_.memory()};
};

}  // namespace crumple
