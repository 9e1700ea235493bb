#include "body/block_builder.h"

#include <algorithm>

namespace crumple {
namespace {

/// In cells: a sample this near to a lattice plane lies on it.
constexpr float on_plane = 1e-3F;
/// An engine's cost grows with a hull's corners, and a car's panels need few.
constexpr int most_corners = 32;
/// m. Engines need hulls with some volume, so packed metal is thickened to this.
constexpr float least_thickness = 0.01F;

/// The plane through `cells` at which the metal near `sample` sags furthest below a straight line
/// between the block's ends. Failing that, the middle of its longest side.
std::optional<LatticePlane> best_cut(const Lattice& lattice, const CellBox& cells,
                                     const Skin::Sample& sample, Vec3 normal) {
  const Grid& grid = lattice.grid();
  std::optional<LatticePlane> best;
  float best_score = std::numeric_limits<float>::lowest();
  for (int axis = 0; axis < 3; ++axis) {
    const int low = cells.low[axis];
    const int high = cells.high[axis];
    const auto rise_at = [&](int plane) {
      Vec3 point = sample.position;
      point[axis] = grid.bounds.min[axis] + static_cast<float>(plane) * grid.cell[axis];
      return glm::dot(lattice.displacement_at(grid.locate(point)), normal);
    };
    const float low_rise = rise_at(low);
    const float high_rise = rise_at(high);
    // Uneven squeezing along the normal itself hollows nothing.
    const float sideways = 1.0F - normal[axis] * normal[axis];
    for (int plane = low + 1; plane < high; ++plane) {
      const float share = static_cast<float>(plane - low) / static_cast<float>(high - low);
      const float sag = glm::mix(low_rise, high_rise, share) - rise_at(plane);
      const auto nearer_end = static_cast<float>(std::min(plane - low, high - plane));
      const float score =
          std::max(sag, -0.25F * sag) * sideways + 1e-3F * nearer_end * grid.cell[axis];
      if (score > best_score) {
        best_score = score;
        best = {axis, plane};
      }
    }
  }
  return best;
}

/// The box, in cells, around the nodes of `cells` that the dents have moved.
Box moved_within(const Lattice& lattice, const CellBox& cells) {
  Box moved;
  lattice.grid().for_each_node(cells, [&](std::size_t index, glm::ivec3 node) {
    if (lattice.steps(index) != glm::ivec3(0)) moved.add(Vec3(node));
  });
  return moved.empty() ? moved : moved.grown(1.0F + on_plane);
}

}  // namespace

CellBox cells_of(const Skin& skin, const Grid& grid) {
  Box box;
  for (const Skin::Sample& sample : skin.samples) box.add(sample.coordinates);
  if (box.empty()) return {glm::ivec3(0), grid.counts - 1};
  const glm::ivec3 low = glm::min(glm::ivec3(glm::floor(box.min + on_plane)), grid.counts - 2);
  return {low, glm::max(glm::ivec3(glm::ceil(box.max - on_plane)), low + 1)};
}

void BlockBuilder::gather(const Skin& skin, const Lattice& lattice, const CellBox& cells) {
  const Box box{Vec3(cells.low), Vec3(cells.high)};
  const Box outer = box.grown(on_plane);
  const Box inner = box.grown(-on_plane);
  const Box moved = moved_within(lattice, cells);
  points_.clear();
  candidates_.clear();
  samples_.clear();
  for (const Skin::Sample& sample : skin.samples) {
    if (!outer.contains(sample.coordinates)) continue;
    const bool is_inner = inner.contains(sample.coordinates);
    if (sample.normal_count == 0 && is_inner) continue;
    const bool has_moved = moved.contains(sample.coordinates);
    points_.push_back(has_moved ? sample.position + lattice.displacement_at(sample.place)
                                : sample.position);
    // Where nothing has moved, the shape is still the hull of its own corners and of the cuts.
    if (has_moved || sample.is_corner || !is_inner) candidates_.push_back(points_.back());
    samples_.push_back(&sample);
  }
}

bool BlockBuilder::wrap(float tolerance) {
  // Points that only lie on a cut belong to the block on its other side.
  Box rest;
  for (const Skin::Sample* sample : samples_) rest.add(sample->position);
  const Vec3 size = rest.size();
  if (rest.empty() || std::min({size.x, size.y, size.z}) < 1e-3F) return false;

  if (hull_.build(candidates_, 0.2F * tolerance, most_corners, 0.15F * tolerance)) return true;
  const std::size_t count = candidates_.size();
  for (int axis = 0; axis < 3; ++axis) {
    for (std::size_t i = 0; i < count; ++i) {
      Vec3 point = candidates_[i];
      point[axis] += least_thickness;
      candidates_.push_back(point);
    }
  }
  return hull_.build(candidates_, 0.002F, most_corners);
}

/// How far the hull stands off a point of the skin, or anything up to `known` if it is no more.
/// Only faces that look the same way as the skin count: a cut beside the point hides no gap.
float BlockBuilder::gap_over(Vec3 point, Vec3 normal, float known) {
  double gap = std::numeric_limits<double>::max();
  const auto is_close = [&](const ConvexHull::Face& face) {
    if (glm::dot(face.normal, glm::dvec3(normal)) >= 0.3)
      gap = std::min(gap, -face.height_of(point));
    return gap <= known;
  };
  // Try first the face that decided the last point with a similar normal: it usually decides this
  // one too.
  const glm::ivec3 way(normal * 1.9F + 2.0F);
  const int slot = way.x + 4 * way.y + 16 * way.z;
  std::size_t& latest = latest_faces_[static_cast<std::size_t>(slot)];
  const std::span<const ConvexHull::Face> faces = hull_.faces();
  if (latest >= faces.size() || !is_close(faces[latest]))
    latest = static_cast<std::size_t>(std::ranges::find_if(faces, is_close) - faces.begin());
  return gap < 1e3 ? static_cast<float>(gap) : 0.0F;
}

BlockBuilder::Fit BlockBuilder::build(const Skin& skin, const Lattice& lattice,
                                      const CellBox& cells, float tolerance,
                                      std::pmr::vector<Vec3>& corners) {
  corners.clear();
  gather(skin, lattice, cells);
  if (!wrap(tolerance)) return {};
  for (const int corner : hull_.corners()) {
    corners.push_back(candidates_[static_cast<std::size_t>(corner)]);
  }

  float error = hull_.excess();
  const Skin::Sample* worst = samples_.front();
  Vec3 worst_normal(0.0F);
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    const Skin::Sample& sample = *samples_[i];
    for (const Vec3 normal :
         std::span(skin.normals).subspan(sample.first_normal, sample.normal_count)) {
      const float gap = gap_over(points_[i], normal, error);
      if (gap <= error) continue;
      error = gap;
      worst = &sample;
      worst_normal = normal;
    }
  }
  return {error, best_cut(lattice, cells, *worst, worst_normal)};
}

}  // namespace crumple
