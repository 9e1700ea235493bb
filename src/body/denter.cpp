#include "body/denter.h"

#include "base/packing.h"
#include "body/action_traits.h"
#include "body/dent_shapes.h"
#include "body/guard.h"

namespace crumple {
namespace {

constexpr int most_retries = 4;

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
    const float mended = share * grid.share_within(node, centre, radius);
    next_.set_steps(node, glm::ivec3(Vec3(lattice.steps(node)) * (1.0F - mended)));
  }
  return {0, grid.node_count};
}

void Denter::guard_move(const Lattice& lattice, NodeRange moved) {
  guard(lattice, next_, moved, profile_->max_displacement, thin_cells_);
}

bool Denter::keeps_its_depth(const DentAction& dent, const Lattice& lattice, NodeRange moved) {
  const CellPoint anchor = lattice.grid().locate(unpack_point(dent.anchor));
  const auto depth = [&] {
    return glm::dot(next_.displacement_at(anchor) - lattice.displacement_at(anchor),
                    unpack_direction(dent.direction));
  };
  const float wanted = depth();
  guard_move(lattice, moved);
  return depth() >= 0.6F * wanted - 0.01F;
}

void Denter::resample(const Lattice& from, Lattice& lattice) {
  const Grid& grid = lattice.grid();
  const float limit = profile_->dents ? profile_->max_displacement * steps_per_metre : 0.0F;
  lattice.allocate();
  next_.allocate();
  for (std::size_t node = 0; node < grid.node_count; ++node) {
    const CellPoint place = from.grid().locate(grid.rest_position(node));
    const Vec3 steps = glm::round(from.displacement_at(place) * steps_per_metre);
    const float length = glm::length(steps);
    next_.set_steps(node, glm::ivec3(length > limit ? steps * (limit / length) : steps));
  }
  guard_move(lattice, {0, grid.node_count});
  lattice.swap(next_);
}

template <typename Kind>
bool Denter::move_safely(const Kind& action, const Lattice& lattice) {
  const NodeRange moved = move(action, lattice);
  if (!moved.empty()) guard_move(lattice, moved);
  return !moved.empty();
}

// Where metal is driven into a stiff zone, the guard may undo the whole dent. A shallower dent that
// the guard lets through goes deeper in the end.
bool Denter::move_safely(DentAction dent, const Lattice& lattice) {
  for (int retries = 0;; ++retries) {
    const NodeRange moved = move(dent, lattice);
    if (moved.empty()) return false;
    if (keeps_its_depth(dent, lattice, moved) || retries == most_retries) return true;
    dent.depth = static_cast<std::uint16_t>(
        std::min(dent.depth, pack_length(profile_->max_displacement)) * 5 / 8);
  }
}

void Denter::apply(const Action& action, Lattice& lattice) {
  if (!lattice.allocated() && !is_blow(action)) return;
  std::visit(
      [&]<typename Kind>(const Kind& kind) {
        if constexpr (moves_metal(ActionTraits<Kind>::effect)) {
          lattice.allocate();
          next_.allocate();
          if (move_safely(kind, lattice)) lattice.swap(next_);
        }
      },
      action);
}

}  // namespace crumple
