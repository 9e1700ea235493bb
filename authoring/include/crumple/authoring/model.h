#pragma once
/// A model as plain triangles. Nothing in the authoring library keeps state between calls, so
/// any of it may run on any thread.

#include <filesystem>
#include <glm/vec4.hpp>
#include <span>
#include <string>
#include <vector>

#include "crumple/geometry.h"
#include "crumple/result.h"

namespace crumple::authoring {

/// What a model may hold. Each is checked before memory is taken for it.
namespace limits {
inline constexpr std::size_t file_bytes = std::size_t{1} << 30U;
inline constexpr std::size_t obj_or_fbx_bytes = std::size_t{512} << 20U;
inline constexpr std::size_t json_bytes = std::size_t{128} << 20U;
inline constexpr std::size_t json_values = 1'500'000;
inline constexpr std::size_t triangles = 20'000'000;
inline constexpr std::size_t vertices = 3 * triangles;
inline constexpr std::size_t attributes = 32;  ///< Of a vertex.
inline constexpr std::size_t nodes = 200'000;  ///< And meshes, with every instance counted.
inline constexpr std::size_t nesting = 200;    ///< Of nodes, and of JSON.
inline constexpr int image_side = 16384;
}  // namespace limits

/// A PNG, JPEG or WebP file's bytes.
struct Image {
  std::string name;
  std::string bytes;
};

/// Four bytes a pixel, from the top row down.
struct Pixels {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba;
};

Result<Pixels> decode(const Image& image);
Image encode_png(const Pixels& pixels);

struct Texture {
  int image = -1;  ///< -1 if it could not be found or read.
  int wrap_s = 10497;
  int wrap_t = 10497;  ///< OpenGL's numbers, as in glTF.
};

struct TextureUse {
  int texture = -1;  ///< -1 for none.
  int coordinates = 0;
  Mat3 transform{1.0F};
};

/// glTF's metallic-roughness material, in linear colour.
struct Material {
  enum class Alpha { opaque, mask, blend };

  std::string name;
  glm::vec4 colour{1.0F};
  float metallic = 0.0F;
  float roughness = 0.6F;
  float clearcoat = 0.0F;
  float clearcoat_roughness = 0.0F;
  float transmission = 0.0F;
  Vec3 emission{0.0F};
  Alpha alpha = Alpha::opaque;
  float alpha_cutoff = 0.5F;
  TextureUse colour_map{};
  TextureUse metallic_roughness_map{};
  TextureUse normal_map{};
  float normal_scale = 1.0F;
  TextureUse emission_map{};
  TextureUse occlusion_map{};
  /// The JSON that it was read from, if any. Export writes that in place of the members above, so
  /// that extensions are kept.
  std::string gltf{};
};

/// A further number or vector for each vertex, under its glTF name: `TEXCOORD_0`, `TANGENT`...
struct Attribute {
  std::string name;
  std::size_t components = 0;
  std::vector<float> values;
};

/// Triangles of one material, with every transform and skin applied.
struct Mesh {
  /// The names of the nodes that lead to it, from the root. These are also its tags.
  std::vector<std::string> path;
  std::size_t material = 0;
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;  ///< May be empty on the way in to `fit`.
  std::vector<Attribute> attributes;
  std::vector<std::uint32_t> indices;  ///< Anticlockwise from outside.

  std::string name() const { return path.empty() ? "mesh" : path.back(); }
  std::size_t triangle_count() const { return indices.size() / 3; }
  const Attribute* attribute(std::string_view name) const;
  Box bounds() const;
};

struct Model {
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<Texture> textures;
  std::vector<Image> images;
  std::string copyright;
  std::vector<std::string> warnings;
  /// Of the file's finest level, those that reading left out as unsound.
  std::size_t dropped_triangles = 0;

  std::size_t triangle_count() const;
  Box bounds() const;
};

/// What becomes of triangles that lie exactly on another, or have two corners in one place.
enum class Spares {
  drop,  ///< With a warning.
  keep,  ///< So that an exported wreck pairs with its intact model, vertex for vertex.
};

/// Reads the default scene of a `.glb`, `.gltf`, `.fbx` or `.obj` file, in the file's own units.
/// The buffers, materials and textures that it names are read only from its own folder, from
/// `more_folders`, and from the folders in those. A triangle with a corner that is not a number is
/// left out, with a warning.
Result<Model> read_model(const std::filesystem::path& path,
                         std::span<const std::filesystem::path> more_folders = {},
                         Spares spares = Spares::drop);

}  // namespace crumple::authoring
