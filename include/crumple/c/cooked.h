#ifndef CRUMPLE_C_COOKED_H
#define CRUMPLE_C_COOKED_H
/// The file that `crumple cook` writes, which docs/cooking.md describes. Entries' names match in
/// any letter case, and attributes' exactly. All functions but `destroy`, `define_scenery` and
/// `use_table` are Shared, and what they point to lasts as long as the handle.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t crumple_cooked;

enum {
  CRUMPLE_COOKED_VEHICLE = 0,
  CRUMPLE_COOKED_PROP = 1,
  CRUMPLE_COOKED_SPECIES = 2,
  CRUMPLE_COOKED_SURFACE_TABLE = 3,
  CRUMPLE_COOKED_IMPACT_SET = 4
};

typedef struct crumple_cooked_entry {
  uint32_t size;          ///< `sizeof` this struct.
  uint32_t kind;          ///< A `CRUMPLE_COOKED_*`.
  const char* name;       ///< Unique among the entries of its kind.
  const char* copyright;  ///< The source model's notice, if any.
  uint32_t model;         ///< The `model` argument of the functions below. 0 for a table.
  uint32_t coarse_model;  ///< A species' simpler model, to draw from afar. May have no meshes.
  float mass;             ///< Vehicles only: kg.
  crumple_vec3 centre_of_mass;  ///< Vehicles only: m, in body space.
  crumple_vec3 dimensions;      ///< Vehicles only: width, height and length, in m.
  uint32_t reserved;            ///< Padding. Leave it 0.
} crumple_cooked_entry;

/// What a vehicle's definition does not say of a wheel.
typedef struct crumple_cooked_wheel {
  uint32_t size;      ///< `sizeof` this struct.
  float width;        ///< m.
  const char* name;   ///< As in the vehicle file, or as fitting named the wheel.
  uint64_t reserved;  ///< Padding. Leave it 0.
} crumple_cooked_wheel;

enum {
  CRUMPLE_MESH_BODY = 0,  ///< The rest of a vehicle, or a standing prop or tree.
  CRUMPLE_MESH_WHEEL = 1,
  CRUMPLE_MESH_PART = 2,
  CRUMPLE_MESH_GLASS = 3,
  CRUMPLE_MESH_PIECE = 4  ///< Draw it only as debris.
};

/// Triangles of one material, where they lie in the undamaged whole.
typedef struct crumple_cooked_mesh {
  uint32_t size;                  ///< `sizeof` this struct.
  uint32_t role;                  ///< A `CRUMPLE_MESH_*`.
  const char* name;               ///< Of the node that held the mesh.
  const crumple_vec3* positions;  ///< m, in the space of the vehicle, prop or tree.
  const crumple_vec3* normals;    ///< One for each position, in the same space.
  const uint32_t* indices;        ///< Three to a triangle, anticlockwise from outside.
  uint32_t vertex_count;          ///< The number of `positions`, and of `normals`.
  uint32_t index_count;           ///< The number of `indices`.
  uint32_t item;                  ///< The index of the mesh's wheel, part, pane or piece.
  int32_t part;                   ///< The index of the part that moves the mesh, or -1.
  uint32_t material;              ///< An index into the model's materials.
  uint32_t level_of_detail;       ///< 0 is the finest. Draw one level at a time.
  crumple_bool deforms;           ///< The mesh follows the dents.
  /// The mesh is in the cabin or the engine bay, where dirt does not reach.
  crumple_bool is_inside;
} crumple_cooked_mesh;

enum { CRUMPLE_WRAP_REPEAT = 0, CRUMPLE_WRAP_CLAMP = 1, CRUMPLE_WRAP_MIRROR = 2 };
enum { CRUMPLE_ALPHA_OPAQUE = 0, CRUMPLE_ALPHA_MASK = 1, CRUMPLE_ALPHA_BLEND = 2 };

typedef struct crumple_cooked_texture {
  int32_t image;              ///< An index into the model's images. -1 for no texture.
  uint32_t wrap_s, wrap_t;    ///< Each a `CRUMPLE_WRAP_*`.
  uint32_t coordinates;       ///< The N of the mesh's `TEXCOORD_N`.
  crumple_vec3 transform[3];  ///< The columns of a matrix that multiplies (u, v, 1).
} crumple_cooked_texture;

