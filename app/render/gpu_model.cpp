#include "render/gpu_model.h"

#include <algorithm>
#include <bit>
#include <span>

#include "console.h"

namespace crumple::app {
namespace {

using authoring::Material;

struct Map {
  authoring::TextureUse Material::* use;
  const char* name;
  bool is_colour;
};
constexpr std::array maps{
    Map{&Material::colour_map, "colour", true}, Map{&Material::emission_map, "emission", true},
    Map{&Material::metallic_roughness_map, "metallic_roughness", false},
    Map{&Material::normal_map, "normal", false}, Map{&Material::occlusion_map, "occlusion", false}};

template <typename T>
GlName filled_buffer(GLenum kind, const std::vector<T>& values) {
  GlName buffer = GlName::buffer();
  glBindBuffer(kind, buffer);
  glBufferData(kind, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(),
               GL_STATIC_DRAW);
  return buffer;
}

GLint known_wrap(int wrap) {
  return wrap == GL_CLAMP_TO_EDGE || wrap == GL_MIRRORED_REPEAT ? wrap : GL_REPEAT;
}

}  // namespace

GpuModel::GpuModel(const authoring::Model& model) : materials_(model.materials) {
  for (const authoring::Mesh& mesh : model.meshes) {
    add_mesh(mesh);
    // Foliage is read many times a pixel, and a second level would double the cost of each.
    const GLint filter =
        is_foliage(meshes_.size() - 1) ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR;
    for (const Map& map : maps)
      add_texture(model, (materials_[mesh.material].*map.use).texture, map.is_colour, filter);
  }
}

GpuModel GpuModel::with_meshes(std::span<const authoring::Mesh> meshes) const {
  GpuModel other;
  other.materials_ = materials_;
  other.textures_ = textures_;
  for (const authoring::Mesh& mesh : meshes) other.add_mesh(mesh);
  return other;
}

void GpuModel::add_mesh(const authoring::Mesh& mesh) {
  Mesh& added = meshes_.emplace_back(Mesh{GlName::vertex_array(),
                                          {},
                                          static_cast<GLsizei>(mesh.indices.size()),
                                          mesh.material,
                                          mesh.bounds()});
  glBindVertexArray(added.array);
  added.buffers.push_back(filled_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices));
  const auto add = [&](GLuint location, std::size_t components, const auto& values) {
    added.buffers.push_back(filled_buffer(GL_ARRAY_BUFFER, values));
    glVertexAttribPointer(location, static_cast<GLint>(components), GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(location);
  };
  add(0, 3, mesh.positions);
  add(1, 3, mesh.normals);
  for (const auto& [location, name] :
       {std::pair{2U, "TEXCOORD_0"}, {3U, "TEXCOORD_1"}, {4U, "COLOR_0"}}) {
    if (const authoring::Attribute* attribute = mesh.attribute(name))
      add(location, attribute->components, attribute->values);
  }
}

void GpuModel::add_texture(const authoring::Model& model, int index, bool is_colour, GLint filter) {
  if (index < 0 || textures_.contains({index, is_colour})) return;
  const authoring::Texture& texture = model.textures[static_cast<std::size_t>(index)];
  const authoring::Image& image = model.images[static_cast<std::size_t>(texture.image)];
  const Result<authoring::Pixels> pixels = authoring::decode(image);
  if (!pixels) {
    warn("texture \"" + image.name + "\" is not drawn: " + pixels.error().message);
    return;
  }
  glBindTexture(GL_TEXTURE_2D,
                *(textures_[{index, is_colour}] = std::make_shared<GlName>(GlName::texture())));
  glTexImage2D(GL_TEXTURE_2D, 0, is_colour ? GL_SRGB8_ALPHA8 : GL_RGBA8, pixels->width,
               pixels->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels->rgba.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, known_wrap(texture.wrap_s));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, known_wrap(texture.wrap_t));
}

GpuModel::Maps GpuModel::maps_of(std::size_t mesh) const {
  const auto is_used = [&](const Map& map) {
    return (materials_[meshes_[mesh].material].*map.use).texture >= 0;
  };
  if (std::ranges::any_of(std::span(maps).subspan(1), is_used)) return Maps::any;
  return is_used(maps.front()) ? Maps::colour : Maps::none;
}

bool GpuModel::is_see_through(std::size_t mesh) const {
  const Material& material = materials_[meshes_[mesh].material];
  return material.alpha == Material::Alpha::blend ||
         (material.transmission > 0.0F && !is_foliage(mesh));
}

bool GpuModel::is_foliage(std::size_t mesh) const {
  return is_cut_out(mesh) && material(mesh).transmission > 0.0F && material(mesh).roughness >= 0.7F;
}

void GpuModel::set_material(std::size_t mesh, const Program& program, int first_unit) const {
  const Material& material = materials_[meshes_[mesh].material];
  program.set("colour", material.colour);
  program.set("finish", glm::vec4(material.metallic, material.roughness, material.clearcoat,
                                  material.clearcoat_roughness));
  program.set("emission", material.emission);
  program.set("transmission", material.transmission);
  program.set("normal_scale", material.normal_scale);
  program.set("blends", material.alpha == Material::Alpha::blend ? 1 : 0);
  program.set("alpha_cutoff", material.alpha_cutoff);
  program.set("colour_use.coordinates", -1);
  const std::array<std::size_t, 3> counts{0, 1, maps.size()};
  for (const Map& map : std::span(maps).first(counts[static_cast<std::size_t>(maps_of(mesh))])) {
    const authoring::TextureUse& use = material.*map.use;
    const auto texture = textures_.find({use.texture, map.is_colour});
    const bool exists = texture != textures_.end();
    const std::string name = map.name;
    program.bind(name + "_map", first_unit++, GL_TEXTURE_2D, exists ? *texture->second : GLuint{0});
    program.set(name + "_use.coordinates", exists ? use.coordinates : -1);
    program.set(name + "_use.transform", use.transform);
  }
}

void GpuModel::draw(std::size_t mesh) const {
  glBindVertexArray(meshes_[mesh].array);
  glVertexAttrib4f(4, 1, 1, 1, 1);  // For a mesh with no colours.
  glDrawElements(GL_TRIANGLES, meshes_[mesh].index_count, GL_UNSIGNED_INT, nullptr);
}

void GpuModel::draw(std::size_t mesh, std::span<const Instance> instances, GLuint buffer) const {
  constexpr GLuint first_location = 5;
  constexpr std::array<GLint, 6> floats{4, 4, 4, 4, 3, 3};
  static_assert(sizeof(Instance) == 22 * sizeof(float));
  glBindVertexArray(meshes_[mesh].array);
  glVertexAttrib4f(4, 1, 1, 1, 1);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(instances.size_bytes()), instances.data(),
               GL_STREAM_DRAW);
  std::size_t offset = 0;
  for (GLuint part = 0; part < floats.size(); ++part) {
    glVertexAttribPointer(first_location + part, floats[part], GL_FLOAT, GL_FALSE, sizeof(Instance),
                          std::bit_cast<const void*>(offset));
    glVertexAttribDivisor(first_location + part, 1);
    glEnableVertexAttribArray(first_location + part);
    offset += sizeof(float) * static_cast<std::size_t>(floats[part]);
  }
  glDrawElementsInstanced(GL_TRIANGLES, meshes_[mesh].index_count, GL_UNSIGNED_INT, nullptr,
                          static_cast<GLsizei>(instances.size()));
  for (GLuint part = 0; part < floats.size(); ++part)
    glDisableVertexAttribArray(first_location + part);
}

}  // namespace crumple::app
