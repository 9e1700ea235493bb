#pragma once

#include "bake/cuts.h"

namespace crumple::authoring {

/// A piece's meshes, hull and volume, but not its mass. Cut faces get the material `inside`.
Piece piece_of(const PieceSurface& surface, std::size_t inside, float thickness);

}  // namespace crumple::authoring
