#include <glm/gtc/quaternion.hpp>
#include <numbers>
#include <tuple>

#include "kit/modelling.h"

namespace crumple::content {
namespace {

/// Joins the last `rows` × `columns` vertices into quads.
void add_grid(Mesh& mesh, std::size_t rows, std::size_t columns) {
  const std::size_t start = mesh.positions.size() - rows * columns;
  for (std::size_t row = 0; row + 1 < rows; ++row) {
    for (std::size_t column = 0; column + 1 < columns; ++column) {
      const auto a = static_cast<std::uint32_t>(start + row * columns + column);
      const auto b = static_cast<std::uint32_t>(a + columns);
      if (mesh.positions[a] == mesh.positions[b] && mesh.positions[a + 1] == mesh.positions[b + 1])
        continue;
      mesh.indices.insert(mesh.indices.end(), {a, a + 1, b + 1, a, b + 1, b});
    }
  }
}

glm::vec2 around(int step, int steps) {
  const float angle = 2.0F * std::numbers::pi_v<float> * static_cast<float>(step % steps) /
                      static_cast<float>(steps);
  return {std::cos(angle), std::sin(angle)};
}

}  // namespace

Mesh mirrored(Mesh mesh) {
  for (Vec3& position : mesh.positions) position.x = -position.x;
  for (Vec3& normal : mesh.normals) normal.x = -normal.x;
  std::ranges::reverse(mesh.indices);
  return mesh;
}

Mesh placed(Mesh mesh, Vec3 position, Quat rotation) {
  for (Vec3& point : mesh.positions) point = position + rotation * point;
  for (Vec3& normal : mesh.normals) normal = rotation * normal;
  return mesh;
}

Quat turn(float degrees, Vec3 axis) { return glm::angleAxis(glm::radians(degrees), axis); }

void append(Mesh& to, const Mesh& from) {
  const auto first = static_cast<std::uint32_t>(to.positions.size());
  to.positions.insert(to.positions.end(), from.positions.begin(), from.positions.end());
  to.normals.insert(to.normals.end(), from.normals.begin(), from.normals.end());
  for (std::size_t corner = 0; corner < from.indices.size(); corner += 3) {
    const std::span triangle = std::span(from.indices).subspan(corner, 3);
    // Lathes and cuts leave some with two corners in one place.
    const auto is_collapsed = [&](std::size_t side) {
      return glm::distance(from.positions[triangle[side]],
                           from.positions[triangle[(side + 1) % 3]]) < 1e-6F;
    };
    if (is_collapsed(0) || is_collapsed(1) || is_collapsed(2)) continue;
    for (const std::uint32_t index : triangle) to.indices.push_back(first + index);
  }
}

Mesh polygon(const std::vector<Vec3>& corners) {
  Mesh face{.positions = corners};
  face.normals.assign(
      corners.size(),
      unit_or(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), {0, 1, 0}));
  for (std::uint32_t corner = 2; corner < corners.size(); ++corner)
    face.indices.insert(face.indices.end(), {0, corner - 1, corner});
  return face;
}

Mesh rounded_box(Vec3 size, float radius) {
  const Vec3 core = glm::max(0.5F * size - radius, 1e-4F);
  // Along each side of a face: which end of the core, and how far the normal leans that way.
  std::vector<glm::vec2> stops{{-1, -1}, {-1, 0}, {1, 0}, {1, 1}};
  if (radius == 0.0F) stops = {{-1, 0}, {1, 0}};
  if (radius > 0.025F) stops = {{-1, -1}, {-1, -0.41F}, {-1, 0}, {1, 0}, {1, 0.41F}, {1, 1}};
  Mesh box;
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    const int u = (axis + 1 + face % 2) % 3;
    const int v = (axis + 2 - face % 2) % 3;
    for (const glm::vec2 row : stops) {
      for (const glm::vec2 column : stops) {
        Vec3 corner(face % 2 == 0 ? 1.0F : -1.0F);
        Vec3 normal = corner;
        std::tie(corner[u], normal[u], corner[v], normal[v]) =
            std::tuple(column.x, column.y, row.x, row.y);
        box.normals.push_back(glm::normalize(normal));
        box.positions.push_back(corner * core + box.normals.back() * radius);
      }
    }
    add_grid(box, stops.size(), stops.size());
  }
  return box;
}

Mesh lathe(std::span<const glm::vec2> profile, int segments) {
  Mesh solid;
  for (std::size_t i = 0; i < profile.size(); ++i) {
    const auto direction = [](glm::vec2 run) { return unit_or({run, 0.0F}, Vec3(0.0F)); };
    const Vec3 along = direction(profile[i] - profile[i == 0 ? 0 : i - 1]) +
                       direction(profile[std::min(i + 1, profile.size() - 1)] - profile[i]);
    for (int step = 0; step <= segments; ++step) {
      solid.positions.emplace_back(profile[i].x, around(step, segments) * profile[i].y);
      solid.normals.push_back(unit_or({-along.y, around(step, segments) * along.x}, {1, 0, 0}));
    }
  }
  add_grid(solid, profile.size(), static_cast<std::size_t>(segments) + 1);
  return solid;
}

Mesh bar(std::span<const Vec3> points, float radius) {
  constexpr int sides = 6;
  Mesh tube;
  Vec3 u = any_across(glm::normalize(points[1] - points[0]));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec3 along =
        glm::normalize(points[std::min(i + 1, points.size() - 1)] - points[i == 0 ? 0 : i - 1]);
    u = glm::normalize(across(u, along));
    for (int step = 0; step <= sides; ++step) {
      tube.normals.push_back(u * around(step, sides).x +
                             glm::cross(along, u) * around(step, sides).y);
      tube.positions.push_back(points[i] + tube.normals.back() * radius);
    }
  }
  add_grid(tube, points.size(), sides + 1);
  return tube;
}

}  // namespace crumple::content
