#pragma once

#include <span>

#include "bake/shells.h"

namespace crumple::authoring {

/// A point is behind the plane where `height_of` is negative.
struct Plane {
  Point normal;  ///< Unit.
  double offset = 0.0;

  double height_of(Point point) const { return glm::dot(normal, point) - offset; }
};

/// A convex part of a piece's surface.
struct Polygon {
  struct Corner {
    Point position;
    Point weights{0.0};  ///< Of its facet's three corners.
  };

  Polygon() = default;
  explicit Polygon(const Facet& whole);

  /// Keeps what lies behind the plane.
  void clip(const Plane& plane);

  std::vector<Corner> corners;
  const Facet* facet = nullptr;  ///< Null for a cut face.
  /// As a facet's. A cut face's counts the shells that it lies in.
  int sense = 0;
};

/// The faces that a plane cuts through the solid shells, looking along its normal. They are
/// trapezoids, which need no outline to be traced, so holes and overlaps are no special case.
std::vector<Polygon> cut_faces(std::span<const Facet> facets, const Plane& plane);

}  // namespace crumple::authoring
