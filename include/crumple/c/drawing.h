#ifndef CRUMPLE_C_DRAWING_H
#define CRUMPLE_C_DRAWING_H
/// Drawing damage: on the CPU, through the atlas, and as debug views. See docs/drawing.md.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Your vertices, in body space. Each pointer is to the first vertex's three floats. Strides are in
/// bytes, and 0 means 12, or 16 for tangents.
typedef struct crumple_vertices {
  uint32_t size;             ///< `sizeof` this struct.
  uint32_t count;            ///< The number of vertices.
  float* positions;          ///< m, in body space.
  float* normals;            ///< May be null.
  float* tangents;           ///< May be null. Needs `normals`.
  uint32_t position_stride;  ///< Bytes from one position to the next.
  uint32_t normal_stride;    ///< Bytes from one normal to the next.
  uint32_t tangent_stride;   ///< Bytes from one tangent to the next.
  uint32_t reserved;         ///< Padding. Leave it 0.
} crumple_vertices;

/// The undented vertices, laid out as in `crumple_vertices`. They are only read.
typedef struct crumple_rest_vertices {
  uint32_t size;             ///< `sizeof` this struct.
  uint32_t count;            ///< The number of vertices.
  const float* positions;    ///< m, in body space.
  const float* normals;      ///< May be null.
  const float* tangents;     ///< May be null. Needs `normals`.
  uint32_t position_stride;  ///< Bytes from one position to the next.
  uint32_t normal_stride;    ///< Bytes from one normal to the next.
  uint32_t tangent_stride;   ///< Bytes from one tangent to the next.
  uint32_t reserved;         ///< Padding. Leave it 0.
} crumple_rest_vertices;

typedef struct crumple_atlas_info {
  uint32_t size;  ///< `sizeof` this struct.
  /// Of the texture array. Each texel is four signed, normalised 16-bit numbers.
  uint32_t width, height, layers;
  uint32_t slots_in_use;  ///< Of the `atlas.slots` that there are.
  uint32_t reserved;      ///< Padding. Leave it 0.
} crumple_atlas_info;

/// A rectangle that changed, in a run of layers.
typedef struct crumple_atlas_upload {
  uint32_t size;                      ///< `sizeof` this struct.
  uint32_t x, y, width, height;       ///< The rectangle, in texels.
  uint32_t first_layer, layer_count;  ///< The consecutive layers in `texels`.
  uint32_t reserved;                  ///< Padding. Leave it 0.
  /// Layer after layer, row after row, with no padding. Valid until the atlas or its world changes.
  const int16_t* texels;
} crumple_atlas_upload;

/// The parts of a slot's `contents`.
enum { CRUMPLE_SLOT_DENTED = 1, CRUMPLE_SLOT_WORN = 2, CRUMPLE_SLOT_DIRTY = 4 };

/// The three `vec4`s of the shader includes' `CrumpleSlot`. All zeros means untouched.
typedef struct crumple_slot {
  crumple_vec3 origin;           ///< The lattice's lowest corner: m, in body space.
  float texel_x;                 ///< The slot's first column in the atlas, in texels.
  crumple_vec3 cells_per_metre;  ///< Lattice cells per m, along X, Y and Z.
  float texel_y;                 ///< The slot's first row in the atlas, in texels.
  crumple_vec3 node_counts;      ///< Lattice nodes along X, Y and Z.
  float contents;                ///< The sum of the `CRUMPLE_SLOT_*` flags for what the slot holds.
} crumple_slot;

/// Flags for the debug views. The last two work only in a world.
enum {
  CRUMPLE_VIEW_LATTICE = 1,
  CRUMPLE_VIEW_ZONES = 2,
  CRUMPLE_VIEW_SENSORS = 4,
  CRUMPLE_VIEW_BLOCKS = 8,
  CRUMPLE_VIEW_WHEELS = 16
};

/// A line in world space, or with a label, a marker at `from`.
typedef struct crumple_debug_line {
  uint32_t size;           ///< `sizeof` this struct.
  uint8_t colour[4];       ///< sRGB red, green, blue and opacity.
  crumple_point from, to;  ///< m, in world space.
  const char* label;       ///< Null for a line. Valid until the same handle is next drawn.
} crumple_debug_line;

/// Copies the undented vertices, and leaves them as they are. All bodies of `definition` share it.
CRUMPLE_FUNCTION crumple_mesh_create(crumple_definition definition,
                                     const crumple_rest_vertices* rest, crumple_mesh* mesh);
CRUMPLE_FUNCTION crumple_mesh_destroy(crumple_mesh mesh);
/// Writes the vertices as `body` dents them, and counts those that it wrote. With a null `revision`
/// it writes all. Else it writes only what changed since `*revision`, which it then updates: keep
/// one for each buffer and body, and start from 0 and the undented mesh. `written` may be null.
/// `body` may be any, such as a lost part, but one of the mesh's own definition is fastest. Shared.
CRUMPLE_FUNCTION crumple_mesh_deform(crumple_mesh mesh, crumple_body body,
                                     const crumple_vertices* output, uint32_t* revision,
                                     uint32_t* written);

/// Call once per drawn frame, then upload. It always gives the same handle, which goes with the
/// world. After a change to the `atlas.*` settings, make the texture again.
CRUMPLE_FUNCTION crumple_world_update_atlas(crumple_world world, crumple_atlas* atlas);
/// These three are Shared.
CRUMPLE_FUNCTION crumple_atlas_get_info(crumple_atlas atlas, crumple_atlas_info* info);
CRUMPLE_FUNCTION crumple_atlas_get_uploads(crumple_atlas atlas, crumple_atlas_upload* uploads,
                                           uint32_t capacity, uint32_t* count);
/// In a world's atlas, `key` is that of `crumple_body_info` or of `crumple_part_status`.
CRUMPLE_FUNCTION crumple_atlas_get_slot(crumple_atlas atlas, uint64_t key, crumple_slot* slot);

/// An atlas of your own, for bodies that stand alone. It takes the `atlas.*` of a world's
/// `settings`, which may be 0.
CRUMPLE_FUNCTION crumple_atlas_create(crumple_settings settings, crumple_atlas* atlas);
CRUMPLE_FUNCTION crumple_atlas_destroy(crumple_atlas atlas);
/// Starts a drawn frame, and empties the uploads.
CRUMPLE_FUNCTION crumple_atlas_begin_frame(crumple_atlas atlas);
/// Once a frame for each body, under any `key` that names it. It fails while the atlas is full.
CRUMPLE_FUNCTION crumple_atlas_update(crumple_atlas atlas, uint64_t key, crumple_body body);
/// Frees the slot of a body that is gone.
CRUMPLE_FUNCTION crumple_atlas_release(crumple_atlas atlas, uint64_t key);

/// The `CRUMPLE_VIEW_*`s of every body, and the markers of `impact.log_hits`.
CRUMPLE_FUNCTION crumple_world_draw_debug(crumple_world world, uint32_t views,
                                          crumple_debug_line* lines, uint32_t capacity,
                                          uint32_t* count);
/// The views of one body. `pose` places a body that stands alone, and may be null.
CRUMPLE_FUNCTION crumple_body_draw_debug(crumple_body body, uint32_t views,
                                         const crumple_pose* pose, crumple_debug_line* lines,
                                         uint32_t capacity, uint32_t* count);

#ifdef __cplusplus
}
#endif
#endif
