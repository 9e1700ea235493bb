#include <algorithm>
#include <map>

#include "bake/cuts.h"
#include "model/mesh_edits.h"

namespace crumple::authoring {
namespace {

constexpr int most_hull_corners = 24;

/// The normal's length is twice the area.
Point normal_of(const Polygon& polygon) {
  Point sum(0.0);
  const Point first = polygon.corners[0].position;
  for (std::size_t index = 2; index < polygon.corners.size(); ++index) {
    sum += glm::cross(polygon.corners[index - 1].position - first,
                      polygon.corners[index].position - first);
  }
  return sum;
}

/// Blends the vertices of the triangle that the polygon was cut from.
void add_vertex(const Facet& facet, Vec3 weights, Mesh& mesh) {
  const Mesh& source = *facet.mesh;
  const auto blend = [&](const auto& value_of) {
    const std::uint32_t* corners = &source.indices[3 * facet.triangle];
    return value_of(corners[0]) * weights.x + value_of(corners[1]) * weights.y +
           value_of(corners[2]) * weights.z;
  };
  mesh.normals.push_back(blend([&](std::size_t vertex) { return source.normals[vertex]; }));
  mesh.attributes.resize(source.attributes.size());
  for (std::size_t index = 0; index < source.attributes.size(); ++index) {
    const Attribute& from = source.attributes[index];
    Attribute& to = mesh.attributes[index];
    to.name = from.name;
    to.components = from.components;
    for (std::size_t part = 0; part < from.components; ++part) {
      to.values.push_back(
          blend([&](std::size_t vertex) { return from.values[vertex * from.components + part]; }));
    }
  }
}

std::vector<Mesh> meshes_of(const PieceSurface& surface, std::size_t inside) {
  std::map<const Mesh*, Mesh> by_source;
  for (const Polygon& polygon : surface) {
    const Mesh* source = polygon.facet == nullptr ? nullptr : polygon.facet->mesh;
    const Point normal = normal_of(polygon);
    if (glm::length(normal) < 1e-12 || (polygon.facet == nullptr && polygon.sense < 0)) continue;
    Mesh& mesh = by_source
                     .try_emplace(source, source == nullptr ? Mesh{{"inside"}, inside}
                                                            : Mesh{source->path, source->material})
                     .first->second;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Polygon::Corner& corner : polygon.corners) {
      mesh.positions.emplace_back(corner.position);
      if (source == nullptr) {
        mesh.normals.emplace_back(glm::normalize(normal));
      } else {
        add_vertex(*polygon.facet, corner.weights, mesh);
      }
    }
    for (std::uint32_t last = first + 2; last < mesh.positions.size(); ++last)
      mesh.indices.insert(mesh.indices.end(), {first, last - 1, last});
  }
  std::vector<Mesh> meshes;
  for (auto& [source, mesh] : by_source) mend_normals(meshes.emplace_back(std::move(mesh)));
  return meshes;
}

/// Physics engines cannot sweep a flat hull, so it is widened wherever it is under `thickness`.
std::vector<Vec3> hull_of(const PieceSurface& surface, float thickness) {
  std::vector<Vec3> points;
  for (const Polygon& polygon : surface) {
    for (const Polygon::Corner& corner : polygon.corners) points.emplace_back(corner.position);
  }
  const Polygon& largest = *std::ranges::max_element(
      surface, {}, [](const Polygon& polygon) { return glm::length(normal_of(polygon)); });
  const Vec3 normal = unit_or(Vec3(normal_of(largest) * 1e6), {0, 1, 0});
  const auto distance = [&](Vec3 point) {
    return glm::length(across(point - points.front(), normal));
  };
  const Vec3 longest = unit_or(
      across(std::ranges::max(points, {}, distance) - points.front(), normal), any_across(normal));
  for (const Vec3 axis : {normal, longest, glm::cross(normal, longest)}) {
    const auto [low, high] =
        std::ranges::minmax(points, {}, [&](Vec3 point) { return glm::dot(point, axis); });
    const float lacking = thickness - glm::dot(high - low, axis);
    for (std::size_t index = 0, count = points.size(); lacking > 0.0F && index < count; ++index) {
      points.push_back(points[index] + axis * (0.5F * lacking));
      points[index] -= axis * (0.5F * lacking);
    }
  }
  return hull_corners(points, 0.1F * thickness, most_hull_corners);
}

}  // namespace

Piece piece_of(const PieceSurface& surface, std::size_t inside, float thickness) {
  if (surface.empty()) return {};
  const Point apex = surface.front().corners.front().position;
  double volume = 0.0;
  Point moment(0.0);
  for (const Polygon& polygon : surface) {
    const Point a = polygon.corners[0].position;
    for (std::size_t index = 2; index < polygon.corners.size(); ++index) {
      const Point b = polygon.corners[index - 1].position;
      const Point c = polygon.corners[index].position;
      const Point normal = glm::cross(b - a, c - a);
      const bool is_sheet = polygon.sense == 0;
      const double part = is_sheet ? 0.5 * glm::length(normal) * thickness
                                   : polygon.sense * glm::dot(a - apex, normal) / 6.0;
      volume += part;
      moment += part * (is_sheet ? (a + b + c) / 3.0 : (a + b + c + apex) / 4.0);
    }
  }
  if (volume <= 0.0) return {};
  return {meshes_of(surface, inside), hull_of(surface, thickness), moment / volume,
          static_cast<float>(volume)};
}

}  // namespace crumple::authoring
