#pragma once

#include "body/grid.h"
#include "crumple/mesh_deformer.h"

namespace crumple {

/// Vertices of one cell, one array for each number, so that a kernel loads them without shuffling.
/// A cell's last batch is filled up with copies of its first vertex.
struct alignas(64) VertexBatch {
  float position[3][max_lanes];
  float normal[3][max_lanes];
  /// The fold pattern's height, then its gradient, in the units below.
  std::int16_t fold[4][max_lanes];
  std::uint32_t index[max_lanes];
};

inline constexpr float fold_height_unit = 1.0F / 32767;
inline constexpr float fold_gradient_unit = 1.0F / 1024;

/// The batches of one cell.
struct CellRun {
  std::uint32_t cell;
  std::uint32_t first_batch;
  std::uint32_t vertex_count;
  Vec3 lowest_node;  ///< In cells.
};

struct BoundMesh {
  BoundMesh(const GridLayout& layout, Memory memory)
      : grid(layout), runs(memory), batches(memory), tangents(memory) {}

  GridLayout grid;  ///< That of the definition for which it was made.
  std::pmr::vector<CellRun> runs;
  std::pmr::vector<VertexBatch> batches;
  std::pmr::vector<Vec3> tangents;  ///< In the caller's order. Empty if there are none.
  bool has_normals = false;
};

inline constexpr std::size_t channels = sizeof(NodeShape) / sizeof(float);
static_assert(channels == max_lanes);

/// Each float of a `NodeShape` over one cell, as the coefficients of 1, x, y, xy, z, xz, yz and
/// xyz.
struct Polynomial {
  alignas(64) float terms[8][channels];
};

/// Writes the positions, and the normals unless `output` has none, of one cell's vertices.
/// `corners` holds the shapes of its eight nodes.
void deform_cell(const GridLayout& grid, const CellRun& run, const VertexBatch* batches,
                 const std::array<const NodeShape*, 8>& corners, const VertexOutput& output);

}  // namespace crumple
