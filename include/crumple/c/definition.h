#ifndef CRUMPLE_C_DEFINITION_H
#define CRUMPLE_C_DEFINITION_H
/// What a kind of body is made of. Points are on the undented body, in body space.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct crumple_wheel {
  uint32_t size;        ///< `sizeof` this struct.
  crumple_vec3 centre;  ///< m, in body space.
  float radius;         ///< m. At 0 no ray is cast under the wheel.
  uint32_t reserved;    ///< Padding. Leave it 0.
} crumple_wheel;

/// A door, lid, bumper or mirror.
typedef struct crumple_part {
  uint32_t size;                ///< `sizeof` this struct.
  uint32_t shape_count;         ///< The number of `shapes`: one or more.
  const crumple_shape* shapes;  ///< The part's own collision, for when it is loose.
  const char* name;  ///< Not empty, and unique among the body's parts. Saves find the part by it.
  /// A `CRUMPLE_SETTINGS_HINGE`. Set at least `hinge.pivot` and `hinge.latch`.
  crumple_settings hinge;
  crumple_bool has_parent;  ///< Whether `parent` is used.
  /// The index of the part that this part is mounted on, as a mirror is on a door. The parent must
  /// have no parent itself.
  uint32_t parent;
  /// Indices of the body's collision shapes that are used only while this part is latched.
  const uint32_t* body_shapes;
  const crumple_shape* remains;  ///< The shapes that replace `body_shapes` while the part is loose.
  uint32_t body_shape_count;     ///< The number of `body_shapes`.
  uint32_t remains_count;        ///< The number of `remains`.
} crumple_part;

typedef struct crumple_pane {
  uint32_t size;         ///< `sizeof` this struct.
  uint32_t point_count;  ///< The number of `points`.
  /// From 1 to 64 points, spread over the glass and out to its frame: m, in body space.
  const crumple_vec3* points;
  const char* name;  ///< Not empty, and unique among the body's panes. Saves find the pane by it.
  crumple_settings glass;   ///< A `CRUMPLE_SETTINGS_GLASS`, or 0 for the defaults.
  crumple_bool has_parent;  ///< Whether `parent` is used.
  uint32_t parent;          ///< The index of the part that carries the pane, if any.
} crumple_pane;

typedef struct crumple_description {
  uint32_t size;         ///< `sizeof` this struct.
  uint32_t shape_count;  ///< The number of `shapes`, up to 256.
  /// The undented collision. There may be none if `profile.bounds` is set.
  const crumple_shape* shapes;
  crumple_settings profile;     ///< A `CRUMPLE_SETTINGS_PROFILE`, or 0 for the defaults.
  const crumple_wheel* wheels;  ///< In the order of the physics engine's own vehicle.
  const crumple_part* parts;    ///< Doors, lids, bumpers and mirrors.
  const crumple_pane* panes;    ///< Windows.
  uint32_t wheel_count;         ///< The number of `wheels`.
  uint32_t part_count;          ///< The number of `parts`, up to 64.
  uint32_t pane_count;          ///< The number of `panes`, up to 64.
  uint32_t reserved;            ///< Padding. Leave it 0.
  crumple_settings settings;    ///< A `CRUMPLE_SETTINGS_BODY`, or 0 to follow the world's settings.
} crumple_description;

typedef struct crumple_definition_info {
  uint32_t size;               ///< `sizeof` this struct.
  uint32_t node_counts[3];     ///< Lattice nodes along X, Y and Z.
  crumple_box lattice_bounds;  ///< The box that the lattice fills: m, in body space.
  uint32_t wheel_count;        ///< The number of wheels.
  uint32_t part_count;         ///< The number of hinged parts.
  uint32_t pane_count;         ///< The number of windows.
  uint32_t sensor_count;       ///< The number of `profile.sensors`.
} crumple_definition_info;

/// A part or a pane of a definition.
typedef struct crumple_fitting {
  uint32_t size;            ///< `sizeof` this struct.
  crumple_bool has_parent;  ///< Whether `parent` is used.
  const char* name;         ///< Valid for as long as the definition's handle.
  uint32_t parent;          ///< The index of the part that carries this part or pane.
  uint32_t reserved;        ///< Padding. Leave it 0.
} crumple_fitting;

/// A definition never changes. All functions here but `destroy` are Shared, and what they point to
/// lasts as long as the handle.
CRUMPLE_FUNCTION crumple_definition_create(const crumple_description* description,
                                           crumple_definition* definition);
/// Makes another definition, which differs only in its profile.
CRUMPLE_FUNCTION crumple_definition_with_profile(crumple_definition definition,
                                                 crumple_settings profile,
                                                 crumple_definition* made);
/// Makes another definition, which differs only in its `CRUMPLE_SETTINGS_BODY`.
CRUMPLE_FUNCTION crumple_definition_with_settings(crumple_definition definition,
                                                  crumple_settings settings,
                                                  crumple_definition* made);
CRUMPLE_FUNCTION crumple_definition_destroy(crumple_definition definition);

CRUMPLE_FUNCTION crumple_definition_get_info(crumple_definition definition,
                                             crumple_definition_info* info);
CRUMPLE_FUNCTION crumple_definition_get_shapes(crumple_definition definition, crumple_shape* shapes,
                                               uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_definition_get_wheels(crumple_definition definition, crumple_wheel* wheels,
                                               uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_definition_get_parts(crumple_definition definition, crumple_fitting* parts,
                                              uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_definition_get_panes(crumple_definition definition, crumple_fitting* panes,
                                              uint32_t capacity, uint32_t* count);
/// Makes a copy, for you to destroy, of its `CRUMPLE_SETTINGS_PROFILE` or `_BODY`, or of the
/// `_HINGE` of part `index` or the `_GLASS` of pane `index`.
CRUMPLE_FUNCTION crumple_definition_copy_settings(crumple_definition definition, uint32_t subject,
                                                  uint32_t index, crumple_settings* settings);
/// Whether a mesh with these tags, with commas between, follows the dents.
CRUMPLE_FUNCTION crumple_definition_deforms(crumple_definition definition, const char* tags,
                                            crumple_bool* deforms);

#ifdef __cplusplus
}
#endif
#endif
