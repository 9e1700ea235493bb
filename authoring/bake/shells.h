#pragma once

#include <array>

#include "crumple/authoring/model.h"

namespace crumple::authoring {

/// Baking is in doubles, so that thin slivers keep their sign.
using Point = glm::dvec3;

struct Facet {
  std::array<Point, 3> corners;
  const Mesh* mesh = nullptr;  ///< Null for one that closes a hole.
  std::size_t triangle = 0;
  /// What it adds to the volume behind it: 1, or -1 if its shell is inside out, or 0 in a sheet.
  int sense = 0;
  /// A number for each corner, which is the same for all corners in one place. Unset with no mesh.
  std::array<std::uint32_t, 3> places{};

  /// The normal's length is twice the area.
  Point normal() const { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }
};

/// Triangles that hang together, across meshes, with the shells of their cavities.
struct Shell {
  std::vector<Facet> facets;
  Box box;
  double volume = 0.0;  ///< A sheet's is its area times `thickness`.
};

/// A shell with small holes is closed over them. One that is mostly open is a sheet. The facets
/// point into `model`.
std::vector<Shell> shells_of(const Model& model, float thickness);

}  // namespace crumple::authoring
