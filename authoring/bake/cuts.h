#pragma once
/// The ways of cutting. Each gives the surface of every piece, which points into its input.

#include "bake/polygon.h"
#include "crumple/authoring/prop.h"

namespace crumple::authoring {

using PieceSurface = std::vector<Polygon>;

/// Sorts the shells by size, and makes a piece of each. Beyond `count`, the smallest go with the
/// nearest of the others.
std::vector<PieceSurface> cut_by_parts(std::span<Shell> shells, std::size_t count);
std::vector<PieceSurface> cut_into_cells(std::span<const Facet> facets, const Box& bounds,
                                         const BakeSettings& settings);

/// A piece's meshes, hull and volume, but not its mass. Cut faces get the material `inside`.
Piece piece_of(const PieceSurface& surface, std::size_t inside, float thickness);

}  // namespace crumple::authoring
