#include <algorithm>
#include <cstring>

#include "base/message.h"
#include "base/packing.h"
#include "body/bound_mesh.h"
#include "body/definition_data.h"
#include "body/folds.h"
#include "body/inside.h"
#include "body/node_shape.h"

namespace crumple {
namespace {

using Corners = std::array<const NodeShape*, 8>;

Vec3 read(const float* stream, std::size_t stride, std::size_t vertex) {
  Vec3 v;
  std::memcpy(&v, reinterpret_cast<const char*>(stream) + stride * vertex, sizeof v);
  return v;
}

void write(float* stream, std::size_t stride, std::size_t vertex, Vec3 v) {
  std::memcpy(reinterpret_cast<char*>(stream) + stride * vertex, &v, sizeof v);
}

Vec3 column(const float (&rows)[3][max_lanes], std::size_t lane) {
  return {rows[0][lane], rows[1][lane], rows[2][lane]};
}

Result<void> check(const VertexInput& vertices, std::size_t count) {
  if (count > std::numeric_limits<std::uint32_t>::max()) {
    return error_of("the mesh has ", count, " vertices; allowed: fewer than 2^32");
  }
  if (count > 0 && vertices.positions == nullptr) return error_of("the mesh has no positions");
  if (vertices.tangents != nullptr && vertices.normals == nullptr) {
    return error_of("the mesh has tangents but no normals");
  }
  const std::size_t stride =
      std::min({vertices.position_stride, vertices.normal_stride, vertices.tangent_stride});
  if (stride < sizeof(Vec3)) return error_of("a stride is ", stride, " bytes; allowed: 12 or more");
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    const Vec3 position = read(vertices.positions, vertices.position_stride, vertex);
    if (Box{Vec3(-1e6F), Vec3(1e6F)}.contains(position)) continue;
    return error_of("vertex ", vertex, " is at ", position, "; allowed: within 1000 km");
  }
  return {};
}

void fill_lane(VertexBatch& batch, std::size_t lane, const VertexInput& vertices,
               std::uint32_t vertex) {
  const Vec3 position = read(vertices.positions, vertices.position_stride, vertex);
  const Vec3 normal = vertices.normals != nullptr
                          ? read(vertices.normals, vertices.normal_stride, vertex)
                          : Vec3(0);
  const Fold fold = fold_at(position);
  batch.index[lane] = vertex;
  batch.fold[0][lane] = pack<std::int16_t>(fold.height, fold_height_unit);
  for (int axis = 0; axis < 3; ++axis) {
    batch.position[axis][lane] = position[axis];
    batch.normal[axis][lane] = normal[axis];
    batch.fold[axis + 1][lane] = pack<std::int16_t>(fold.gradient[axis], fold_gradient_unit);
  }
}

/// Vertices that lie in one cell of a field's lattice. `run` counts its batches from `batches`.
struct CellVertices {
  const GridLayout& grid;
  const CellRun& run;
  const VertexBatch* batches;

