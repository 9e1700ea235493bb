#pragma once
/// The ways of cutting. Each gives the surface of every piece, which points into its input.

#include "bake/polygon.h"
#include "crumple/authoring/prop.h"

namespace crumple::authoring {

using PieceSurface = std::vector<Polygon>;

/// A piece for each shell. Beyond `count`, the smallest go with the nearest of the others.
std::vector<PieceSurface> cut_by_parts(std::span<const Shell> shells, std::size_t count);
std::vector<PieceSurface> cut_into_cells(std::span<const Facet> facets, const Box& bounds,
                                         const BakeSettings& settings);

}  // namespace crumple::authoring
