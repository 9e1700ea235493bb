#pragma once

#include <string_view>

#include "crumple/collision_shape.h"
#include "crumple/result.h"

namespace crumple {

/// Whether each shape has the points and radius of its kind, within `reach` m of the origin, and
/// some thickness. `what` names the list.
Result<void> check_shapes(std::string_view what, std::span<const CollisionShape> shapes,
                          float reach);

Result<void> check_mass(float kilograms);

inline Box bounds_of(std::span<const CollisionShape> shapes) {
  Box box;
  for (const CollisionShape& shape : shapes) box.add(shape.bounds());
  return box;
}

/// The moments of inertia of a solid box. None is under a tenth of the largest, or an engine's
/// solver would spin a thin board like a drill.
inline Vec3 inertia_of(Vec3 size, float mass) {
  const Vec3 squared = size * size;
  const Vec3 moments = (squared.x + squared.y + squared.z - squared) * (mass / 12.0F);
  return glm::max(moments, 0.1F * glm::max(moments.x, glm::max(moments.y, moments.z)));
}

}  // namespace crumple
