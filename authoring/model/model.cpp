#include <algorithm>

#include "model/importers.h"
#include "text/refusal.h"

namespace crumple::authoring {

const Attribute* Mesh::attribute(std::string_view name) const {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

Box Mesh::bounds() const {
  Box box;
  for (const std::uint32_t index : indices) box.add(positions[index]);
  return box;
}

std::size_t Model::triangle_count() const {
  std::size_t count = 0;
  for (const Mesh& mesh : meshes) count += mesh.triangle_count();
  return count;
}

Box Model::bounds() const {
  Box box;
  for (const Mesh& mesh : meshes) box.add(mesh.bounds());
  return box;
}

void GeometryCounter::add(std::size_t triangles, std::size_t vertices, std::size_t meshes) {
  triangles_ += triangles;
  vertices_ += vertices;
  meshes_ += meshes;
  if (triangles_ > limits::triangles || vertices_ > limits::vertices) {
    refuse("it has too much geometry; allowed: up to {} triangles and {} vertices",
           limits::triangles, limits::vertices);
  }
  if (meshes_ > limits::nodes)
    refuse("it has too many nodes or meshes; allowed: up to {}", limits::nodes);
}

}  // namespace crumple::authoring
