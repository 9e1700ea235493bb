#pragma once

#include <map>

#include "crumple/authoring/model.h"
#include "render/gl_objects.h"

namespace crumple::app {

/// A model's undented meshes and its textures, on the GPU.
class GpuModel {
 public:
  enum class Maps { none, colour, any };

  explicit GpuModel(const authoring::Model& model);

  std::size_t mesh_count() const { return meshes_.size(); }
  Vec3 centre(std::size_t mesh) const { return meshes_[mesh].centre; }
  Maps maps_of(std::size_t mesh) const;
  bool is_see_through(std::size_t mesh) const;
  bool is_cut_out(std::size_t mesh) const {
    return materials_[meshes_[mesh].material].alpha == authoring::Material::Alpha::mask;
  }

  /// Sets the material's uniforms, using texture units from `first_unit`.
  void set_material(std::size_t mesh, const Program& program, int first_unit) const;
  void draw(std::size_t mesh) const;

 private:
  struct Mesh {
    GlName array;
    std::vector<GlName> buffers;
    GLsizei index_count;
    std::size_t material;
    Vec3 centre;
  };

  void add_mesh(const authoring::Mesh& mesh);
  void add_texture(const authoring::Model& model, int index, bool is_colour);

  std::vector<Mesh> meshes_;
  std::vector<authoring::Material> materials_;
  std::map<std::pair<int, bool>, GlName> textures_;  ///< By index, and whether it is sRGB.
};

}  // namespace crumple::app
