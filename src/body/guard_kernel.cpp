#include <algorithm>

#include "body/guard.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/guard_kernel.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep

#include "body/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// The least corner volume, in cubic steps, of each of a vector of cells.
HWY_INLINE Floats least_volume(const Floats3 (&corner)[8], Vec3 size) {
  const auto x_edge = [&](std::size_t from) HWY_ATTR {
    const Floats3 moved = minus(corner[from + 1], corner[from]);
    return Floats3{moved.x + all(size.x), moved.y, moved.z};
  };
  const auto y_edge = [&](std::size_t from) HWY_ATTR {
    const Floats3 moved = minus(corner[from + 2], corner[from]);
    return Floats3{moved.x, moved.y + all(size.y), moved.z};
  };
  const auto z_edge = [&](std::size_t from) HWY_ATTR {
    const Floats3 moved = minus(corner[from + 4], corner[from]);
    return Floats3{moved.x, moved.y, moved.z + all(size.z)};
  };
  // The two corners at the ends of one edge along Z.
  const auto at_ends = [&](std::size_t x, std::size_t y) HWY_ATTR {
    const Floats3 along = z_edge(x + y);
    return hn::Min(dot(cross(x_edge(y), y_edge(x)), along),
                   dot(cross(x_edge(y + 4), y_edge(x + 4)), along));
  };
  return hn::Min(hn::Min(at_ends(0, 0), at_ends(1, 0)), hn::Min(at_ends(0, 2), at_ends(1, 2)));
}

}  // namespace

HWY_FLATTEN void thin_cells_kernel(const Lattice& lattice, NodeRange nodes,
                                   std::pmr::vector<std::uint32_t>& cells) {
  const Grid& grid = lattice.grid();
  const std::array<const std::int16_t*, 3> axes = lattice.axes();
  const std::array<std::size_t, 8> offsets = grid.corner_offsets;
  const Vec3 size = grid.cell * steps_per_metre;
  const Floats limit = all(size.x * size.y * size.z * least_corner_volume);

  const std::size_t lanes = hn::Lanes(FloatTag());
  const std::size_t first = (nodes.first - std::min(nodes.first, offsets[7])) / lanes * lanes;
  const std::size_t last = std::min(nodes.last, grid.node_count - offsets[4]);
  for (std::size_t cell = first; cell < last; cell += lanes) {
    const Floats3 corner[8] = {load(axes, cell + offsets[0]), load(axes, cell + offsets[1]),
                               load(axes, cell + offsets[2]), load(axes, cell + offsets[3]),
                               load(axes, cell + offsets[4]), load(axes, cell + offsets[5]),
                               load(axes, cell + offsets[6]), load(axes, cell + offsets[7])};
    const Floats thin =
        hn::IfThenElseZero(least_volume(corner, size) < limit, load(grid.is_cell.data() + cell));
    if (hn::AllTrue(FloatTag(), thin == all(0.0F))) continue;

    std::array<float, max_lanes> flags{};
    hn::StoreU(thin, FloatTag(), flags.data());
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (flags[lane] != 0.0F) cells.push_back(static_cast<std::uint32_t>(cell + lane));
    }
  }
}

}  // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple {

HWY_EXPORT(thin_cells_kernel);

void find_thin_cells(const Lattice& lattice, NodeRange nodes,
                     std::pmr::vector<std::uint32_t>& cells) {
  cells.clear();
  HWY_DYNAMIC_DISPATCH(thin_cells_kernel)(lattice, nodes, cells);
}

}  // namespace crumple
#endif
