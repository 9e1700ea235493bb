#include "body/grid.h"

#include <algorithm>

namespace crumple {
namespace {

std::array<std::pmr::vector<float>, 3> three_arrays(std::size_t size, Memory memory) {
  using Floats = std::pmr::vector<float>;
  return {Floats(size, memory), Floats(size, memory), Floats(size, memory)};
}

/// A bonnet tents far more than a wing or a roof bulges, and a floor stays off the road.
Vec3 outward_of(Vec3 point, const Box& skin) {
  const Vec3 share = glm::clamp((point - skin.min) / skin.size(), 0.0F, 1.0F);
  const float lift =
      std::clamp(std::min((share.y - 0.15F) * 2.2F, 2.4F - 2.0F * share.y), 0.0F, 1.0F);
  const Vec3 outward{(share.x - 0.5F) * 0.8F, lift, (share.z - 0.5F) * 0.4F};
  return outward / std::max(1.0F, glm::length(outward));
}

}  // namespace

GridLayout::GridLayout(const Box& lattice_bounds, glm::ivec3 node_counts)
    : bounds(lattice_bounds),
      counts(node_counts),
      cell(bounds.size() / Vec3(counts - 1)),
      cells_per_metre(Vec3(counts - 1) / bounds.size()),
      node_count(index_of({0, 0, counts.z})) {
  for (int corner = 0; corner < 8; ++corner) {
    corner_offsets[static_cast<std::size_t>(corner)] =
        index_of({corner % 2, corner / 2 % 2, corner / 4});
  }
}

Grid::Grid(const Profile& profile, const Box& lattice_bounds, const Box& skin, Memory memory)
    : GridLayout(lattice_bounds,
                 {profile.resolution[1], profile.resolution[2], profile.resolution[0]}),
      skin_bounds(skin),
      rest(three_arrays(node_count, memory)),
      outward(three_arrays(node_count, memory)),
      compliance(node_count, memory),
      is_cell(node_count, memory) {
  for (std::size_t index = 0; index < node_count; ++index) {
    const glm::ivec3 node = node_at(index);
    const Vec3 position = bounds.min + Vec3(node) * cell;
    const Vec3 escape = outward_of(position, skin);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      rest[axis][index] = position[static_cast<int>(axis)];
      outward[axis][index] = escape[static_cast<int>(axis)];
    }
    // Nodes in the margin carry the skin, so they take the stiffness of the skin beside them.
    const Box inside = skin.grown(-0.001F);
    compliance[index] = 1.0F / stiffness_at(profile, glm::clamp(position, inside.min, inside.max));
    is_cell[index] = glm::all(glm::lessThan(node, counts - 1)) ? 1.0F : 0.0F;
  }
}

float Grid::share_within(std::size_t node, Vec3 centre, float radius) const {
  if (radius == 0.0F) return 1.0F;
  // Every node that carries a point of the sphere takes it in full, and the next ring in part.
  const Vec3 beyond = glm::abs(rest_position(node) - centre) - cell;
  const float gap = glm::length(glm::max(beyond, 0.0F)) - radius;
  return std::clamp(1.0F - 2.0F * gap / glm::length(cell), 0.0F, 1.0F);
}

}  // namespace crumple
