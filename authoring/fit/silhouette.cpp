#include "fit/silhouette.h"

#include <algorithm>

#include "model/mesh_edits.h"

namespace crumple::authoring {
namespace {

constexpr int bins = 64;
constexpr std::size_t most_hulls = 6;
/// In bins. An engine would push a thinner hull out sideways from a deep contact.
constexpr int shortest_hull = 7;

/// The vertices, and points no more than `step` apart along each edge.
std::vector<Vec3> surface_points(std::span<const Mesh* const> meshes, float step) {
  std::vector<Vec3> points;
  for (const Mesh* mesh : meshes) {
    for (std::size_t i = 0; i < mesh->indices.size(); ++i) {
      const Vec3 from = mesh->positions[mesh->indices[i]];
      const Vec3 to = mesh->positions[mesh->indices[i / 3 * 3 + (i + 1) % 3]];
      const int pieces = static_cast<int>(std::abs(to.z - from.z) / step) + 1;
      for (int piece = 0; piece < pieces; ++piece) {
        points.push_back(
            glm::mix(from, to, static_cast<float>(piece) / static_cast<float>(pieces)));
      }
    }
  }
  return points;
}

/// How far the points go along `axis` while what lies beyond still spans `least_span` along
/// `other`: the reach of the body itself, without what sticks out of it.
float solid_reach(std::span<const Vec3> points, const Box& box, int axis, int other,
                  float least_span) {
  const float reach = std::max(box.max[axis], -box.min[axis]);
  std::array<Box, bins + 1> layers{};
  for (const Vec3 point : points)
    layers[static_cast<std::size_t>(std::abs(point[axis]) / reach * bins)].add(point);
  Box beyond;
  for (std::size_t layer = bins; layer > bins / 2; --layer) {
    beyond.add(layers[layer]);
    if (!beyond.empty() && beyond.size()[other] > least_span) {
      return reach * static_cast<float>(layer + 2) / bins;
    }
  }
  return reach;
}

/// How far the body reaches at each bin along its length: upwards, or sideways.
using Reaches = std::array<float, bins + 1>;

/// How far the outline at `bin` lies below a hull of that from `first` to `last`.
float hollow_at(const Reaches& reaches, int first, int bin, int last) {
  const auto reach = [&](int at) { return reaches[static_cast<std::size_t>(at)]; };
  float hollow = 0.0F;
  for (int low = first; low < bin; ++low) {
    for (int high = bin + 1; high <= last; ++high) {
      const float share = static_cast<float>(bin - low) / static_cast<float>(high - low);
      hollow = std::max(hollow, glm::mix(reach(low), reach(high), share) - reach(bin));
    }
  }
  return hollow;
}

/// The bins at which to cut so that no hull bridges a hollow deeper than `tolerance`.
std::vector<int> cuts_of(const Reaches& heights, const Reaches& widths, float tolerance) {
  std::vector<int> cuts{0, bins};
  while (cuts.size() <= most_hulls) {
    float deepest = tolerance;
    int best = 0;
    for (std::size_t span = 0; span + 1 < cuts.size(); ++span) {
      const int first = cuts[span];
      const int last = cuts[span + 1];
      for (int bin = first + shortest_hull; bin <= last - shortest_hull; ++bin) {
        const float hollow =
            std::max(hollow_at(heights, first, bin, last), hollow_at(widths, first, bin, last));
        if (hollow > deepest) std::tie(deepest, best) = std::pair(hollow, bin);
      }
    }
    if (best == 0) break;
    cuts.insert(std::ranges::lower_bound(cuts, best), best);
  }
  return cuts;
}

}  // namespace

std::vector<CollisionShape> silhouette_hulls(std::span<const Mesh* const> meshes, float clearance) {
  Box box;
  for (const Mesh* mesh : meshes) box.add(mesh->bounds());
  const Vec3 size = box.size();
  const float least = 0.02F * glm::length(size);
  if (std::min({size.x, size.y, size.z}) < least) return {CollisionShape::box(box.grown(least))};
  const float step = size.z / bins;
  std::vector<Vec3> points = surface_points(meshes, step);

  const float half_width = solid_reach(points, box, 0, 2, 0.12F * size.z);
  const float top = solid_reach(points, box, 1, 0, 0.15F * size.x);
  std::erase_if(points, [&](Vec3 p) { return std::abs(p.x) > half_width || p.y > top; });
  Reaches heights{};
  Reaches widths{};
  for (Vec3& point : points) {
    point.y = std::max(point.y, clearance);
    const auto bin = static_cast<std::size_t>(std::lround((point.z - box.min.z) / step));
    heights[bin] = std::max(heights[bin], point.y);
    widths[bin] = std::max(widths[bin], std::abs(point.x));
  }

  const std::vector<int> cuts = cuts_of(heights, widths, 0.01F * size.z);
  std::vector<CollisionShape> hulls;
  for (std::size_t span = 0; span + 1 < cuts.size(); ++span) {
    const float low = box.min.z + step * static_cast<float>(cuts[span]);
    const float high = box.min.z + step * static_cast<float>(cuts[span + 1]);
    std::vector<Vec3> slice;
    for (const Vec3 point : points) {
      if (point.z >= low - 0.5F * step && point.z <= high + 0.5F * step) {
        slice.emplace_back(point.x, point.y, std::clamp(point.z, low, high));
      }
    }
    std::vector<Vec3> corners = hull_corners(slice, 0.001F * size.z, 48);
    if (corners.empty()) continue;
    // The foremost and rearmost points are what a wall meets, so they must not be cut off.
    const auto [rearmost, foremost] = std::ranges::minmax(slice, {}, [](Vec3 p) { return p.z; });
    if (box_of(corners).min.z > rearmost.z) corners.push_back(rearmost);
    if (box_of(corners).max.z < foremost.z) corners.push_back(foremost);
    hulls.push_back(CollisionShape::hull(std::move(corners)));
  }
  if (hulls.empty()) hulls.push_back(CollisionShape::box(box));
  return hulls;
}

}  // namespace crumple::authoring
