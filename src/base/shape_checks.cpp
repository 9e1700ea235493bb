#include "base/shape_checks.h"

#include <algorithm>

#include "base/message.h"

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
