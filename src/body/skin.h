#pragma once

#include "base/convex_hull.h"
#include "body/grid.h"

namespace crumple {

/// One convex shape of the undented collision, sampled wherever the lattice can bend it.
struct Skin {
  struct Sample {
    Vec3 position;
    Vec3 coordinates;  ///< In cells.
    CellPoint place;
    /// Its normals are `normals[first_normal]` onwards: one for each way that the surface faces
    /// there, and none for a node inside the shape.
    std::uint32_t first_normal = 0;
    std::uint32_t normal_count = 0;
    bool is_corner = false;  ///< Of the shape itself.
  };

  explicit Skin(Memory memory) : samples(memory), normals(memory) {}

  std::pmr::vector<Sample> samples;
  std::pmr::vector<Vec3> normals;
};

/// Cuts the faces of `hull`, which was built from `points`, on every lattice plane.
Skin sample_skin(const ConvexHull& hull, std::span<const Vec3> points, const Grid& grid,
                 Memory memory);

}  // namespace crumple
