#pragma once

#include "systems/loose_parts.h"

namespace crumple {

struct ShownFittings {
  explicit ShownFittings(Memory memory) : panes(memory) {}

  std::pmr::vector<GlassState> panes;  ///< As the game has been told. Empty until one changes.
  std::uint64_t revision = 0;          ///< The body's `fittings_revision`, when it was last told.
};

/// Decides what dents, contacts and blasts do to a body's fittings, which are its hinged parts and
/// its glass, and tells the game of each change.
class FittingJudge final : public SystemOf<ShownFittings> {
 public:
  FittingJudge(const WorldView& world, DamageLog& log, LooseParts& parts, DebrisPool& debris)
      : SystemOf(world), log_(log), parts_(parts), debris_(debris) {}

  /// Frees parts and cracks glass, by the step's dents and contacts.
  void decide();
  /// If the fittings have changed, makes the parts' rigid bodies match, with events unless
  /// `is_quiet`.
  void show(const WorldBody& body, bool is_quiet = false) {
    if (of(body).revision != body.damage.fittings_revision()) show_all(body, is_quiet);
  }
  void show_all(const WorldBody& body, bool is_quiet);
  Result<void> swing(const WorldBody& body, std::size_t part, LoosePart::Goal goal);
  void blast(const WorldBody& body, WorldPoint centre, float radius, float speed);
  void inflict(const WorldBody& body, const GlassHit& hit);

  /// Makes now the debris that the body's shards would need in a step.
  void added(const WorldBody& body) override;
  void after_reset(const WorldBody& body, const Reset& reset) override;
  const char* fault_of(const WorldBody& body) const override;

 private:
  void take_part_contacts(std::span<const Contact> pair);
  void judge_dents(const WorldBody& body, float blow);

  // In glass.cpp.
  void worsen(const WorldBody& body, std::size_t pane, const PaneDamage& damage);
  void bend_glass(const WorldBody& body);
  /// Each pane feels a blast once, as hard as it is where the pane is.
  void blast_glass(const WorldBody& body, WorldPoint centre, float radius, float speed);
  void show_glass(const WorldBody& body, bool is_quiet);

  DamageLog& log_;
  LooseParts& parts_;
  DebrisPool& debris_;
};

}  // namespace crumple
