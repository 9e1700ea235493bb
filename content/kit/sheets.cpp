#include <map>
#include <set>

#include "kit/modelling.h"

namespace crumple::content {
namespace {

using Edge = std::pair<std::uint32_t, std::uint32_t>;

std::uint32_t add_vertex(Mesh& mesh, Vec3 position, Vec3 normal) {
  mesh.positions.push_back(position);
  mesh.normals.push_back(normal);
  return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

Vec3 normal_of(const Field& solid, Vec3 p) {
  const auto slope = [&](Vec3 step) { return solid(p + step) - solid(p - step); };
  return Vec3(slope({0.002F, 0, 0}), slope({0, 0.002F, 0}), slope({0, 0, 0.002F})) / 0.004F;
}

/// Naive surface nets: a vertex in each cube that the surface crosses, a quad across each edge.
class SurfaceNet {
 public:
  SurfaceNet(const Field& solid, const Box& bounds, float spacing)
      : solid_(solid),
        origin_(-0.5F * spacing, bounds.min.y, bounds.min.z),
        spacing_(spacing),
        counts_(glm::ivec3((bounds.max - origin_) / spacing) + 2) {
    for_each_node([&](glm::ivec3 node) { inside_.push_back(solid(position_of(node)) < 0.0F); });
  }

  Mesh build() {
    for_each_node([&](glm::ivec3 node) {
      for (int axis = 0; axis < 3; ++axis) add_quad(node, axis);
    });
    return std::move(mesh_);
  }

 private:
  template <typename Use>
  void for_each_node(const Use& use) const {
    for (int z = 0; z < counts_.z; ++z) {
      for (int y = 0; y < counts_.y; ++y) {
        for (int x = 0; x < counts_.x; ++x) use(glm::ivec3(x, y, z));
      }
    }
  }
  Vec3 position_of(glm::ivec3 node) const { return origin_ + Vec3(node) * spacing_; }
  std::size_t index_of(glm::ivec3 node) const {
    const int index = node.x + counts_.x * (node.y + counts_.y * node.z);
    return static_cast<std::size_t>(index);
  }

  std::uint32_t vertex_in(glm::ivec3 cube) {
    const auto [entry, is_new] = vertices_.try_emplace(index_of(cube));
    if (!is_new) return entry->second;
    Vec3 point = position_of(cube) + 0.5F * spacing_;
    if (cube.x == 0) point.x = 0.0F;
    for (int round = 0; round < 3; ++round) {
      const Vec3 slope = normal_of(solid_, point);
      point -= slope * (solid_(point) / std::max(glm::dot(slope, slope), 0.1F));
    }
    return entry->second = add_vertex(mesh_, point, unit_or(normal_of(solid_, point), {0, 1, 0}));
  }

  void add_quad(glm::ivec3 node, int axis) {
    const auto step = [](int along) {
      return glm::ivec3(along % 3 == 0, along % 3 == 1, along % 3 == 2);
    };
    const glm::ivec3 u = step(axis + 1);
    const glm::ivec3 v = step(axis + 2);
    if (node[axis] + 1 >= counts_[axis] || glm::any(glm::lessThan(node, u + v))) return;
    const bool inside = inside_[index_of(node)];
    if (inside == inside_[index_of(node + step(axis))]) return;
    std::array corners{vertex_in(node - u - v), vertex_in(node - v), vertex_in(node),
                       vertex_in(node - u)};
    if (!inside) std::swap(corners[1], corners[3]);
    mesh_.indices.insert(mesh_.indices.end(),
                         {corners[0], corners[1], corners[2], corners[0], corners[2], corners[3]});
  }

  const Field& solid_;
  Vec3 origin_;
  float spacing_;
  glm::ivec3 counts_;
  std::vector<bool> inside_;
  std::map<std::size_t, std::uint32_t> vertices_;
  Mesh mesh_;
};

/// The part of `sheet` where `side * values` is not negative.
Mesh side_of(const Mesh& sheet, std::span<const float> values, float side) {
  Mesh part;
  std::vector<std::uint32_t> kept(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] * side > 0.0F) kept[i] = add_vertex(part, sheet.positions[i], sheet.normals[i]);
  }
  std::map<Edge, std::uint32_t> crossings;
  const auto crossing = [&](Edge edge) {
    const auto [entry, is_new] = crossings.try_emplace(edge);
    const auto [a, b] = edge;
    const float share = values[a] / (values[a] - values[b]);
    if (is_new) {
      entry->second =
          add_vertex(part, glm::mix(sheet.positions[a], sheet.positions[b], share),
                     glm::normalize(glm::mix(sheet.normals[a], sheet.normals[b], share)));
    }
    return entry->second;
  };
  for (std::size_t first = 0; first < sheet.indices.size(); first += 3) {
    std::array<std::uint32_t, 4> polygon{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t a = sheet.indices[first + i];
      const std::uint32_t b = sheet.indices[first + (i + 1) % 3];
      if (values[a] * side > 0.0F) polygon[count++] = kept[a];
      if ((values[a] > 0.0F) != (values[b] > 0.0F)) polygon[count++] = crossing(std::minmax(a, b));
    }
    for (std::size_t i = 2; i < count; ++i)
      part.indices.insert(part.indices.end(), {polygon[0], polygon[i - 1], polygon[i]});
  }
  return part;
}

}  // namespace

