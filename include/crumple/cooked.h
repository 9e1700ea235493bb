#pragma once
/// What a shipped game loads: the file that `crumple cook` writes. docs/cooking.md gives its
/// format. All here is plain data, and the functions may run on any thread.

#include <glm/vec4.hpp>

#include "crumple/body_definition.h"
#include "crumple/breakables.h"
#include "crumple/bytes.h"
#include "crumple/impacts.h"

namespace crumple {

/// The newest version of the format, which is the one that is written.
inline constexpr int cooked_version = 1;

/// A PNG, JPEG or WebP file.
struct CookedImage {
  std::string name{};  ///< As in the source model.
  Bytes bytes{};       ///< The whole file, still encoded.
};

struct CookedTexture {
  enum class Wrap { repeat, clamp, mirror };

  std::optional<std::size_t> image{};  ///< An index into the model's images. Unset for no texture.
  Wrap wrap_s = Wrap::repeat;          ///< How U wraps.
  Wrap wrap_t = Wrap::repeat;          ///< How V wraps.
  int coordinates = 0;                 ///< The N of the mesh's `TEXCOORD_N`.
  Mat3 transform{1.0F};                ///< Multiplies (u, v, 1) before the texture is sampled.
};

/// glTF's metallic-roughness material, in linear colour.
struct CookedMaterial {
  enum class Alpha { opaque, mask, blend };

  std::string name{};                ///< As in the source model.
  glm::vec4 colour{1.0F};            ///< The base colour: linear red, green, blue and opacity.
  float metallic = 0.0F;             ///< 0 to 1.
  float roughness = 0.6F;            ///< 0 to 1.
  float clearcoat = 0.0F;            ///< The strength of the clear coat, 0 to 1.
  float clearcoat_roughness = 0.0F;  ///< 0 to 1.
  float transmission = 0.0F;         ///< The share of light that passes through, 0 to 1.
  Vec3 emission{0.0F};               ///< Linear red, green and blue.
  Alpha alpha = Alpha::opaque;       ///< How opacity is used: glTF's `alphaMode`.
  float alpha_cutoff = 0.5F;   ///< With `Alpha::mask`, the opacity under which nothing is drawn.
  float normal_scale = 1.0F;   ///< Multiplies the X and Y of the normal map.
  CookedTexture colour_map{};  ///< glTF's `baseColorTexture`.
  CookedTexture metallic_roughness_map{};  ///< glTF's `metallicRoughnessTexture`.
  CookedTexture normal_map{};              ///< glTF's `normalTexture`.
  CookedTexture emission_map{};            ///< glTF's `emissiveTexture`.
  CookedTexture occlusion_map{};           ///< glTF's `occlusionTexture`.
};

/// Further numbers for each vertex, under their glTF name: `TEXCOORD_0`, `TANGENT`, `COLOR_0`...
struct CookedAttribute {
  std::string name{};           ///< The attribute's glTF name.
  std::size_t components = 0;   ///< Numbers for each vertex.
  std::vector<float> values{};  ///< `components` numbers for each vertex, vertex after vertex.
};

/// Triangles of one material, where they lie in the undamaged vehicle, prop or tree.
struct CookedMesh {
  enum class Role {
    body,   ///< The rest of a vehicle, or a standing prop or tree.
    wheel,  ///< `index` is into the description's `wheels`.
    part,   ///< `index` is into the description's `parts`.
    glass,  ///< `index` is into the description's `panes`.
    piece,  ///< `index` is into a prop's `pieces`. Draw it only as debris.
  };

