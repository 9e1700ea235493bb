#include "trees/limbs.h"

#include <glm/gtc/constants.hpp>

namespace crumple::content {

Vec3 Chance::offset() {
  while (true) {
    const Vec3 point{between(-1, 1), between(-1, 1), between(-1, 1)};
    if (glm::dot(point, point) <= 1.0F) return point;
  }
}

std::uint32_t ShadedMesh::add_vertex(Vec3 position, Vec3 normal, glm::vec2 place, Vec3 shade) {
  mesh_.positions.push_back(position);
  mesh_.normals.push_back(normal);
  places_.insert(places_.end(), {place.x, place.y});
  shades_.insert(shades_.end(), {shade.r, shade.g, shade.b});
  return vertex_count() - 1;
}

void ShadedMesh::add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  mesh_.indices.insert(mesh_.indices.end(), {a, b, c});
}

Mesh ShadedMesh::finish() && {
  mesh_.attributes = {{"TEXCOORD_0", 2, std::move(places_)}, {"COLOR_0", 3, std::move(shades_)}};
  return std::move(mesh_);
}

std::pair<Ring, Vec3> ring_at(const Limb& limb, float share) {
  const float place = share * static_cast<float>(limb.size() - 1);
  const std::size_t index = std::min(static_cast<std::size_t>(place), limb.size() - 2);
  const float t = place - static_cast<float>(index);
  const Ring& from = limb[index];
  const Ring& to = limb[index + 1];
  return {{glm::mix(from.centre, to.centre, t), glm::mix(from.radius, to.radius, t),
           glm::mix(from.shade, to.shade, t), glm::mix(from.fluting, to.fluting, t)},
          glm::normalize(to.centre - from.centre)};
}

void add_limb(ShadedMesh& mesh, const Limb& limb, int sides, glm::vec2 tile) {
  const float girth = glm::two_pi<float>() * ring_at(limb, 0.2F).first.radius;
  const float repeats = std::max(std::round(girth / tile.x), 1.0F);
  const auto row = static_cast<std::uint32_t>(sides) + 1;
  Vec3 first = any_across(glm::normalize(limb[1].centre - limb[0].centre));
  float travelled = 0.0F;
  for (std::size_t index = 0; index < limb.size(); ++index) {
    const Ring& ring = limb[index];
    const Ring& before = limb[index == 0 ? 0 : index - 1];
    const Ring& after = limb[std::min(index + 1, limb.size() - 1)];
    const Vec3 along = glm::normalize(after.centre - before.centre);
    const float taper = (before.radius - after.radius) / glm::distance(before.centre, after.centre);
    first = glm::normalize(across(first, along));
    travelled += glm::distance(before.centre, ring.centre);
    for (int side = 0; side <= sides; ++side) {
      const float angle =
          glm::two_pi<float>() * static_cast<float>(side % sides) / static_cast<float>(sides);
      const Vec3 out = first * std::cos(angle) + glm::cross(along, first) * std::sin(angle);
      const float root = std::cos(5.0F * angle) + 0.5F * std::sin(3.0F * angle);
      const float root_slope = 1.5F * std::cos(3.0F * angle) - 5.0F * std::sin(5.0F * angle);
      const std::uint32_t vertex = mesh.add_vertex(
          ring.centre + out * ring.radius * (1.0F + ring.fluting * root),
          glm::normalize(out + along * taper - glm::cross(along, out) * ring.fluting * root_slope),
          {repeats * static_cast<float>(side) / static_cast<float>(sides), travelled / tile.y},
          ring.shade);
      if (index == 0 || side == 0) continue;
      mesh.add_triangle(vertex - row - 1, vertex - row, vertex);
      mesh.add_triangle(vertex - row - 1, vertex, vertex - 1);
    }
  }
}

}  // namespace crumple::content
