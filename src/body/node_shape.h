#pragma once

#include "body/lattice.h"
#include "crumple/dent_field.h"

namespace crumple {

/// From the node's neighbours on both sides, so that shading is smooth from cell to cell.
/// A node that has not moved has the shape `NodeShape{}`.
NodeShape node_shape(const Lattice& lattice, glm::ivec3 node, float crease_depth);

/// The shape between the eight corners of a cell. `corner(i)` gives that of each.
template <typename Corner>
NodeShape blend_shapes(const CellPoint& point, const Corner& corner) {
  NodeShape blend{.normal_matrix = Mat3(0.0F)};
  for (std::size_t i = 0; i < 8; ++i) {
    const NodeShape shape = corner(i);
    const float weight = point.weight(i);
    blend.displacement += shape.displacement * weight;
    blend.crease += shape.crease * weight;
    blend.normal_matrix += shape.normal_matrix * weight;
    blend.strain += shape.strain * weight;
  }
  return blend;
}

/// The cofactor matrix: it turns normals as `m` turns tangents, and never divides.
inline Mat3 cofactors(const Mat3& m) {
  return {glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
}

}  // namespace crumple