  std::vector<std::string> path{};  ///< The names of the nodes from the root to the mesh.
  Role role = Role::body;           ///< What the mesh is a piece of.
  std::size_t index = 0;            ///< Which wheel, part, pane or piece: see `Role`.
  /// The index of the part that moves the mesh: the mesh's own part, or the part that carries its
  /// window.
  std::optional<std::size_t> part{};
  int level_of_detail = 0;  ///< 0 is the finest. Draw one level at a time.
  bool deforms = false;     ///< The mesh follows the dents.
  /// The mesh is in the cabin or the engine bay, where dirt does not reach.
  bool is_inside = false;
  std::size_t material = 0;                   ///< An index into the model's materials.
  std::vector<Vec3> positions{};              ///< m, in the space of the vehicle, prop or tree.
  std::vector<Vec3> normals{};                ///< One for each position, in the same space.
  std::vector<CookedAttribute> attributes{};  ///< Texture coordinates, tangents, colours and so on.
  std::vector<std::uint32_t> indices{};       ///< Three to a triangle, anticlockwise from outside.
};

/// The meshes, materials and images of one entry. Empty in a file cooked with `--no-models`.
struct CookedModel {
  std::vector<CookedMesh> meshes{};         ///< Of every role and level of detail.
  std::vector<CookedMaterial> materials{};  ///< Indexed by `CookedMesh::material`.
  std::vector<CookedImage> images{};        ///< Indexed by `CookedTexture::image`.
  std::string copyright{};                  ///< The source model's notice, if any.
};

struct CookedWheel {
  std::string name{};  ///< As in the vehicle file, or as fitting named the wheel.
  float width = 0.0F;  ///< m.
};

struct CookedVehicle {
  std::string name{};                 ///< For `Cooked::find_vehicle`.
  BodyDescription description{};      ///< For `BodyDefinition::create`.
  std::vector<CookedWheel> wheels{};  ///< One for each of `description.wheels`.
  float mass = 1500.0F;               ///< kg.
  Vec3 centre_of_mass{0.0F};          ///< m, in body space.
  Vec3 size{0.0F};                    ///< Width, height and length, in m.
  CookedModel model{};                ///< Split finely enough to dent.
};

struct CookedProp {
  std::string name{};             ///< For `Cooked::find_prop`.
  PropDescription description{};  ///< For `Scenery::define`.
  CookedModel model{};            ///< The standing meshes, then the meshes of each piece.
};

struct CookedSpecies {
  std::string name{};    ///< For `Cooked::find_species`.
  Species species{};     ///< For `Scenery::define`.
  CookedModel model{};   ///< The standing tree or pole.
  CookedModel coarse{};  ///< A simpler model to draw from afar. May be empty.
};

struct CookedSurfaceTable {
  std::string name{};    ///< For `Cooked::find_surface_table`.
  SurfaceTable table{};  ///< For `wheels.surfaces` of the world's settings.
};

struct CookedImpactSet {
  std::string name{};  ///< For `Cooked::find_impact_set`.
  ImpactSet set{};     ///< For `feedback.impact.set` of the world's settings.
};

/// All that one file holds. In each list, names differ by more than letter case.
struct Cooked {
  std::vector<CookedVehicle> vehicles{};             ///< Cars, trailers and other bodies that dent.
  std::vector<CookedProp> props{};                   ///< Breakable props, with their pieces.
  std::vector<CookedSpecies> species{};              ///< Kinds of tree and pole.
  std::vector<CookedSurfaceTable> surface_tables{};  ///< What each kind of ground does to wheels.
  std::vector<CookedImpactSet> impact_sets{};  ///< Which sounds and effects each impact plays.
  int version = cooked_version;                ///< The format version of the file that was read.

  /// The entry with this name in any letter case, or null.
  CRUMPLE_API const CookedVehicle* find_vehicle(std::string_view name) const;
  CRUMPLE_API const CookedProp* find_prop(std::string_view name) const;
  CRUMPLE_API const CookedSpecies* find_species(std::string_view name) const;
  CRUMPLE_API const CookedSurfaceTable* find_surface_table(std::string_view name) const;
  CRUMPLE_API const CookedImpactSet* find_impact_set(std::string_view name) const;
};

/// Whether the bytes begin as a cooked file does, of any version.
CRUMPLE_API bool looks_like_cooked(ByteSpan bytes);
/// All or nothing, and the result does not point into `bytes`. Every setting in it is in range,
/// and every index is within its list.
CRUMPLE_API Result<Cooked> read_cooked(ByteSpan bytes);
/// The same contents give the same bytes. It refuses what `read_cooked` would.
CRUMPLE_API Result<Bytes> write_cooked(Cooked cooked);

}  // namespace crumple
