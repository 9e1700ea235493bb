#pragma once

#include "body/lattice.h"
#include "crumple/commands.h"

namespace crumple {

/// Applies actions to lattices of one definition, and owns the working space for it.
class Denter {
 public:
  Denter(const Grid& grid, const Profile& profile, Memory memory)
      : profile_(&profile), next_(grid, memory), thin_cells_(memory) {}

  /// No cell turns inside out and no node passes `max_displacement`, whatever the action holds.
  void apply(const Action& action, Lattice& lattice);
  /// Copies the dents of `from`, which may have any grid, to an untouched lattice, within the same
  /// limits.
  void resample(const Lattice& from, Lattice& lattice);
  void release() {
    next_.release();
    thin_cells_.clear();
    thin_cells_.shrink_to_fit();
  }

 private:
  /// Each writes the moved lattice to `next_`.
  NodeRange move(const DentAction& dent, const Lattice& lattice);
  NodeRange move(const CrushAction& crush, const Lattice& lattice);
  NodeRange move(const RepairAction& repair, const Lattice& lattice);
  /// Each moves the nodes into `next_`, and keeps cells from collapsing. False if no node moved.
  template <typename Kind>
  bool move_safely(const Kind& action, const Lattice& lattice);
  bool move_safely(DentAction dent, const Lattice& lattice);
  void guard_move(const Lattice& lattice, NodeRange moved);
  /// Guards the move, and returns whether the point hit keeps most of its depth.
  bool keeps_its_depth(const DentAction& dent, const Lattice& lattice, NodeRange moved);

  const Profile* profile_;
  Lattice next_;
  std::pmr::vector<std::uint32_t> thin_cells_;
};

}  // namespace crumple
