#pragma once

#include "crumple/commands.h"
#include "crush/solver.h"

namespace crumple {

/// The single press that comes nearest to what a solver has done to one of its sides, without its
/// speed. `before` is the lattice that the press will be applied to. Nothing if no column is pushed
/// in.
std::optional<DentAction> imprint_of(const CrushSolver& solver, std::size_t side,
                                     const Lattice& before);

}  // namespace crumple
