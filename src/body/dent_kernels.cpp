#include "body/dent_kernels.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/dent_kernels.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep

#include "body/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// One vector of nodes, seen from the point hit.
struct NodesNearHit {
  std::size_t node;
  Floats3 rest;
  Floats3 offset;
  Floats behind;
};

HWY_INLINE void store_steps(Floats steps, std::int16_t* to) {
  hn::StoreU(hn::DemoteTo(StepTag(), hn::ConvertTo(IntTag(), steps)), StepTag(), to);
}

/// Rounds to whole steps, within `limit` steps of rest.
HWY_INLINE void store_limited(Floats3 steps, float limit, const NodeArrays& nodes,
                              std::size_t node) {
  const auto nearest = [](Floats v) HWY_ATTR { return v + hn::CopySign(all(0.5F), v); };
  Floats3 result{nearest(steps.x), nearest(steps.y), nearest(steps.z)};
  // Near the limit, rounding goes towards zero so as not to cross it.
  const Floats squared = dot(steps, steps);
  const float safe = std::max(limit - 1.0F, 0.0F);
  const auto near_limit = squared > all(safe * safe);
  if (!hn::AllFalse(FloatTag(), near_limit)) {
    const Floats length = hn::Sqrt(hn::Max(squared, all(1e-6F)));
    const Floats3 held = times(steps, hn::Min(all(limit) / length, all(1.0F)));
    result = {hn::IfThenElse(near_limit, held.x, result.x),
              hn::IfThenElse(near_limit, held.y, result.y),
              hn::IfThenElse(near_limit, held.z, result.z)};
  }
  store_steps(result.x, nodes.after[0] + node);
  store_steps(result.y, nodes.after[1] + node);
  store_steps(result.z, nodes.after[2] + node);
}

/// Moves each node that is less than `length` behind the hit by `move_of(seen)` metres.
template <typename MoveOf>
HWY_INLINE NodeRange move_nodes(const NodeArrays& nodes, const DentShape& blow, float length,
                                const MoveOf& move_of) {
  const std::size_t lanes = hn::Lanes(FloatTag());
  const float limit = blow.max_displacement * steps_per_metre;
  const Floats per_reach = all(1.0F / blow.reach);
  NodeRange moved{nodes.count, 0};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::copy_n(nodes.before[axis], nodes.count, nodes.after[axis]);
  }
  for (std::size_t node = 0; node < nodes.count; node += lanes) {
    const Floats3 rest = load(nodes.rest, node);
    const Floats3 steps = load(nodes.before, node);
    const Floats3 offset = minus(plus(rest, times(steps, all(metres_per_step))), all(blow.origin));
    const Floats behind = dot(offset, all(blow.direction));
    const auto within = behind < all(length);
    if (hn::AllFalse(FloatTag(), within)) continue;

    const Floats yield = hn::Min(load(nodes.compliance + node) * all(blow.stiffness), all(1.0F));
    const Floats share = saturate(behind * per_reach + all(2.0F)) * yield * all(steps_per_metre);
    const Floats3 move = move_of(NodesNearHit{node, rest, offset, behind});
    // A node beyond `length` must not move, whichever nodes share its vector.
    store_limited(plus(steps, times(move, hn::IfThenElseZero(within, share))), limit, nodes, node);
    moved = {std::min(moved.first, node), node + lanes};
  }
  return moved;
}

/// How far the face has receded at `along` metres towards an edge.
HWY_INLINE Floats recession(Floats along, const PressShape::Edge& edge) {
  return hn::Max((along - all(edge.distance)) * all(edge.shoulder_slope),
                 (along - all(edge.shoulder_end)) * all(edge.slope));
}

HWY_INLINE Floats recession(Floats along, const PressShape::Edge& ahead,
                            const PressShape::Edge& astern) {
  return hn::Max(hn::Max(recession(along, ahead), recession(hn::Neg(along), astern)), all(0.0F));
}

