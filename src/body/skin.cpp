#include "body/skin.h"

#include <algorithm>

namespace crumple {
namespace {

/// A triangle cut by six planes has at most nine corners. Coordinates are in cells.
struct Polygon {
  std::array<Vec3, 12> corners{};
  std::size_t count = 0;

  void add(Vec3 corner) {
    if (count < corners.size()) corners[count++] = corner;
  }
};

/// The part on one `side`, +1 or -1, of a lattice plane.
Polygon clip(const Polygon& polygon, int axis, float plane, float side) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.count; ++i) {
    const Vec3 from = polygon.corners[i];
    const Vec3 to = polygon.corners[(i + 1) % polygon.count];
    const float from_height = (from[axis] - plane) * side;
    const float to_height = (to[axis] - plane) * side;
    if (from_height >= 0.0F) kept.add(from);
    if (from_height * to_height < 0.0F) {
      Vec3 crossing = glm::mix(from, to, from_height / (from_height - to_height));
      crossing[axis] = plane;
      kept.add(crossing);
    }
  }
  return kept;
}

/// A corner of a cut face.
struct CutCorner {
  std::array<int, 3> key;  ///< Equal for corners that coincide.
  Vec3 coordinates;
  Vec3 normal;
};

/// Cuts `polygon` into layers of cells along `axis`, and each layer along the lower axes. The
/// outermost layers take whatever lies beyond the lattice.
void cut_face(Polygon polygon, int axis, Vec3 normal, const Grid& grid,
              std::pmr::vector<CutCorner>& cuts) {
  if (axis < 0) {
    for (const Vec3 corner : std::span(polygon.corners).first(polygon.count)) {
      const glm::ivec3 key(glm::round(corner * 512.0F));
      cuts.push_back({{key.z, key.y, key.x}, corner, normal});
    }
    return;
  }
  for (int plane = 1; plane < grid.counts[axis] - 1 && polygon.count >= 3; ++plane) {
    const Polygon below = clip(polygon, axis, static_cast<float>(plane), -1.0F);
    if (below.count < 3) continue;
    cut_face(below, axis - 1, normal, grid, cuts);
    polygon = clip(polygon, axis, static_cast<float>(plane), 1.0F);
  }
  if (polygon.count >= 3) cut_face(polygon, axis - 1, normal, grid, cuts);
}

void add_sample(Skin& skin, Vec3 coordinates, const Grid& grid) {
  const Vec3 position = grid.bounds.min + coordinates * grid.cell;
  skin.samples.push_back({position, grid.coordinates_of(position), grid.locate(position),
                          static_cast<std::uint32_t>(skin.normals.size()), 0});
}

}  // namespace

Skin sample_skin(const ConvexHull& hull, std::span<const Vec3> points, const Grid& grid,
                 Memory memory) {
  std::pmr::vector<CutCorner> cuts(memory);
  for (const ConvexHull::Face& face : hull.faces()) {
    Polygon triangle;
    for (const int corner : face.corners) {
      triangle.add((points[static_cast<std::size_t>(corner)] - grid.bounds.min) / grid.cell);
    }
    cut_face(triangle, 2, Vec3(face.normal), grid, cuts);
  }
  std::ranges::sort(cuts, {}, &CutCorner::key);

  Skin skin(memory);
  for (std::size_t i = 0; i < cuts.size(); ++i) {
    if (i == 0 || cuts[i].key != cuts[i - 1].key) add_sample(skin, cuts[i].coordinates, grid);
    Skin::Sample& sample = skin.samples.back();
    const auto alike = [&](Vec3 normal) { return glm::dot(normal, cuts[i].normal) > 0.9F; };
    if (std::ranges::none_of(std::span(skin.normals).subspan(sample.first_normal), alike)) {
      skin.normals.push_back(cuts[i].normal);
      ++sample.normal_count;
    }
  }

  for (const int corner : hull.corners()) {
    const Vec3 point = points[static_cast<std::size_t>(corner)];
    for (Skin::Sample& sample : skin.samples) {
      const Vec3 apart = glm::abs(sample.position - point) * grid.cells_per_metre;
      if (std::max({apart.x, apart.y, apart.z}) < 0.01F) sample.is_corner = true;
    }
  }

  // Nodes inside the shape become the corners of blocks that are cut from it.
  for (std::size_t node = 0; node < grid.node_count; ++node) {
    const auto is_below = [&](const ConvexHull::Face& face) {
      return face.height_of(grid.rest_position(node)) < 0.0;
    };
    if (std::ranges::all_of(hull.faces(), is_below)) add_sample(skin, grid.node_at(node), grid);
  }
  return skin;
}

}  // namespace crumple
