#include <algorithm>

#include "base/message.h"
#include "base/shape_checks.h"
#include "body/definition_data.h"

namespace crumple {
namespace {

/// m. Thinner lattices have cells too small for the displacement's steps.
constexpr float least_extent = 0.02F;

std::pmr::vector<CollisionSource> sources_of(const BodyDescription& description, const Grid& grid,
                                             Memory memory) {
  std::pmr::vector<CollisionSource> sources(memory);
  ConvexHull hull(memory);
  const auto add = [&](const CollisionShape& shape, std::optional<std::size_t> remains_of) {
    const bool is_hull =
        shape.kind == CollisionShape::Kind::hull && hull.build(shape.points, 0.002F, 128);
    sources.push_back({shape,
                       is_hull ? sample_skin(hull, shape.points, grid, memory) : Skin(memory),
                       remains_of, remains_of.has_value()});
  };
  for (const CollisionShape& shape : description.collision) add(shape, std::nullopt);
  for (std::size_t part = 0; part < description.parts.size(); ++part) {
    for (const std::size_t shape : description.parts[part].body_shapes) sources[shape].part = part;
    for (const CollisionShape& shape : description.parts[part].remains) add(shape, part);
  }
  return sources;
}

/// The box around a part and everything that is mounted on it.
Box reach_of(const BodyDescription& description, std::size_t part) {
  Box box = bounds_of(description.parts[part].collision);
  for (const PartDescription& child : description.parts) {
    if (child.parent == part) box.add(bounds_of(child.collision));
  }
  for (const PaneDescription& pane : description.panes) {
    if (pane.parent != part) continue;
    for (const Vec3 point : pane.points) box.add(point);
  }
  return box;
}

/// The definition of a lost part: the nodes of the cells that touch `box`, and one more each way,
/// from which creases take their slopes.
DefinitionData crop_of(Profile profile, const Grid& grid, const Box& box, Memory memory) {
  const CellBox touched = grid.cells_around(box);
  glm::ivec3 low = glm::max(touched.low - 1, 0);
  const glm::ivec3 high = glm::min(touched.high + 1, grid.counts - 1);
  const glm::ivec3 counts = glm::min((high - low + 4) / 4 * 4, grid.counts);
  low = glm::min(low, grid.counts - counts);
  const Box bounds{grid.rest_position(grid.index_of(low)),
                   grid.rest_position(grid.index_of(low + counts - 1))};
  profile.resolution = {counts.z, counts.x, counts.y};
  profile.bounds = bounds;
  profile.sensors.clear();
  Grid cropped(profile, bounds, grid.skin_bounds, memory);
  return {.description = {std::move(profile)}, .grid = std::move(cropped), .part_bounds = box};
}

}  // namespace

Result<BodyDefinition> BodyDefinition::create(BodyDescription description, Memory memory) {
  for (WheelDescription& wheel : description.wheels) {
    if (wheel.radius == 0.0F && !wheel.mesh.empty()) wheel.radius = 0.5F * wheel.mesh.size().y;
  }
  if (auto checked = check_description(description); !checked) return checked.error();

  const Profile& profile = description.profile;
  const Box skin = profile.bounds.value_or(bounds_of(description.collision));
  if (const Vec3 size = skin.size(); std::min({size.x, size.y, size.z}) < least_extent) {
    return error_of("the body measures ", size, " m; allowed: at least ", least_extent,
                    " m each way");
  }
  Grid grid(profile, profile.bounds ? skin : skin.grown(profile.margin), skin, memory);

  const auto shared = [&](DefinitionData&& data) {
    return BodyDefinition(std::allocate_shared<DefinitionData>(
        std::pmr::polymorphic_allocator<>(memory), std::move(data)));
  };
  std::pmr::vector<CollisionSource> sources = sources_of(description, grid, memory);
  std::pmr::vector<BodyDefinition> crops(memory);
  crops.reserve(description.parts.size());
  for (std::size_t part = 0; part < description.parts.size(); ++part)
    crops.push_back(shared(crop_of(profile, grid, reach_of(description, part), memory)));
  return shared({std::move(description), std::move(grid), std::move(sources), std::move(crops)});
}

const BodyDescription& BodyDefinition::description() const { return data_->description; }
Box BodyDefinition::lattice_bounds() const { return data_->grid.bounds; }
glm::ivec3 BodyDefinition::node_counts() const { return data_->grid.counts; }
Vec3 BodyDefinition::cell_size() const { return data_->grid.cell; }

}  // namespace crumple
