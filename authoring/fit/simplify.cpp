#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

#include "crumple/authoring/vehicle.h"
#include "model/mesh_edits.h"

namespace crumple::authoring {
namespace {

/// Joins vertices that are alike in all but their number, which would otherwise pin every edge.
void weld(Mesh& mesh) {
  std::vector<float> keys;
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const Vec3 position = glm::round(mesh.positions[vertex] * 1e4F) + 0.0F;
    const Vec3 normal = glm::round(mesh.normals[vertex] * 2.0F) + 0.0F;
    keys.insert(keys.end(), {position.x, position.y, position.z, normal.x, normal.y, normal.z});
    const Attribute* coordinates = mesh.attribute("TEXCOORD_0");
    for (std::size_t part = 0; part < 2; ++part) {
      keys.push_back(coordinates == nullptr
                         ? 0.0F
                         : coordinates->values[vertex * coordinates->components + part]);
    }
  }
  std::vector<std::uint32_t> welded(mesh.indices.size());
  constexpr std::size_t stride = 8 * sizeof(float);
  meshopt_generateShadowIndexBuffer(welded.data(), mesh.indices.data(), mesh.indices.size(),
                                    keys.data(), mesh.positions.size(), stride, stride);
  mesh.indices = std::move(welded);
}

Mesh simplified_mesh(Mesh mesh, float error) {
  const Vec3 size = mesh.bounds().size();
  const float extent = std::max({size.x, size.y, size.z, 1e-6F});
  weld(mesh);
  mesh.indices.resize(meshopt_simplify(
      mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), &mesh.positions[0].x,
      mesh.positions.size(), sizeof(Vec3), 0, error / extent, 0, nullptr));
  std::vector<std::uint32_t> kept(mesh.triangle_count());
  std::iota(kept.begin(), kept.end(), 0U);
  return extract(mesh, kept);
}

}  // namespace

std::vector<Mesh> simplified_meshes(const Vehicle& vehicle, float error, float cells) {
  std::vector<Mesh> meshes;
  for (std::size_t index = 0; index < vehicle.roles.size(); ++index) {
    Mesh& mesh = meshes.emplace_back(simplified_mesh(vehicle.model.meshes[index], error));
    if (vehicle.roles[index].role == Role::wheel || !vehicle.settings.tessellate) continue;
    tessellate(mesh, 1.0F / (cells * vehicle.definition.cell_size()), limits::triangles);
  }
  return meshes;
}

}  // namespace crumple::authoring