/// A number from 0 to 1 for each node. The mixing is that of `scramble`.
HWY_INLINE Floats noise_of(std::size_t node, std::uint32_t seed) {
  const hn::RebindToUnsigned<FloatTag> tag;
  auto x = hn::Iota(tag, static_cast<std::uint32_t>(node)) ^ hn::Set(tag, seed);
  x = (x ^ hn::ShiftRight<16>(x)) * hn::Set(tag, 0x7feb352dU);
  x = (x ^ hn::ShiftRight<15>(x)) * hn::Set(tag, 0x846ca68bU);
  return hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), hn::ShiftRight<16>(x))) *
         all(1.0F / 65535);
}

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

NodeRange press_kernel(const NodeArrays& nodes, const PressShape& shape) {
  const PressShape press = shape;  // A copy cannot alias the nodes, so it stays in registers.
  const Floats per_depth = all(1.0F / std::max(press.depth, 1e-4F));
  const Floats per_length = all(1.0F / press.length);
  const Floats per_half_buckle = all(2.0F / std::max(press.length - press.depth, 1e-4F));

  return move_nodes(nodes, press, press.length, [&](const NodesNearHit& seen) HWY_ATTR {
    const Floats3 direction = all(press.direction);
    const Floats receded =
        recession(dot(seen.offset, all(press.tangent)), press.edges[0], press.edges[1]) +
        recession(dot(seen.offset, all(press.bitangent)), press.edges[2], press.edges[3]);
    const Floats engaged = saturate(all(1.0F) - receded * per_depth);

    // Layers pack by their rest depth, so metal that is packed already moves as one piece.
    const Floats rest_behind = dot(minus(seen.rest, all(press.anchor)), direction);
    const Floats onto_face =
        all(press.depth + press.shift) - receded + rest_behind * all(press.packing) - seen.behind;
    const Floats spread =
        all(press.spread_depth) * engaged * saturate(all(1.0F) - seen.behind * per_length);
    const Floats push = hn::Min(hn::Max(onto_face, spread), all(press.most_push));

    const Floats through = (seen.behind + push - all(press.depth)) * per_half_buckle;
    const Floats bulge = saturate(all(1.0F) - hn::Abs(through - all(1.0F))) * engaged;
    const Floats3 outward = load(nodes.outward, seen.node);
    Floats3 escape = minus(outward, times(direction, dot(outward, direction)));
    escape.y = hn::Max(escape.y, all(0.0F));
    return plus(times(direction, push), times(escape, bulge * all(press.bulge)));
  });
}

NodeRange bowl_kernel(const NodeArrays& nodes, const BowlShape& shape) {
  const BowlShape bowl = shape;
  const Vec3 per_width = bowl.tangent / bowl.half_width;
  const Vec3 per_height = bowl.bitangent / bowl.half_height;
  const Vec3 travel = (bowl.direction + bowl.drag) * bowl.depth;
  const Floats per_length = all(1.0F / bowl.length);

  return move_nodes(nodes, bowl, bowl.length, [&](const NodesNearHit& seen) HWY_ATTR {
    const Floats wide = dot(seen.offset, all(per_width));
    const Floats high = dot(seen.offset, all(per_height));
    const Floats inside = saturate(all(1.0F) - wide * wide - high * high);
    const Floats fade = saturate(all(1.0F) - seen.behind * per_length);
    const Floats kept = all(1.0F) - noise_of(seen.node, bowl.seed) * all(bowl.noise);
    return times(all(travel), inside * fade * kept);
  });
}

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

HWY_EXPORT(press_kernel);
HWY_EXPORT(bowl_kernel);
HWY_EXPORT(thin_cells_kernel);

NodeRange press_nodes(const NodeArrays& nodes, const PressShape& shape) {
  return HWY_DYNAMIC_DISPATCH(press_kernel)(nodes, shape);
}

NodeRange bowl_nodes(const NodeArrays& nodes, const BowlShape& shape) {
  return HWY_DYNAMIC_DISPATCH(bowl_kernel)(nodes, shape);
}

void find_thin_cells(const Lattice& lattice, NodeRange nodes,
                     std::pmr::vector<std::uint32_t>& cells) {
  cells.clear();
  HWY_DYNAMIC_DISPATCH(thin_cells_kernel)(lattice, nodes, cells);
}

}  // namespace crumple
#endif
