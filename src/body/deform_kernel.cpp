// Drawing is not shared state, so this kernel alone may fuse its arithmetic.

#include <cstring>

#include "body/bound_mesh.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/deform_kernel.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep

#include "body/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// Where the members of a `NodeShape` start among its floats.
constexpr std::size_t displacement_channel = 0;
constexpr std::size_t crease_channel = 3;
constexpr std::size_t matrix_channel = 6;

HWY_INLINE void expand(const std::array<const NodeShape*, 8>& corners, Polynomial& cell) {
  for (std::size_t i = 0; i < channels; i += hn::Lanes(FloatTag())) {
    const auto at = [&](std::size_t corner) HWY_ATTR {
      return load(reinterpret_cast<const float*>(corners[corner]) + i);
    };
    const auto put = [&](std::size_t term, Floats near, Floats far) HWY_ATTR {
      hn::Store(near, FloatTag(), cell.terms[term] + i);
      hn::Store(far - near, FloatTag(), cell.terms[term + 4] + i);
    };
    put(0, at(0), at(4));
    put(1, at(1) - at(0), at(5) - at(4));
    put(2, at(2) - at(0), at(6) - at(4));
    put(3, (at(3) - at(2)) - (at(1) - at(0)), (at(7) - at(6)) - (at(5) - at(4)));
  }
}

HWY_INLINE Floats evaluate(const Polynomial& cell, std::size_t channel, const Floats3& at) {
  const auto face = [&](std::size_t first) HWY_ATTR {
    const auto term = [&](std::size_t i) HWY_ATTR { return all(cell.terms[first + i][channel]); };
    return hn::MulAdd(at.x * at.y, term(3),
                      hn::MulAdd(at.y, term(2), hn::MulAdd(at.x, term(1), term(0))));
  };
  return hn::MulAdd(at.z, face(4), face(0));
}

HWY_INLINE Floats3 evaluate3(const Polynomial& cell, std::size_t channel, const Floats3& at) {
  return {evaluate(cell, channel, at), evaluate(cell, channel + 1, at),
          evaluate(cell, channel + 2, at)};
}

HWY_INLINE Floats3 times_plus(Floats3 a, Floats s, Floats3 b) {
  return {hn::MulAdd(a.x, s, b.x), hn::MulAdd(a.y, s, b.y), hn::MulAdd(a.z, s, b.z)};
}

HWY_INLINE Floats fused_dot(Floats3 a, Floats3 b) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

template <typename T>
HWY_INLINE Floats3 load_rows(const T (*rows)[max_lanes], std::size_t lane) {
  return {load(rows[0] + lane), load(rows[1] + lane), load(rows[2] + lane)};
}

/// One batch's position and the normal's X, four floats a vertex, and then the normal's Y and Z.
/// They are in the order that is cheapest to shuffle into: see `heads_at` and `tails_at`.
struct InterleavedBatch {
  alignas(64) float heads[4 * max_lanes];
  alignas(64) float tails[2 * max_lanes];
};

constexpr std::size_t lanes = hn::MaxLanes(FloatTag());

#if HWY_TARGET == HWY_SCALAR
constexpr std::size_t heads_at(std::size_t vertex) { return 4 * vertex; }
constexpr std::size_t tails_at(std::size_t vertex) { return 2 * vertex; }

HWY_INLINE void store(Floats3 position, Floats3 normal, InterleavedBatch& to, std::size_t lane) {
  hn::StoreInterleaved4(position.x, position.y, position.z, normal.x, FloatTag(),
                        to.heads + 4 * lane);
  hn::StoreInterleaved2(normal.y, normal.z, FloatTag(), to.tails + 2 * lane);
}
#else
constexpr std::size_t heads_at(std::size_t vertex) {
  return vertex / lanes * lanes * 4 + vertex % 4 * lanes + vertex % lanes / 4 * 4;
}
constexpr std::size_t tails_at(std::size_t vertex) {
  return vertex / lanes * lanes * 2 + vertex % 4 / 2 * lanes + vertex % lanes / 4 * 4 +
         vertex % 2 * 2;
}

/// Transposes within each 128 bits only.
HWY_INLINE void store(Floats3 position, Floats3 normal, InterleavedBatch& to, std::size_t lane) {
  const FloatTag tag;
  const auto put = [&](Floats a, Floats b, float* at) HWY_ATTR {
    hn::Store(hn::InterleaveLower(tag, a, b), tag, at);
    hn::Store(hn::InterleaveUpper(tag, a, b), tag, at + lanes);
  };
  put(hn::InterleaveLower(tag, position.x, position.z),
      hn::InterleaveLower(tag, position.y, normal.x), to.heads + 4 * lane);
  put(hn::InterleaveUpper(tag, position.x, position.z),
      hn::InterleaveUpper(tag, position.y, normal.x), to.heads + 4 * lane + 2 * lanes);
  put(normal.y, normal.z, to.tails + 2 * lane);
}
#endif

HWY_INLINE Floats3 dented_normal(const Polynomial& cell, const Floats3& at, Floats3 crease,
                                 const VertexBatch& batch, std::size_t lane) {
  const Floats3 rest = load_rows(batch.normal, lane);
  const Floats3 slope = times(load_rows(batch.fold + 1, lane), all(fold_gradient_unit));
  // The folds tilt the normal first, and then the lattice turns it.
  const Floats3 folded = times_plus(slope, hn::Neg(fused_dot(crease, rest)),
                                    times(rest, all(1.0F) + fused_dot(slope, crease)));
  Floats3 normal = times(evaluate3(cell, matrix_channel, at), folded.x);
  normal = times_plus(evaluate3(cell, matrix_channel + 3, at), folded.y, normal);
  normal = times_plus(evaluate3(cell, matrix_channel + 6, at), folded.z, normal);
  // A trace of the rest normal gives a direction to one that the metal has squeezed to nothing.
  return times_plus(rest, all(1e-6F), normal);
}