  /// Calls `use(batch, lane)` for each.
  template <typename Use>
  void for_each(const Use& use) const {
    for (std::size_t i = 0; i < run.vertex_count; ++i)
      use(batches[run.first_batch + i / max_lanes], i % max_lanes);
  }
};

void copy_lane(const VertexBatch& from, std::size_t from_lane, VertexBatch& to, std::size_t lane) {
  to.index[lane] = from.index[from_lane];
  for (std::size_t row = 0; row < 4; ++row) to.fold[row][lane] = from.fold[row][from_lane];
  for (std::size_t axis = 0; axis < 3; ++axis) {
    to.position[axis][lane] = from.position[axis][from_lane];
    to.normal[axis][lane] = from.normal[axis][from_lane];
  }
}

/// Sorts the first `count` vertices of a batch into the cells of a lattice that it was not made
/// for.
template <typename Use>
void regroup(const VertexBatch& batch, std::size_t count, const GridLayout& grid, const Use& use) {
  std::array<std::size_t, max_lanes> cells{};
  for (std::size_t lane = 0; lane < count; ++lane)
    cells[lane] = grid.locate(column(batch.position, lane)).cell;
  for (std::size_t first = 0; first < count; ++first) {
    const std::size_t cell = cells[first];
    if (std::ranges::count(std::span(cells).first(first), cell) != 0) continue;
    VertexBatch group;
    CellRun run{static_cast<std::uint32_t>(cell), 0, 0, Vec3(grid.node_at(cell))};
    for (std::size_t lane = first; lane < count; ++lane) {
      if (cells[lane] == cell) copy_lane(batch, lane, group, run.vertex_count++);
    }
    for (std::size_t lane = run.vertex_count; lane < max_lanes; ++lane)
      copy_lane(batch, first, group, lane);
    use(CellVertices{grid, run, &group});
  }
}

/// Calls `use` with all the mesh's vertices, grouped by the cells of the field's lattice.
template <typename Use>
void for_each_cell(const BoundMesh& mesh, const DentField& field, const Use& use) {
  const GridLayout& own = mesh.grid;
  if (field.nodes().empty() ||
      (field.node_counts() == own.counts && field.lattice_bounds() == own.bounds)) {
    for (const CellRun& run : mesh.runs) use(CellVertices{own, run, mesh.batches.data()});
    return;
  }
  const GridLayout other(field.lattice_bounds(), field.node_counts());
  for (const CellRun& run : mesh.runs) {
    for (std::size_t done = 0; done < run.vertex_count; done += max_lanes) {
      regroup(mesh.batches[run.first_batch + done / max_lanes],
              std::min(run.vertex_count - done, max_lanes), other, use);
    }
  }
}

/// An untouched cell gets its vertices back bit for bit.
void restore_cell(const BoundMesh& mesh, const CellVertices& cell, const VertexOutput& to) {
  cell.for_each([&](const VertexBatch& batch, std::size_t lane) {
    const std::uint32_t vertex = batch.index[lane];
    write(to.positions, to.position_stride, vertex, column(batch.position, lane));
    if (to.normals != nullptr)
      write(to.normals, to.normal_stride, vertex, column(batch.normal, lane));
    if (to.tangents != nullptr)
      write(to.tangents, to.tangent_stride, vertex, mesh.tangents[vertex]);
  });
}

/// Runs after the normals are written, and keeps each tangent square to its normal.
void turn_tangents(const BoundMesh& mesh, const CellVertices& cell, const Corners& corners,
                   const VertexOutput& to) {
  cell.for_each([&](const VertexBatch& batch, std::size_t lane) {
    const std::uint32_t vertex = batch.index[lane];
    const NodeShape shape = blend_shapes(cell.grid.locate(column(batch.position, lane)),
                                         [&](std::size_t corner) { return *corners[corner]; });
    const Vec3 normal = read(to.normals, to.normal_stride, vertex);
    const Vec3 turned = unit_or(cofactors(shape.normal_matrix) * mesh.tangents[vertex], normal);
    const Vec3 flat = across(turned, normal);
    write(to.tangents, to.tangent_stride, vertex,
          glm::length(flat) > 1e-3F ? glm::normalize(flat) : any_across(normal));
  });
}

void write_cell(const BoundMesh& mesh, const CellVertices& cell, const DentField& field,
                VertexOutput to) {
  assert(to.positions != nullptr);
  if (!mesh.has_normals) to.normals = nullptr;
  if (mesh.tangents.empty() || to.normals == nullptr) to.tangents = nullptr;

  Corners corners{};
  bool moved = false;
  for (std::size_t i = 0; i < 8 && !field.nodes().empty(); ++i) {
    corners[i] = &field.nodes()[cell.run.cell + cell.grid.corner_offsets[i]];
    moved = moved || corners[i]->displacement != Vec3(0.0F);
  }
  if (!moved) {
    restore_cell(mesh, cell, to);
    return;
  }
  deform_cell(cell.grid, cell.run, cell.batches, corners, to);
  if (to.tangents != nullptr) turn_tangents(mesh, cell, corners, to);
}

}  // namespace

Result<MeshDeformer> MeshDeformer::create(const BodyDefinition& definition,
                                          const VertexInput& vertices, std::size_t count,
                                          Memory memory) {
  if (auto checked = check(vertices, count); !checked) return checked.error();
  const Grid& grid = Inside::data(definition).grid;
  auto mesh =
      std::allocate_shared<BoundMesh>(std::pmr::polymorphic_allocator<>(memory), grid, memory);
  mesh->has_normals = vertices.normals != nullptr;

  std::pmr::vector<std::pair<std::uint32_t, std::uint32_t>> by_cell(memory);
  by_cell.reserve(count);
  for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
    const Vec3 position = read(vertices.positions, vertices.position_stride, vertex);
    by_cell.emplace_back(static_cast<std::uint32_t>(grid.locate(position).cell), vertex);
    if (vertices.tangents != nullptr) {
      mesh->tangents.push_back(read(vertices.tangents, vertices.tangent_stride, vertex));
    }
  }
  std::ranges::sort(by_cell);

  for (const auto& [cell, vertex] : by_cell) {
    if (mesh->runs.empty() || mesh->runs.back().cell != cell) {
      mesh->runs.push_back(
          {cell, static_cast<std::uint32_t>(mesh->batches.size()), 0, Vec3(grid.node_at(cell))});
    }
    const std::size_t lane = mesh->runs.back().vertex_count++ % max_lanes;
    if (lane == 0) mesh->batches.emplace_back();
    for (std::size_t each = lane; each < (lane == 0 ? max_lanes : lane + 1); ++each) {
      fill_lane(mesh->batches.back(), each, vertices, vertex);
    }
  }
  return MeshDeformer(std::move(mesh));
}

void MeshDeformer::deform(const DentField& field, const VertexOutput& output) const {
  for_each_cell(*mesh_, field,
                [&](const CellVertices& cell) { write_cell(*mesh_, cell, field, output); });
}

std::size_t MeshDeformer::deform_changed(const DentField& field, std::uint32_t since,
                                         const VertexOutput& output) const {
  if (field.revision() <= since || field.nodes().empty()) return 0;
  std::size_t written = 0;
  for_each_cell(*mesh_, field, [&](const CellVertices& cell) {
    const auto changed = [&](std::size_t offset) {
      return field.changed_at()[cell.run.cell + offset] > since;
    };
    if (std::ranges::none_of(cell.grid.corner_offsets, changed)) return;
    write_cell(*mesh_, cell, field, output);
    written += cell.run.vertex_count;
  });
  return written;
}

}  // namespace crumple
