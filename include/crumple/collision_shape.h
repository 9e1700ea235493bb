#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "crumple/export.h"
#include "crumple/geometry.h"
#include "crumple/result.h"

namespace crumple {

/// One convex piece of a body's collision, in body space.
struct CollisionShape {
  enum class Kind {
    hull,     ///< Of four or more points.
    sphere,   ///< About one point.
    capsule,  ///< Between two points.
  };

  Kind kind = Kind::hull;    ///< Says what `points` and `radius` mean.
  std::vector<Vec3> points;  ///< m, in body space.
  float radius = 0.0F;       ///< m. Spheres and capsules only.

  static CRUMPLE_API CollisionShape box(const Box& box);
  static CollisionShape hull(std::vector<Vec3> points) { return {Kind::hull, std::move(points)}; }
  static CollisionShape sphere(Vec3 centre, float radius) {
    return {Kind::sphere, {centre}, radius};
  }
  static CollisionShape capsule(Vec3 from, Vec3 to, float radius) {
    return {Kind::capsule, {from, to}, radius};
  }

  CRUMPLE_API Box bounds() const;
  bool operator==(const CollisionShape&) const = default;
};

/// One convex piece of a dented body's collision.
struct Block {
  /// Changes whenever the geometry does, so an adapter can cache the shape that it builds under
  /// this key.
  std::uint64_t key = 0;
  /// Says what `points` and `radius` mean.
  CollisionShape::Kind kind = CollisionShape::Kind::hull;
  /// m, in body space. Valid for as long as the list that the block came from.
  std::span<const Vec3> points;
  float radius = 0.0F;     ///< m. Spheres and capsules only.
  std::size_t source = 0;  ///< The index of the undented shape that the block was cut from.
};

/// Checks that each shape has the points and radius of its kind and some thickness, and that there
/// are at most 256 shapes.
CRUMPLE_API Result<void> validate(std::span<const CollisionShape> shapes);

/// Each shape as one block. The blocks point into `shapes`.
CRUMPLE_API std::vector<Block> as_blocks(std::span<const CollisionShape> shapes);

/// The corners of a hull of `points`: at most `max_corners`, and no more than are needed to leave
/// every point within `tolerance` of it. Empty if the points are flat.
CRUMPLE_API std::vector<Vec3> hull_corners(std::span<const Vec3> points, float tolerance,
                                           int max_corners);

}  // namespace crumple
