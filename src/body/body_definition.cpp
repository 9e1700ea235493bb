#include <algorithm>

#include "base/message.h"
#include "body/definition_data.h"
#include "crumple/settings.h"

namespace crumple {
namespace {

/// m. Commands hold points within 32 m of the origin.
constexpr float furthest_point = 30.0F;
/// m. Thinner lattices have cells too small for the displacement's steps.
constexpr float least_extent = 0.02F;
constexpr std::size_t most_shapes = 256;

bool in_range(Vec3 point) {
  return Box{Vec3(-furthest_point), Vec3(furthest_point)}.contains(point);
}

Result<void> check_shape(const CollisionShape& shape, std::size_t index) {
  using enum CollisionShape::Kind;
  if (const auto point = std::ranges::find_if_not(shape.points, in_range);
      point != shape.points.end()) {
    return error_of("collision shape ", index, " has a point at ", *point, "; allowed: within ",
                    furthest_point, " m of the origin");
  }
  if (shape.kind == hull) {
    if (shape.points.size() >= 4) return {};
    return error_of("collision shape ", index, " has ", shape.points.size(),
                    " points; a hull needs at least 4");
  }
  const std::size_t needed = shape.kind == sphere ? 1 : 2;
  if (shape.points.size() == needed && shape.radius > 0.0F && shape.radius <= furthest_point) {
    return {};
  }
  return error_of("collision shape ", index, " has ", shape.points.size(),
                  " points and a radius of ", shape.radius, "; it needs ", needed,
                  " and a radius over 0, up to ", furthest_point, " m");
}

Result<void> check(const BodyDescription& description) {
  if (auto checked = validate(description.profile); !checked) return checked;
  if (description.collision.empty() && !description.profile.bounds) {
    return error_of("a body needs collision shapes or profile.bounds to place its lattice");
  }
  if (description.collision.size() > most_shapes) {
    return error_of("the collision has ", description.collision.size(), " shapes; allowed: up to ",
                    most_shapes);
  }
  for (std::size_t index = 0; index < description.collision.size(); ++index) {
    if (auto checked = check_shape(description.collision[index], index); !checked) return checked;
  }
  for (const WheelDescription& wheel : description.wheels) {
    if (in_range(wheel.centre) && wheel.radius >= 0.0F && wheel.radius <= furthest_point) continue;
    return error_of("a wheel is at ", wheel.centre, " with a radius of ", wheel.radius,
                    "; allowed: within ", furthest_point, " m of the origin, and 0 to ",
                    furthest_point, " m");
  }
  return {};
}

}  // namespace

Result<BodyDefinition> BodyDefinition::create(BodyDescription description, Memory memory) {
  for (WheelDescription& wheel : description.wheels) {
    if (wheel.radius == 0.0F && !wheel.mesh.empty()) wheel.radius = 0.5F * wheel.mesh.size().y;
  }
  if (auto checked = check(description); !checked) return checked.error();

  const Profile& profile = description.profile;
  Box skin;
  for (const CollisionShape& shape : description.collision) skin.add(shape.bounds());
  skin = profile.bounds.value_or(skin);
  if (const Vec3 size = skin.size(); std::min({size.x, size.y, size.z}) < least_extent) {
    return error_of("the body measures ", size, " m; allowed: at least ", least_extent,
                    " m each way");
  }
  Grid grid(profile, profile.bounds ? skin : skin.grown(profile.margin), skin, memory);

  std::pmr::vector<Skin> skins(memory);
  ConvexHull hull(memory);
  for (const CollisionShape& shape : description.collision) {
    if (shape.kind != CollisionShape::Kind::hull) {
      skins.emplace_back(memory);
    } else if (hull.build(shape.points, 0.002F, 128)) {
      skins.push_back(sample_skin(hull, shape.points, grid, memory));
    } else {
      return error_of("collision shape ", skins.size(), " is flat; a hull needs some thickness");
    }
  }
  return BodyDefinition(std::allocate_shared<DefinitionData>(
      std::pmr::polymorphic_allocator<>(memory),
      DefinitionData{std::move(description), std::move(grid), std::move(skins)}));
}

const BodyDescription& BodyDefinition::description() const { return data_->description; }
Box BodyDefinition::lattice_bounds() const { return data_->grid.bounds; }
glm::ivec3 BodyDefinition::node_counts() const { return data_->grid.counts; }
Vec3 BodyDefinition::cell_size() const { return data_->grid.cell; }

}  // namespace crumple
