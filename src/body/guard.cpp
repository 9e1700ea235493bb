#include "body/guard.h"

namespace crumple {
namespace {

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

}  // namespace

void guard(const Lattice& before, Lattice& after, NodeRange moved, float max_displacement,
           std::pmr::vector<std::uint32_t>& scratch) {
  const float limit = max_displacement * steps_per_metre;
  std::pmr::vector<std::uint32_t>& thin = scratch;
  for (int round = 0; !moved.empty(); ++round) {
    find_thin_cells(after, moved, thin);
    if (thin.empty()) return;
    for (const std::uint32_t cell : thin) {
      if (round < rounds_of_evening_out) {
        even_out(before, after, cell, limit);
      } else {
        back_off(before, after, cell, round >= rounds_of_evening_out + rounds_of_halving, limit);
      }
    }
    moved = {thin.front(), thin.back() + before.grid().corner_offsets[7] + 1};
  }
}

}  // namespace crumple