/// One batch as the lattice leaves it, with normals of any length.
struct DentedBatch {
  alignas(64) float position[3][max_lanes];
  alignas(64) float normal[3][max_lanes];
};

HWY_INLINE void store_rows(Floats3 values, float (*rows)[max_lanes], std::size_t lane) {
  hn::Store(values.x, FloatTag(), rows[0] + lane);
  hn::Store(values.y, FloatTag(), rows[1] + lane);
  hn::Store(values.z, FloatTag(), rows[2] + lane);
}

HWY_INLINE void finish(const DentedBatch& dented, InterleavedBatch& results) {
  for (std::size_t lane = 0; lane < max_lanes; lane += hn::Lanes(FloatTag())) {
    const Floats3 normal = load_rows(dented.normal, lane);
    const Floats squared = fused_dot(normal, normal) + all(1e-30F);
    const Floats guess = hn::ApproximateReciprocalSqrt(squared);
    const Floats scale = guess * hn::NegMulAdd(squared * guess, guess * all(0.5F), all(1.5F));
    store(load_rows(dented.position, lane), times(normal, scale), results, lane);
  }
}

HWY_INLINE char* address(float* stream, std::size_t stride, std::uint32_t vertex) {
  return reinterpret_cast<char*>(stream) + stride * vertex;
}

HWY_INLINE void scatter(const InterleavedBatch& results, const VertexBatch& batch,
                        const VertexOutput& to) {
  constexpr std::size_t size = sizeof(float);
  if (to.normals == to.positions + 3 && to.normal_stride == to.position_stride) {
#ifdef __GNUC__
#pragma GCC unroll 16
#endif
    for (std::size_t lane = 0; lane < max_lanes; ++lane) {
      char* vertex = address(to.positions, to.position_stride, batch.index[lane]);
      std::memcpy(vertex, results.heads + heads_at(lane), 4 * size);
      std::memcpy(vertex + 4 * size, results.tails + tails_at(lane), 2 * size);
    }
    return;
  }
  for (std::size_t lane = 0; lane < max_lanes; ++lane) {
    const float* head = results.heads + heads_at(lane);
    std::memcpy(address(to.positions, to.position_stride, batch.index[lane]), head, 3 * size);
    if (to.normals == nullptr) continue;
    char* normal = address(to.normals, to.normal_stride, batch.index[lane]);
    std::memcpy(normal, head + 3, size);
    std::memcpy(normal + size, results.tails + tails_at(lane), 2 * size);
  }
}

}  // namespace

/// `cell` is the caller's, which stops the compiler from copying every coefficient out of the loop
/// as a whole vector. There are too many for the registers, and the copies cost a fifth more time.
HWY_FLATTEN void deform_kernel(const GridLayout& grid, const CellRun& run,
                               const VertexBatch* batches,
                               const std::array<const NodeShape*, 8>& corners,
                               const VertexOutput& output, Polynomial& cell) {
  expand(corners, cell);
  const VertexOutput to = output;
  const Vec3 scale = grid.cells_per_metre;
  const Vec3 shift = -grid.bounds.min * scale - run.lowest_node;

  // Each batch is finished and written out while the next is being computed, as the one waits on
  // long chains and on stores, and the other on arithmetic.
  DentedBatch dented;
  InterleavedBatch results;
  const VertexBatch* batch = batches + run.first_batch;
  for (std::size_t done = 0; done < run.vertex_count; done += max_lanes, ++batch) {
    if (done > 0) finish(dented, results);
    for (std::size_t lane = 0; lane < max_lanes; lane += hn::Lanes(FloatTag())) {
      const Floats3 rest = load_rows(batch->position, lane);
      const Floats x = saturate(hn::MulAdd(rest.x, all(scale.x), all(shift.x)));
      const Floats y = saturate(hn::MulAdd(rest.y, all(scale.y), all(shift.y)));
      const Floats z = saturate(hn::MulAdd(rest.z, all(scale.z), all(shift.z)));
      const Floats3 at{x, y, z};

      const Floats3 crease = evaluate3(cell, crease_channel, at);
      const Floats height = load(batch->fold[0] + lane) * all(fold_height_unit);
      const Floats3 moved = times_plus(crease, height, evaluate3(cell, displacement_channel, at));
      store_rows(plus(rest, moved), dented.position, lane);
      store_rows(to.normals != nullptr ? dented_normal(cell, at, crease, *batch, lane) : rest,
                 dented.normal, lane);
    }
    if (done > 0) scatter(results, batch[-1], to);
  }
  finish(dented, results);
  scatter(results, batch[-1], to);
}

}  // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple {

HWY_EXPORT(deform_kernel);

void deform_cell(const GridLayout& grid, const CellRun& run, const VertexBatch* batches,
                 const std::array<const NodeShape*, 8>& corners, const VertexOutput& output) {
  Polynomial cell;
  HWY_DYNAMIC_DISPATCH(deform_kernel)(grid, run, batches, corners, output, cell);
}

}  // namespace crumple
#endif
