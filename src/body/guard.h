#pragma once

#include "body/lattice.h"

namespace crumple {

/// The least share of its rest volume that any corner of any cell keeps.
inline constexpr float least_corner_volume = 0.03F;

/// Lists, in order, the cells that touch `nodes` and have a corner under the least volume.
void find_thin_cells(const Lattice& lattice, NodeRange nodes,
                     std::pmr::vector<std::uint32_t>& cells);

/// Pulls the nodes of `after` back until no cell is too thin. `before` has no thin cell, and
/// differs from `after` only in `moved`. `scratch` is working space.
void guard(const Lattice& before, Lattice& after, NodeRange moved, float max_displacement,
           std::pmr::vector<std::uint32_t>& scratch);

}  // namespace crumple
