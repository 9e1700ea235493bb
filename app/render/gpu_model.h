#pragma once

#include <map>
#include <span>

#include "crumple/authoring/model.h"
#include "render/gl_objects.h"

namespace crumple::app {

/// One copy of a mesh. The bend is in the mesh's own space, as crumple_bend.glsl takes it.
struct Instance {
  glm::mat4 to_world{1.0F};  ///< It may hold a uniform scale.
  Vec3 bend{0.0F};           ///< The way that the top moves, times the radians that it turns.
  float bend_pivot = 0.0F;   ///< m up, where the curve starts.
  float bend_length = 0.0F;  ///< m over which it curves.
  float trodden = 0.0F;
};

/// A model's undented meshes and its textures, on the GPU.
class GpuModel {
 public:
  enum class Maps { none, colour, any };

  explicit GpuModel(const authoring::Model& model);

  /// With the same materials and textures.
  GpuModel with_meshes(std::span<const authoring::Mesh> meshes) const;

  std::size_t mesh_count() const { return meshes_.size(); }
  bool is_empty(std::size_t mesh) const { return meshes_[mesh].index_count == 0; }
  const Box& bounds(std::size_t mesh) const { return meshes_[mesh].bounds; }
  const authoring::Material& material(std::size_t mesh) const {
    return materials_[meshes_[mesh].material];
  }
  Maps maps_of(std::size_t mesh) const;
  bool is_see_through(std::size_t mesh) const;
  bool is_cut_out(std::size_t mesh) const {
    return material(mesh).alpha == authoring::Material::Alpha::mask;
  }
  /// Whether it is cut out, rough, and lets light through.
  bool is_foliage(std::size_t mesh) const;

  /// Sets the material's uniforms, using texture units from `first_unit`.
  void set_material(std::size_t mesh, const Program& program, int first_unit) const;
  void draw(std::size_t mesh) const;
  /// In one call. It fills `buffer` with the instances.
  void draw(std::size_t mesh, std::span<const Instance> instances, GLuint buffer) const;

 private:
  struct Mesh {
    GlName array;
    std::vector<GlName> buffers;
    GLsizei index_count;
    std::size_t material;
    Box bounds;
  };

  GpuModel() = default;
  void add_mesh(const authoring::Mesh& mesh);
  void add_texture(const authoring::Model& model, int index, bool is_colour, GLint filter);

  std::vector<Mesh> meshes_;
  std::vector<authoring::Material> materials_;
  std::map<std::pair<int, bool>, std::shared_ptr<GlName>>
      textures_;  ///< By index, and whether it is sRGB.
};

}  // namespace crumple::app
