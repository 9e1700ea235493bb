#include "crumple/collision_shape.h"

#include "base/convex_hull.h"

namespace crumple {

CollisionShape CollisionShape::box(const Box& box) {
  CollisionShape shape;
  for (const float z : {box.min.z, box.max.z}) {
    for (const float y : {box.min.y, box.max.y}) {
      for (const float x : {box.min.x, box.max.x}) shape.points.emplace_back(x, y, z);
    }
  }
  return shape;
}

Box CollisionShape::bounds() const {
  Box box;
  for (const Vec3 point : points) box.add(point);
  return kind == Kind::hull ? box : box.grown(radius);
}

std::vector<Block> as_blocks(std::span<const CollisionShape> shapes) {
  std::vector<Block> blocks;
  for (const CollisionShape& shape : shapes) {
    blocks.push_back({blocks.size() + 1, shape.kind, shape.points, shape.radius, blocks.size()});
  }
  return blocks;
}

std::vector<Vec3> hull_corners(std::span<const Vec3> points, float tolerance, int max_corners) {
  ConvexHull hull(default_memory());
  std::vector<Vec3> corners;
  if (!hull.build(points, tolerance, max_corners)) return corners;
  for (const int index : hull.corners()) corners.push_back(points[static_cast<std::size_t>(index)]);
  return corners;
}

}  // namespace crumple
