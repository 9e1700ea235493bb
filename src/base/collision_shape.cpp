#include "crumple/collision_shape.h"

#include <algorithm>

#include "base/convex_hull.h"
#include "base/message.h"
#include "base/shape_checks.h"

namespace crumple {
namespace {

constexpr std::size_t most_shapes = 256;

Result<void> check_shape(const CollisionShape& shape, float reach) {
  using enum CollisionShape::Kind;
  const auto in_range = [&](Vec3 point) { return Box{Vec3(-reach), Vec3(reach)}.contains(point); };
  if (const auto point = std::ranges::find_if_not(shape.points, in_range);
      point != shape.points.end()) {
    return error_of("has a point at ", *point, "; allowed: within ", reach, " m of the origin");
  }
  if (shape.kind == hull) {
    if (shape.points.size() < 4)
      return error_of("has ", shape.points.size(), " points; a hull needs at least 4");
    if (hull_corners(shape.points, 0.002F, 4).empty())
      return error_of("is flat; a hull needs some thickness");
    return {};
  }
  const std::size_t needed = shape.kind == sphere ? 1 : 2;
  if (shape.points.size() == needed && shape.radius > 0.0F && shape.radius <= reach) return {};
  return error_of("has ", shape.points.size(), " points and a radius of ", shape.radius,
                  "; it needs ", needed, " and a radius over 0, up to ", reach, " m");
}

}  // namespace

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

Result<void> check_shapes(std::string_view what, std::span<const CollisionShape> shapes,
                          float reach) {
  if (shapes.size() > most_shapes)
    return error_of("the ", what, " has ", shapes.size(), " shapes; allowed: up to ", most_shapes);
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    if (auto checked = check_shape(shapes[index], reach); !checked)
      return error_of(what, " shape ", index, " ", checked.error().message);
  }
  return {};
}

Result<void> validate(std::span<const CollisionShape> shapes) {
  return check_shapes("collision", shapes, 1e4F);
}

Result<void> check_mass(float kilograms) {
  if (kilograms > 0.0F && kilograms <= 1e9F) return {};
  return error_of("the mass is ", kilograms, "; allowed: over 0, up to 1e9 kg");
}

}  // namespace crumple
