#include "body/denter.h"

#include "body/dent_shapes.h"
#include "body/guard.h"
#include "body/packing.h"

namespace crumple {
namespace {

NodeArrays arrays_of(const Lattice& before, Lattice& after) {
  const Grid& grid = before.grid();
  return {{grid.rest[0].data(), grid.rest[1].data(), grid.rest[2].data()},
          {grid.outward[0].data(), grid.outward[1].data(), grid.outward[2].data()},
          grid.compliance.data(),
          before.axes(),
          after.axes(),
          grid.node_count};
}

}  // namespace

NodeRange Denter::move(const DentAction& dent, const Lattice& lattice) {
  if (dent.depth == 0) return {};
  const NodeArrays nodes = arrays_of(lattice, next_);
  return dent.is_press ? press_nodes(nodes, press_shape(lattice, *profile_, dent))
                       : bowl_nodes(nodes, bowl_shape(lattice, *profile_, dent));
}

NodeRange Denter::move(const CrushAction& crush, const Lattice& lattice) {
  return press_nodes(arrays_of(lattice, next_), crush_shape(lattice, *profile_, crush));
}

NodeRange Denter::move(const RepairAction& repair, const Lattice& lattice) {
  const Grid& grid = lattice.grid();
  const Vec3 centre = unpack_point(repair.centre);
  const float radius = unpack_length(repair.radius);
  const float share = std::min(unpack_share(repair.share), 1.0F);
  for (std::size_t node = 0; node < grid.node_count; ++node) {
    float mended = share;
    if (radius > 0.0F) {
      // Every node that carries a point of the sphere is mended in full, and the next ring in part.
      const Vec3 beyond = glm::abs(grid.rest_position(node) - centre) - grid.cell;
      const float gap = glm::length(glm::max(beyond, 0.0F)) - radius;
      mended *= std::clamp(1.0F - 2.0F * gap / glm::length(grid.cell), 0.0F, 1.0F);
    }
    next_.set_steps(node, glm::ivec3(Vec3(lattice.steps(node)) * (1.0F - mended)));
  }
  return {0, grid.node_count};
}

void Denter::apply(const Action& action, Lattice& lattice) {
  lattice.allocate();
  next_.allocate();
  const NodeRange moved = std::visit([&](const auto& kind) { return move(kind, lattice); }, action);
  if (moved.empty()) return;
  guard(lattice, next_, moved, profile_->max_displacement, thin_cells_);
  lattice.swap(next_);
}

}  // namespace crumple
