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

  explicit ConvexHull(Memory memory) : memory_(memory) {}

  /// False if the points are flat. Stops when all are within `tolerance`, or at `max_corners`.
  /// A point that has come within `negligible` is not looked at again.
  bool build(std::span<const Vec3> points, float tolerance, int max_corners,
             float negligible = 1e-6F);

  std::span<const Face> faces() const { return faces_; }
  /// Indices of points, ascending.
  std::span<const int> corners() const { return corners_; }
  /// How far the furthest point lies outside.
  float excess() const { return excess_; }

 private:
  /// The points that are not inside yet, and are higher above one face than above any other.
  struct Outsiders {
    int first = -1;  ///< `next_outsider_` leads from it to the rest.
    int highest = -1;
    double height = 0.0;
  };

  Vec3 point(int index) const { return points_[static_cast<std::size_t>(index)]; }
  bool start();
  void add_face(int a, int b, int c);
  void add_corner(int index);
  void place(int index, std::size_t first_face);

  Memory memory_;
  std::span<const Vec3> points_;
  std::pmr::vector<Face> faces_{memory_};
  std::pmr::vector<int> corners_{memory_};
  std::pmr::vector<Outsiders> outsiders_{memory_};  ///< For each face.
  std::pmr::vector<int> next_outsider_{memory_};    ///< For each point.
  std::pmr::vector<std::array<int, 2>> horizon_{memory_};
  std::pmr::vector<int> orphans_{memory_};
  double negligible_ = 0.0;
  float excess_ = 0.0F;
};

}  // namespace crumple
