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
  void release() { *this = Denter(next_.grid(), *profile_, next_.memory()); }

 private:
  /// Each writes the moved and guarded lattice to `next_`. False if no node moved.
  bool move(DentAction dent, const Lattice& lattice);
  bool move(const CrushAction& crush, const Lattice& lattice);
  bool move(const RepairAction& repair, const Lattice& lattice);
  /// Pulls the nodes of `next_` back until no cell is too thin. `before` has no thin cell, and
  /// differs from `next_` only in `moved`.
  void guard(const Lattice& before, NodeRange moved);

  const Profile* profile_;
  Lattice next_;
  std::pmr::vector<std::uint32_t> thin_cells_;
};

}  // namespace crumple
