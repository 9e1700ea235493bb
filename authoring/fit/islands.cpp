#include "fit/islands.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "model/union_find.h"

namespace crumple::authoring {
namespace {

UnionFind joins_of(const Mesh& mesh) {
  UnionFind joins(mesh.positions.size());
  std::vector<std::uint32_t> order(mesh.positions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t vertex) {
    const Vec3 p = mesh.positions[vertex];
    return std::tuple(p.x, p.y, p.z);
  });
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (mesh.positions[order[i]] == mesh.positions[order[i - 1]])
      joins.join(order[i], order[i - 1]);
  }
  for (std::size_t i = 0; i < mesh.indices.size(); ++i)
    joins.join(mesh.indices[i], mesh.indices[i / 3 * 3]);
  return joins;
}

}  // namespace

void Island::measure(const Model& model) {
  box = {};
  for_each_corner(model, [&](Vec3 corner) { box.add(corner); });
}

Vec3 centre_of(const Mesh& mesh, std::size_t triangle) {
  const std::uint32_t* corner = &mesh.indices[3 * triangle];
  return (mesh.positions[corner[0]] + mesh.positions[corner[1]] + mesh.positions[corner[2]]) / 3.0F;
}

std::vector<Island> islands_of(const Model& model) {
  std::vector<Island> islands;
  for (std::size_t index = 0; index < model.meshes.size(); ++index) {
    const Mesh& mesh = model.meshes[index];
    UnionFind joins = joins_of(mesh);
    std::vector<std::size_t> number_of_root(mesh.positions.size());  // From 1.
    for (std::uint32_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
      std::size_t& number = number_of_root[joins.root_of(mesh.indices[std::size_t{3} * triangle])];
      if (number == 0) {
        islands.push_back({index, {}, {}});
        number = islands.size();
      }
      islands[number - 1].triangles.push_back(triangle);
    }
  }
  for (Island& island : islands) island.measure(model);
  return islands;
}

}  // namespace crumple::authoring
