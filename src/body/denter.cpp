#include "body/denter.h"

#include "base/packing.h"
#include "body/action_traits.h"
#include "body/dent_shapes.h"

namespace crumple {
namespace {

constexpr int most_retries = 4;

// A thin cell is first made to move more as one piece, which keeps its volume and also the dent's
// depth. Only if that fails does it give up travel, and in the end all of it. `before` is sound,
// and each last-stage round returns at least one more node to it, so the rounds must end.
constexpr int rounds_of_evening_out = 8;
constexpr int rounds_of_halving = 4;

void even_out(const Lattice& before, Lattice& after, std::size_t cell, float limit) {
  const auto& offsets = before.grid().corner_offsets;
  glm::ivec3 total(0);
  for (const std::size_t offset : offsets) {
    total += after.steps(cell + offset) - before.steps(cell + offset);
  }
  for (const std::size_t offset : offsets) {
    const glm::ivec3 start = before.steps(cell + offset);
    const glm::ivec3 travel = after.steps(cell + offset) - start;
    Vec3 steps(start + (travel * 16 + total) / 24);  // A third of the way to the mean.
    const float length = glm::length(steps);
    if (length > limit) steps *= limit / length;
    after.set_steps(cell + offset, glm::ivec3(steps));
  }
}

void back_off(const Lattice& before, Lattice& after, std::size_t cell, bool fully, float limit) {
  for (const std::size_t offset : before.grid().corner_offsets) {
    const glm::ivec3 start = before.steps(cell + offset);
    const glm::ivec3 halfway = start + (after.steps(cell + offset) - start) / 2;
    // Rounding can carry the midpoint of two nodes at the limit beyond it.
    const bool allowed = !fully && glm::length(Vec3(halfway)) <= limit;
    after.set_steps(cell + offset, allowed ? halfway : start);
  }
}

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

void Denter::guard(const Lattice& before, NodeRange moved) {
  const float limit = profile_->max_displacement * steps_per_metre;
  for (int round = 0; !moved.empty(); ++round) {
    find_thin_cells(next_, moved, thin_cells_);
    if (thin_cells_.empty()) return;
    for (const std::uint32_t cell : thin_cells_) {
      if (round < rounds_of_evening_out) {
        even_out(before, next_, cell, limit);
      } else {
        back_off(before, next_, cell, round >= rounds_of_evening_out + rounds_of_halving, limit);
      }
    }
    moved = {thin_cells_.front(), thin_cells_.back() + before.grid().corner_offsets[7] + 1};
  }
}

// Where metal is driven into a stiff zone, the guard may undo the whole dent. A shallower dent that
// the guard lets through goes deeper in the end.
bool Denter::move(DentAction dent, const Lattice& lattice) {
  const NodeArrays nodes = arrays_of(lattice, next_);
  const CellPoint anchor = lattice.grid().locate(unpack_point(dent.anchor));
  const auto depth = [&] {
    return glm::dot(next_.displacement_at(anchor) - lattice.displacement_at(anchor),
                    unpack_direction(dent.direction));
  };
  for (int retries = 0; dent.depth > 0; ++retries) {
    const NodeRange moved = dent.is_press
                                ? press_nodes(nodes, press_shape(lattice, *profile_, dent))
                                : bowl_nodes(nodes, bowl_shape(lattice, *profile_, dent));
    if (moved.empty()) break;
    const float wanted = depth();
    guard(lattice, moved);
    if (depth() >= 0.6F * wanted - 0.01F || retries == most_retries) return true;
    dent.depth = static_cast<std::uint16_t>(
        std::min(dent.depth, pack_length(profile_->max_displacement)) * 5 / 8);
  }
  return false;
}

bool Denter::move(const CrushAction& crush, const Lattice& lattice) {
  const NodeRange moved =
      press_nodes(arrays_of(lattice, next_), crush_shape(lattice, *profile_, crush));
  guard(lattice, moved);
  return !moved.empty();
}

bool Denter::move(const RepairAction& repair, const Lattice& lattice) {
  const Grid& grid = lattice.grid();
  const Vec3 centre = unpack_point(repair.centre);
  const float radius = unpack_length(repair.radius);
  const float share = std::min(unpack_share(repair.share), 1.0F);
  for (std::size_t node = 0; node < grid.node_count; ++node) {
    const float mended = share * grid.share_within(node, centre, radius);
    next_.set_steps(node, glm::ivec3(Vec3(lattice.steps(node)) * (1.0F - mended)));
  }
  guard(lattice, {0, grid.node_count});
  return true;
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
  guard(lattice, {0, grid.node_count});
  lattice.swap(next_);
}

void Denter::apply(const Action& action, Lattice& lattice) {
  if (!lattice.allocated() && !is_blow(action)) return;
  std::visit(
      [&]<typename Kind>(const Kind& kind) {
        if constexpr (moves_metal(ActionTraits<Kind>::effect)) {
          lattice.allocate();
          next_.allocate();
          if (move(kind, lattice)) lattice.swap(next_);
        }
      },
      action);
}

}  // namespace crumple
