#include <algorithm>

#include "crumple/authoring/files.h"
#include "model/importers.h"
#include "model/mesh_edits.h"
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

void Tally::add(std::size_t triangles, std::size_t vertices) {
  triangles_ += triangles;
  vertices_ += vertices;
  if (triangles_ > limits::triangles || vertices_ > limits::vertices) {
    refuse("it has too much geometry; allowed: up to {} triangles and {} vertices",
           limits::triangles, limits::vertices);
  }
}

Result<Model> read_model(const std::filesystem::path& path) {
  Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.error();
  return guarded(path.string() + ": ", [&] {
    if (bytes->empty()) refuse("the file is empty");
    if (bytes->starts_with("version https://git-lfs")) {
      refuse("it is a Git LFS pointer, not the model itself; run git lfs pull");
    }
    const std::string extension = extension_of(path);
    Model model;
    if (bytes->starts_with("glTF") || extension == ".glb" || extension == ".gltf") {
      model = import_gltf(std::move(bytes).value(), find_path(path));
    } else if (extension == ".fbx" || extension == ".obj") {
      model = import_with_assimp(find_path(path));
    } else {
      refuse("it is not a model; allowed: .glb, .gltf, .fbx or .obj");
    }
    std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
    if (model.meshes.empty()) refuse("it has no triangles");
    for (Mesh& mesh : model.meshes) {
      check_mesh(mesh, model.materials.size());
      mend_normals(mesh);
    }
    return model;
  });
}

}  // namespace crumple::authoring
