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
  std::string name{};
  Bytes bytes{};
};

struct CookedTexture {
  enum class Wrap { repeat, clamp, mirror };

  std::optional<std::size_t> image{};  ///< Into the model's images. Unset for no texture.
  Wrap wrap_s = Wrap::repeat;
  Wrap wrap_t = Wrap::repeat;
  int coordinates = 0;   ///< The N of the mesh's `TEXCOORD_N`.
  Mat3 transform{1.0F};  ///< Of (u, v, 1).
};

/// glTF's metallic-roughness material, in linear colour.
struct CookedMaterial {
  enum class Alpha { opaque, mask, blend };

  std::string name{};
  glm::vec4 colour{1.0F};
  float metallic = 0.0F;
  float roughness = 0.6F;
  float clearcoat = 0.0F;
  float clearcoat_roughness = 0.0F;
  float transmission = 0.0F;
  Vec3 emission{0.0F};
  Alpha alpha = Alpha::opaque;
  float alpha_cutoff = 0.5F;
  float normal_scale = 1.0F;
  CookedTexture colour_map{};
  CookedTexture metallic_roughness_map{};
  CookedTexture normal_map{};
  CookedTexture emission_map{};
  CookedTexture occlusion_map{};
};

/// Further numbers for each vertex, under their glTF name: `TEXCOORD_0`, `TANGENT`, `COLOR_0`...
struct CookedAttribute {
  std::string name{};
  std::size_t components = 0;  ///< For each vertex.
  std::vector<float> values{};
};

/// Triangles of one material, where they lie in the undamaged vehicle, prop or tree.
struct CookedMesh {
  enum class Role {
    body,   ///< The rest of a vehicle, or a standing prop or tree.
    wheel,  ///< `index` is into the description's `wheels`.
    part,   ///< Into its `parts`.
    glass,  ///< Into its `glass`.
    piece,  ///< Into a prop's `pieces`. Draw it only as debris.
  };

  std::vector<std::string> path{};  ///< The names of the nodes that led to it, from the root.
  Role role = Role::body;
  std::size_t index = 0;
  std::optional<std::size_t> part{};  ///< That moves it: its own, or its window's.
  int level_of_detail = 0;            ///< 0 is the finest. Draw one level at a time.
  bool deforms = false;               ///< It follows the dents.
  bool is_inside = false;             ///< Dirt does not reach it.
  std::size_t material = 0;           ///< Into the model's materials.
  std::vector<Vec3> positions{};
  std::vector<Vec3> normals{};  ///< One for each position.
  std::vector<CookedAttribute> attributes{};
  std::vector<std::uint32_t> indices{};  ///< Three to a triangle, anticlockwise from outside.
};

/// What it takes to draw something. A server may cook without it, and it is then empty.
struct CookedModel {
  std::vector<CookedMesh> meshes{};
  std::vector<CookedMaterial> materials{};
  std::vector<CookedImage> images{};
  std::string copyright{};
};

struct CookedWheel {
  std::string name{};
  float width = 0.0F;  ///< m.
};

struct CookedVehicle {
  std::string name{};
  BodyDescription description{};      ///< For `BodyDefinition::create`.
  std::vector<CookedWheel> wheels{};  ///< One for each of the description's.
  float mass = 1500.0F;               ///< kg.
  Vec3 centre_of_mass{0.0F};
  Vec3 size{0.0F};
  CookedModel model{};  ///< Split finely enough to dent.
};

struct CookedProp {
  std::string name{};
  PropDescription description{};  ///< For `Scenery::define`.
  CookedModel model{};
};

struct CookedSpecies {
  std::string name{};
  Species species{};  ///< For `Scenery::define`.
  CookedModel model{};
  CookedModel coarse{};  ///< For afar. It may be empty.
};

struct CookedSurfaceTable {
  std::string name{};
  SurfaceTable table{};  ///< For `wheels.surfaces` of the world's settings.
};

struct CookedImpactSet {
  std::string name{};
  ImpactSet set{};  ///< For `feedback.impact.set` of the world's settings.
};

/// All that one file holds. In each list, names differ by more than letter case.
struct Cooked {
  std::vector<CookedVehicle> vehicles{};
  std::vector<CookedProp> props{};
  std::vector<CookedSpecies> species{};
  std::vector<CookedSurfaceTable> surface_tables{};
  std::vector<CookedImpactSet> impact_sets{};
  int version = cooked_version;  ///< Of the file that it was read from.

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