/// glTF's metallic-roughness material, in linear colour.
typedef struct crumple_cooked_material {
  uint32_t size;          ///< `sizeof` this struct.
  uint32_t alpha;         ///< A `CRUMPLE_ALPHA_*`.
  const char* name;       ///< As in the source model.
  float colour[4];        ///< The base colour: linear red, green, blue and opacity.
  crumple_vec3 emission;  ///< Linear red, green and blue.
  /// glTF's factors, each 0 to 1.
  float metallic, roughness, clearcoat, clearcoat_roughness, transmission;
  /// glTF's `alphaCutoff`, and the `scale` of its normal texture.
  float alpha_cutoff, normal_scale;
  /// glTF's textures.
  crumple_cooked_texture colour_map, metallic_roughness_map, normal_map, emission_map;
  crumple_cooked_texture occlusion_map;  ///< glTF's `occlusionTexture`.
  uint32_t reserved;                     ///< Padding. Leave it 0.
} crumple_cooked_material;

/// A PNG, JPEG or WebP file.
typedef struct crumple_cooked_image {
  uint32_t size;         ///< `sizeof` this struct.
  uint32_t reserved;     ///< Padding. Leave it 0.
  const char* name;      ///< As in the source model.
  const uint8_t* bytes;  ///< The whole file, still encoded.
  uint64_t byte_count;   ///< The number of `bytes`.
} crumple_cooked_image;

/// Reads and checks the whole file.
CRUMPLE_FUNCTION crumple_cooked_open(const uint8_t* bytes, uint64_t byte_count,
                                     crumple_cooked* cooked);
CRUMPLE_FUNCTION crumple_cooked_destroy(crumple_cooked cooked);
CRUMPLE_FUNCTION crumple_cooked_list(crumple_cooked cooked, crumple_cooked_entry* entries,
                                     uint32_t capacity, uint32_t* count);

/// Makes a vehicle's definition, for you to destroy.
CRUMPLE_FUNCTION crumple_cooked_create_definition(crumple_cooked cooked, const char* name,
                                                  crumple_definition* definition);
CRUMPLE_FUNCTION crumple_cooked_get_wheels(crumple_cooked cooked, const char* name,
                                           crumple_cooked_wheel* wheels, uint32_t capacity,
                                           uint32_t* count);
/// Defines a `CRUMPLE_COOKED_PROP` or `_SPECIES` in a world, under its cooked name.
CRUMPLE_FUNCTION crumple_cooked_define_scenery(crumple_cooked cooked, uint32_t kind,
                                               const char* name, crumple_world world,
                                               uint64_t* type);
/// Puts a `CRUMPLE_COOKED_SURFACE_TABLE` or `_IMPACT_SET` in a world's settings.
CRUMPLE_FUNCTION crumple_cooked_use_table(crumple_cooked cooked, uint32_t kind, const char* name,
                                          crumple_settings settings);

CRUMPLE_FUNCTION crumple_cooked_get_meshes(crumple_cooked cooked, uint32_t model,
                                           crumple_cooked_mesh* meshes, uint32_t capacity,
                                           uint32_t* count);
/// A mesh's further numbers, by their glTF name, such as "TEXCOORD_0" or "TANGENT". There are
/// `*components` for each vertex, which is 0 if it has none of that name.
CRUMPLE_FUNCTION crumple_cooked_get_attribute(crumple_cooked cooked, uint32_t model, uint32_t mesh,
                                              const char* name, const float** values,
                                              uint32_t* components);
CRUMPLE_FUNCTION crumple_cooked_get_materials(crumple_cooked cooked, uint32_t model,
                                              crumple_cooked_material* materials, uint32_t capacity,
                                              uint32_t* count);
CRUMPLE_FUNCTION crumple_cooked_get_images(crumple_cooked cooked, uint32_t model,
                                           crumple_cooked_image* images, uint32_t capacity,
                                           uint32_t* count);

#ifdef __cplusplus
}
#endif
#endif