float curve(std::span<const glm::vec2> points, float x) {
  x = std::clamp(x, points.front().x, points.back().x);
  std::size_t span = 0;
  while (span + 2 < points.size() && x > points[span + 1].x) ++span;
  const auto slope_at = [&](std::size_t i) {
    const glm::vec2 run = points[std::min(i + 1, points.size() - 1)] - points[i == 0 ? 0 : i - 1];
    return run.y / run.x;
  };
  const glm::vec2 run = points[span + 1] - points[span];
  const float t = (x - points[span].x) / run.x;
  return points[span].y + run.y * t * t * (3.0F - 2.0F * t) +
         run.x * t * (1.0F - t) * (slope_at(span) * (1.0F - t) - slope_at(span + 1) * t);
}

Mesh half_surface(const Field& solid, const Box& bounds, float spacing) {
  return SurfaceNet(solid, bounds, spacing).build();
}

Mesh cut(Mesh& sheet, const Field& region, float level) {
  std::vector<float> values;
  values.reserve(sheet.positions.size());
  for (const Vec3 position : sheet.positions) {
    const float value = region(position) - level;
    values.push_back(value == 0.0F ? 1e-9F : value);
  }
  Mesh inside = side_of(sheet, values, -1.0F);
  sheet = side_of(sheet, values, 1.0F);
  return inside;
}

Mesh sunk(Mesh sheet, float depth) {
  for (std::size_t i = 0; i < sheet.positions.size(); ++i)
    sheet.positions[i] -= sheet.normals[i] * depth;
  return sheet;
}

Mesh skirt(const Mesh& sheet, float depth) {
  std::set<Edge> open;
  for (std::size_t i = 0; i < sheet.indices.size(); ++i) {
    const Edge edge{sheet.indices[i], sheet.indices[i / 3 * 3 + (i + 1) % 3]};
    if (open.erase({edge.second, edge.first}) == 0) open.insert(edge);
  }
  Mesh wall;
  for (const auto& [a, b] : open) {
    const Vec3 from = sheet.positions[a];
    const Vec3 to = sheet.positions[b];
    if (std::max(from.x, to.x) < 1e-4F) continue;  // The mirror image carries on from there.
    const Vec3 normal = unit_or(glm::cross(to - from, sheet.normals[a]), sheet.normals[a]);
    const std::uint32_t first = add_vertex(wall, to, normal);
    add_vertex(wall, from, normal);
    add_vertex(wall, from - sheet.normals[a] * depth, normal);
    add_vertex(wall, to - sheet.normals[b] * depth, normal);
    wall.indices.insert(wall.indices.end(),
                        {first, first + 1, first + 2, first, first + 2, first + 3});
  }
  return wall;
}

}  // namespace crumple::content
