#ifndef CRUMPLE_C_DEFINITION_H
#define CRUMPLE_C_DEFINITION_H
/// What a kind of body is made of. Points are on the undented body, in body space.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct crumple_wheel {
  uint32_t size;
  crumple_vec3 centre;
  float radius;  ///< At 0 no ray is cast under it.
  uint32_t reserved;
} crumple_wheel;

/// A door, lid, bumper or mirror.
typedef struct crumple_part {
  uint32_t size;
  uint32_t shape_count;
  const crumple_shape* shapes;  ///< Its own collision, for when it is loose.
  const char* name;
  crumple_settings hinge;  ///< Give it at least `hinge.pivot` and `hinge.latch`.
  crumple_bool has_parent;
  uint32_t parent;  ///< The part that it is mounted on, as a mirror is on a door.
  /// Indices of the body's shapes that hold only while this part is latched.
  const uint32_t* body_shapes;
  const crumple_shape* remains;  ///< What the body has in their place.
  uint32_t body_shape_count;
  uint32_t remains_count;
} crumple_part;

typedef struct crumple_pane {
  uint32_t size;
  uint32_t point_count;
  const crumple_vec3* points;  ///< From 1 to 64, spread over the glass and out to its frame.
  const char* name;
  crumple_settings glass;
  crumple_bool has_parent;
  uint32_t parent;  ///< The part that it travels with.
} crumple_pane;

typedef struct crumple_description {
  uint32_t size;
  uint32_t shape_count;
  const crumple_shape* shapes;  ///< There may be none if `profile.bounds` is set.
  crumple_settings profile;
  const crumple_wheel* wheels;  ///< In the order of the physics engine's own vehicle.
  const crumple_part* parts;
  const crumple_pane* panes;
  uint32_t wheel_count;
  uint32_t part_count;
  uint32_t pane_count;
  uint32_t reserved;
  crumple_settings settings;  ///< A `CRUMPLE_SETTINGS_BODY`. At 0 all follow the world's.
} crumple_description;

typedef struct crumple_definition_info {
  uint32_t size;
  uint32_t node_counts[3];  ///< Along X, Y and Z.
  crumple_box lattice_bounds;
  uint32_t wheel_count;
  uint32_t part_count;
  uint32_t pane_count;
  uint32_t sensor_count;
} crumple_definition_info;

/// A part or a pane of a definition.
typedef struct crumple_fitting {
  uint32_t size;
  crumple_bool has_parent;
  const char* name;
  uint32_t parent;
  uint32_t reserved;
} crumple_fitting;

/// A definition never changes. All functions here but `destroy` are Shared, and what they point to
/// lasts as long as the handle.
CRUMPLE_FUNCTION crumple_definition_create(const crumple_description* description,
                                           crumple_definition* definition);
/// Makes another that differs only in its profile.
CRUMPLE_FUNCTION crumple_definition_with_profile(crumple_definition definition,
                                                 crumple_settings profile,
                                                 crumple_definition* made);
/// Likewise, with other `CRUMPLE_SETTINGS_BODY`.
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
