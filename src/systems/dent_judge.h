#pragma once

#include "body/lattice.h"
#include "contact/episode.h"
#include "step/damage_log.h"

namespace crumple {

/// A collision that the engine is solving, and that may still dent a body further.
struct Blow {
  Episode episode;  ///< Adds up the speed that the body has lost.
  DentHandle dent;
  /// Length units that other dents of its step had pressed the same metal already.
  std::uint16_t done_by_others = 0;
};

/// Decides the dents of the patches that no crash absorbs, from the speed that each body has lost.
class DentJudge final : public SystemOf<std::pmr::vector<Blow>> {
 public:
  DentJudge(const WorldView& world, StepFrame& frame, DamageLog& log)
      : SystemOf(world), frame_(frame), log_(log) {}

  // In the order of a step.
  /// A full repair begins another epoch, and the episodes go with the old one.
  void forget_repaired();
  void weigh(const Patch& patch);
  /// Reports the blows that are over, and ends the episodes that can grow no more.
  void conclude();

  /// Drops the body's dents from `other` that began at `since` or later, with no event.
  void call_off(const WorldBody& body, RigidBodyId other, double since);
  const char* fault_of(const WorldBody& body) const override;

 private:
  Loss loss_of(const WorldBody& body, const Patch& patch, const RigidBodyState& own,
               const RigidBodyState& other) const;
  void begin(const WorldBody& body, Blow& blow, const Patch& patch, const RigidBodyState& own,
             const RigidBodyState& other);
  void revise(const WorldBody& body, Blow& blow, bool last);
  void commit(const WorldBody& body, Blow& blow, const DentAction& action, bool last);
  void close(const WorldBody& body, Blow& blow);

  StepFrame& frame_;
  DamageLog& log_;
  /// The body last dented in this step, and its lattice before that. The blows of one step all met
  /// that shape, so a wall of many blocks presses no deeper than one of a single piece.
  const WorldBody* dented_ = nullptr;
  std::optional<Lattice> before_;
};

}  // namespace crumple
