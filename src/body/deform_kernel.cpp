// Drawing is not shared state, so this kernel alone may fuse its arithmetic.

#include <algorithm>
#include <cstring>

#include "body/bound_mesh.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/deform_kernel.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep

#include "body/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// The floats of a `NodeShape`, and where its members start among them.
constexpr std::size_t channels = 16;
constexpr std::size_t displacement_channel = 0;
constexpr std::size_t crease_channel = 3;
constexpr std::size_t matrix_channel = 6;
static_assert(sizeof(NodeShape) == channels * sizeof(float));

/// Every channel over one cell, as the coefficients of 1, x, y, xy, z, xz, yz and xyz.
struct Polynomial {
  alignas(64) float terms[8][channels];
};

HWY_INLINE void expand(const std::array<const NodeShape*, 8>& corners, Polynomial& cell) {
  for (std::size_t corner = 0; corner < 8; ++corner) {
    std::memcpy(cell.terms[corner], corners[corner], sizeof(NodeShape));
  }
  for (std::size_t bit = 1; bit < 8; bit *= 2) {
    for (std::size_t term = 0; term < 8; ++term) {
      if ((term & bit) == 0) continue;
      for (std::size_t i = 0; i < channels; i += hn::Lanes(FloatTag())) {
        const Floats difference = load(cell.terms[term] + i) - load(cell.terms[term ^ bit] + i);
        hn::StoreU(difference, FloatTag(), cell.terms[term] + i);
      }
    }
  }
}

/// The terms of the polynomial at a vector of vertices.
struct Powers {
  Floats x, y, xy, z, xz, yz, xyz;
};

HWY_INLINE Floats evaluate(const Polynomial& cell, std::size_t channel, const Powers& at) {
  Floats sum = hn::MulAdd(at.x, all(cell.terms[1][channel]), all(cell.terms[0][channel]));
  sum = hn::MulAdd(at.y, all(cell.terms[2][channel]), sum);
  sum = hn::MulAdd(at.xy, all(cell.terms[3][channel]), sum);
  sum = hn::MulAdd(at.z, all(cell.terms[4][channel]), sum);
  sum = hn::MulAdd(at.xz, all(cell.terms[5][channel]), sum);
  sum = hn::MulAdd(at.yz, all(cell.terms[6][channel]), sum);
  return hn::MulAdd(at.xyz, all(cell.terms[7][channel]), sum);
}

HWY_INLINE Floats3 evaluate3(const Polynomial& cell, std::size_t channel, const Powers& at) {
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

/// Results for one batch, three floats a vertex.
struct Results {
  alignas(64) float positions[3 * max_lanes];
  alignas(64) float normals[3 * max_lanes];
};

HWY_INLINE void store(Floats3 v, float* to) { hn::StoreInterleaved3(v.x, v.y, v.z, FloatTag(), to); }

HWY_INLINE Floats3 dented_normal(const Polynomial& cell, const Powers& at, Floats3 crease,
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
  normal = times_plus(rest, all(1e-6F), normal);
  return times(normal, all(1.0F) / hn::Sqrt(fused_dot(normal, normal) + all(1e-30F)));
}

HWY_INLINE char* address(float* stream, std::size_t stride, std::uint32_t vertex) {
  return reinterpret_cast<char*>(stream) + stride * vertex;
}

HWY_INLINE void scatter(const float* results, const VertexBatch& batch, std::size_t count,
                        float* stream, std::size_t stride) {
  for (std::size_t lane = 0; lane < count; ++lane) {
    std::memcpy(address(stream, stride, batch.index[lane]), results + 3 * lane, 3 * sizeof(float));
  }
}

}  // namespace

void deform_kernel(const Grid& grid, const CellRun& run, const VertexBatch* batches,
                   const std::array<const NodeShape*, 8>& corners, const VertexOutput& output) {
  Polynomial cell;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled on the next line.
  expand(corners, cell);
  const VertexOutput to = output;
  const Vec3 scale = grid.cells_per_metre;
  const Vec3 shift = -grid.bounds.min * scale - run.lowest_node;

  const VertexBatch* batch = batches + run.first_batch;
  for (std::size_t done = 0; done < run.vertex_count; done += max_lanes, ++batch) {
    const std::size_t count = std::min<std::size_t>(run.vertex_count - done, max_lanes);
    Results results;  // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read.
    for (std::size_t lane = 0; lane < count; lane += hn::Lanes(FloatTag())) {
      const Floats3 rest = load_rows(batch->position, lane);
      const Floats x = saturate(hn::MulAdd(rest.x, all(scale.x), all(shift.x)));
      const Floats y = saturate(hn::MulAdd(rest.y, all(scale.y), all(shift.y)));
      const Floats z = saturate(hn::MulAdd(rest.z, all(scale.z), all(shift.z)));
      const Powers at{x, y, x * y, z, x * z, y * z, x * y * z};

      const Floats3 crease = evaluate3(cell, crease_channel, at);
      const Floats height = load(batch->fold[0] + lane) * all(fold_height_unit);
      const Floats3 moved = times_plus(crease, height, evaluate3(cell, displacement_channel, at));
      store(plus(rest, moved), results.positions + 3 * lane);
      if (to.normals != nullptr) {
        store(dented_normal(cell, at, crease, *batch, lane), results.normals + 3 * lane);
      }
    }
    scatter(results.positions, *batch, count, to.positions, to.position_stride);
    if (to.normals != nullptr) scatter(results.normals, *batch, count, to.normals, to.normal_stride);
  }
}

}  // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple {

HWY_EXPORT(deform_kernel);

void deform_cell(const Grid& grid, const CellRun& run, const VertexBatch* batches,
                 const std::array<const NodeShape*, 8>& corners, const VertexOutput& output) {
  HWY_DYNAMIC_DISPATCH(deform_kernel)(grid, run, batches, corners, output);
}

}  // namespace crumple
#endif
