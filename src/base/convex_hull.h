#pragma once

#include <array>
#include <span>
#include <vector>

#include "crumple/geometry.h"
#include "crumple/memory.h"

namespace crumple {

/// A hull grown from the furthest points inwards, so that stopping early leaves a good one.
/// One object can build many hulls without allocating again.
class ConvexHull {
 public:
  struct Face {
    std::array<int, 3> corners;  ///< Indices of points, anticlockwise seen from outside.
    glm::dvec3 normal;
    double offset;

    double height_of(Vec3 point) const { return glm::dot(normal, glm::dvec3(point)) - offset; }
  };

  explicit ConvexHull(Memory memory);

  /// False if the points are flat. Stops when all are within `tolerance`, or at `max_corners`.
  bool build(std::span<const Vec3> points, float tolerance, int max_corners);

  std::span<const Face> faces() const { return faces_; }
  /// Indices of points, ascending.
  std::span<const int> corners() const { return corners_; }
  /// How far the furthest point lies outside.
  float excess() const { return excess_; }

 private:
  /// A point that is not inside yet, and the face that it is highest above.
  struct Outsider {
    int point;
    int face;
    double height;
  };

  Vec3 point(int index) const { return points_[static_cast<std::size_t>(index)]; }
  bool start();
  void add_face(int a, int b, int c);
  void add_corner(int index);
  void place(Outsider& outsider, std::size_t first_face) const;

  std::span<const Vec3> points_;
  std::pmr::vector<Face> faces_;
  std::pmr::vector<int> corners_;
  std::pmr::vector<Outsider> outsiders_;
  std::pmr::vector<std::array<int, 2>> horizon_;
  std::pmr::vector<int> renumbered_;
  float excess_ = 0.0F;
};

}  // namespace crumple
