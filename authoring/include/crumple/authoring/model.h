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

/// The most that a model may hold. Each limit is checked before the memory is allocated.
namespace limits {
inline constexpr std::size_t file_bytes = std::size_t{1} << 30U;
inline constexpr std::size_t obj_or_fbx_bytes = std::size_t{512} << 20U;
inline constexpr std::size_t json_bytes = std::size_t{128} << 20U;
inline constexpr std::size_t json_values = 1'500'000;
inline constexpr std::size_t triangles = 20'000'000;
inline constexpr std::size_t vertices = 3 * triangles;
inline constexpr std::size_t attributes = 32;  ///< Of a vertex.
inline constexpr std::size_t nodes = 200'000;  ///< Also limits meshes, counting each instance.
inline constexpr std::size_t nesting = 200;    ///< Of nodes, and of JSON.
inline constexpr int image_side = 16384;
}  // namespace limits

/// A PNG, JPEG or WebP file's bytes.
struct Image {
  std::string name;   ///< As in the source model.
  std::string bytes;  ///< The whole file, still encoded.
};

/// Four bytes a pixel, from the top row down.
struct Pixels {
  int width = 0;                   ///< Pixels.
  int height = 0;                  ///< Pixels.
  std::vector<std::uint8_t> rgba;  ///< Red, green, blue and opacity, 0 to 255.
};

Result<Pixels> decode(const Image& image);
Image encode_png(const Pixels& pixels);

struct Texture {
  /// An index into the model's images. -1 if the image could not be found or read.
  int image = -1;
  int wrap_s = 10497;  ///< How U wraps, as OpenGL's number: 10497 is `GL_REPEAT`.
  int wrap_t = 10497;  ///< How V wraps, as OpenGL's number.
};

struct TextureUse {
  int texture = -1;      ///< An index into the model's textures. -1 for none.
  int coordinates = 0;   ///< The N of the mesh's `TEXCOORD_N`.
  Mat3 transform{1.0F};  ///< Multiplies (u, v, 1) before the texture is sampled.
};

/// glTF's metallic-roughness material, in linear colour.
struct Material {
  enum class Alpha { opaque, mask, blend };

  std::string name;                  ///< As in the source model.
  glm::vec4 colour{1.0F};            ///< The base colour: linear red, green, blue and opacity.
  float metallic = 0.0F;             ///< 0 to 1.
  float roughness = 0.6F;            ///< 0 to 1.
  float clearcoat = 0.0F;            ///< The strength of the clear coat, 0 to 1.
  float clearcoat_roughness = 0.0F;  ///< 0 to 1.
  float transmission = 0.0F;         ///< The share of light that passes through, 0 to 1.
  Vec3 emission{0.0F};               ///< Linear red, green and blue.
  Alpha alpha = Alpha::opaque;       ///< How opacity is used: glTF's `alphaMode`.
  float alpha_cutoff = 0.5F;  ///< With `Alpha::mask`, the opacity under which nothing is drawn.
  TextureUse colour_map{};    ///< glTF's `baseColorTexture`.
  TextureUse metallic_roughness_map{};  ///< glTF's `metallicRoughnessTexture`.
  TextureUse normal_map{};              ///< glTF's `normalTexture`.
  float normal_scale = 1.0F;            ///< Multiplies the X and Y of the normal map.
  TextureUse emission_map{};            ///< glTF's `emissiveTexture`.
  TextureUse occlusion_map{};           ///< glTF's `occlusionTexture`.
  /// The JSON that the material was read from, if any. Export writes this JSON in place of the
  /// members above, so that extensions are kept.
  std::string gltf{};
};

/// A further number or vector for each vertex, under its glTF name: `TEXCOORD_0`, `TANGENT`...
struct Attribute {
  std::string name;            ///< The attribute's glTF name.
  std::size_t components = 0;  ///< Numbers for each vertex.
  std::vector<float> values;   ///< `components` numbers for each vertex, vertex after vertex.
};

/// Triangles of one material, with every transform and skin applied.
struct Mesh {
  /// The names of the nodes from the root to the mesh. These are also the mesh's tags.
  std::vector<std::string> path;
  std::size_t material = 0;  ///< An index into the model's materials.
  /// In the file's own units and axes as read; m, once fitted or baked.
  std::vector<Vec3> positions;
  /// One for each position. May be empty in a mesh that is given to `fit`.
  std::vector<Vec3> normals;
  std::vector<Attribute> attributes;   ///< Texture coordinates, tangents, colours and so on.
  std::vector<std::uint32_t> indices;  ///< Three to a triangle, anticlockwise from outside.

  std::string name() const { return path.empty() ? "mesh" : path.back(); }
  std::size_t triangle_count() const { return indices.size() / 3; }
  const Attribute* attribute(std::string_view name) const;
  Box bounds() const;
};

struct Model {
  std::vector<Mesh> meshes;           ///< Of every level of detail.
  std::vector<Material> materials;    ///< Indexed by `Mesh::material`.
  std::vector<Texture> textures;      ///< Indexed by `TextureUse::texture`.
  std::vector<Image> images;          ///< Indexed by `Texture::image`.
  std::string copyright;              ///< The source model's notice, if any.
  std::vector<std::string> warnings;  ///< What was left out or guessed, in words.
  /// The number of flawed triangles that reading left out of the finest level of detail.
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
