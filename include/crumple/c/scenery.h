#ifndef CRUMPLE_C_SCENERY_H
#define CRUMPLE_C_SCENERY_H
/// A world's props, panes, trees, poles and debris. A `type` is a kind of prop or a species of
/// tree, and lasts as long as its world. Each has its origin on the ground, with +Y up.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  CRUMPLE_SCENERY_STANDING = 0,
  CRUMPLE_SCENERY_CRACKED = 1,
  CRUMPLE_SCENERY_BROKEN = 2,
  CRUMPLE_SCENERY_YIELDED = 3,
  CRUMPLE_SCENERY_SETTLED = 4
};

typedef struct crumple_piece {
  uint32_t size;         ///< `sizeof` this struct.
  uint32_t point_count;  ///< The number of `points`.
  /// The corners of the piece's convex hull, where the piece lies in the standing prop: m, in the
  /// prop's space.
  const crumple_vec3* points;
  crumple_vec3 centre_of_mass;  ///< m, in the prop's space.
  float mass;                   ///< kg, over 0.
} crumple_piece;

typedef struct crumple_prop {
  uint32_t size;                ///< `sizeof` this struct.
  uint32_t shape_count;         ///< The number of `shapes`.
  const crumple_shape* shapes;  ///< The collision of the standing prop.
  crumple_settings settings;    ///< A `CRUMPLE_SETTINGS_PROP`.
  const crumple_piece* pieces;  ///< With none, the prop breaks with no debris.
  uint32_t piece_count;         ///< The number of `pieces`.
  uint32_t reserved;            ///< Padding. Leave it 0.
} crumple_prop;

/// One prop or tree at one place in the world. A placed prop is called a unit.
typedef struct crumple_placement {
  uint32_t size;      ///< `sizeof` this struct.
  uint32_t reserved;  ///< Padding. Leave it 0.
  /// The stable id: any number but 0. It must name the same prop or tree on every peer and in every
  /// save.
  uint64_t id;
  /// From `crumple_scenery_define_prop`, `_define_tree` or `crumple_cooked_define_scenery`.
  uint64_t type;
  crumple_pose pose;   ///< Where the prop or tree stands in the world.
  uint64_t user_data;  ///< The game's own. It comes back in events.
} crumple_placement;

typedef struct crumple_scenery_status {
  uint32_t size;   ///< `sizeof` this struct.
  uint32_t state;  ///< A `CRUMPLE_SCENERY_*`.
  uint64_t id;     ///< The placement's stable id.
  uint64_t type;   ///< 0 while the prop or tree is streamed out. All later fields are then 0 too.
  uint64_t user_data;   ///< From the placement.
  uint64_t rigid_body;  ///< The same for as long as the prop or tree is streamed in.
  uint64_t joint;       ///< A trunk's joint with the ground, while it has one.
  /// Bend the mesh with `crumple_bend` of the shader includes and the next three fields, then draw
  /// it at this pose.
  crumple_pose pose;
  /// The level direction of the bend times its angle in radians, in the instance's own space.
  crumple_vec3 bend;
  float bend_pivot;           ///< m up the trunk at which the arc starts.
  float bend_length;          ///< The arc's length, in m.
  float bend_angle;           ///< Radians by which the trunk leans from the way that it stood.
  crumple_vec3 crack;         ///< Where a cracked pane's cracks start: m, in the prop's own space.
  uint32_t respawns;          ///< Counts respawns, and wraps round.
  crumple_bool is_predicted;  ///< A client is waiting for the authority to confirm the state.
  /// The last change is recent enough to be shown as it happens. Always true on the authority.
  crumple_bool is_recent;
  crumple_bool is_armed;  ///< A standing tree is being simulated, and can sway.
  /// For `crumple_tread` of the shader includes: m up the trunk to which the branches are pressed
  /// flat.
  float trodden;
} crumple_scenery_status;

/// One live piece. Draw the point `p` of its mesh at `p * scale` in `pose`.
typedef struct crumple_debris {
  uint32_t size;   ///< `sizeof` this struct.
  uint32_t piece;  ///< An index into the list that `crumple_scenery_get_pieces` gives for `type`.
  uint64_t id;     ///< Names the piece while it lives, and is never used again.
  /// The kind of prop that the piece came from. 0 for a shard of a vehicle's glass.
  uint64_t type;
  /// The piece's body in the engine. It comes from a pool, so a later piece may have the same one.
  uint64_t rigid_body;
  crumple_pose pose;  ///< Where the piece is in the world.
  float scale;        ///< 1, shrinking to 0.2 as the piece sinks.
  uint32_t reserved;  ///< Padding. Leave it 0.
} crumple_debris;

/// Peers match types by `name`, or without one by the order in which they were defined.
CRUMPLE_FUNCTION crumple_scenery_define_prop(crumple_world world, const char* name,
                                             const crumple_prop* prop, uint64_t* type);
/// `species` is a `CRUMPLE_SETTINGS_TREE`, or 0 for a birch.
CRUMPLE_FUNCTION crumple_scenery_define_tree(crumple_world world, const char* name,
                                             crumple_settings species, uint64_t* type);
/// Makes a copy of a type's settings, for you to destroy.
CRUMPLE_FUNCTION crumple_scenery_copy_settings(crumple_world world, uint64_t type,
                                               crumple_settings* settings);
/// Takes effect at once. A species keeps its height and radius.
CRUMPLE_FUNCTION crumple_scenery_tune(crumple_world world, uint64_t type,
                                      crumple_settings settings);
/// A prop's pieces, or for type 0, the shards of vehicles' glass: each a triangle, then its other
/// face. Their points are valid until the next type is defined.
CRUMPLE_FUNCTION crumple_scenery_get_pieces(crumple_world world, uint64_t type,
                                            crumple_piece* pieces, uint32_t capacity,
                                            uint32_t* count);

/// Poses for a fence along a path: units that are `length` m long along X, end to end.
CRUMPLE_FUNCTION crumple_run_along(const crumple_point* path, uint32_t point_count, float length,
                                   crumple_pose* poses, uint32_t capacity, uint32_t* count);
/// Streams in a batch: all of it, or on an error none. Each has the state that it last had.
CRUMPLE_FUNCTION crumple_scenery_add(crumple_world world, const crumple_placement* placements,
                                     uint32_t count);
/// Streams out the props and trees with these ids, and keeps their states. `removed`, which may be
/// null, gets how many were streamed in.
CRUMPLE_FUNCTION crumple_scenery_remove(crumple_world world, const uint64_t* ids, uint32_t count,
                                        uint32_t* removed);

CRUMPLE_FUNCTION crumple_scenery_get_status(crumple_world world, uint64_t id,
                                            crumple_scenery_status* status);
/// Each prop and tree that was placed within `radius` m, measured horizontally.
CRUMPLE_FUNCTION crumple_scenery_find_near(crumple_world world, const crumple_point* centre,
                                           float radius, crumple_scenery_status* found,
                                           uint32_t capacity, uint32_t* count);
/// The id of the prop or tree that a rigid body belongs to, or 0.
CRUMPLE_FUNCTION crumple_scenery_get_id(crumple_world world, uint64_t rigid_body, uint64_t* id);

/// A bullet or a bat, with `velocity` in world space.
CRUMPLE_FUNCTION crumple_scenery_hit(crumple_world world, uint64_t id, const crumple_point* point,
                                     const crumple_vec3* velocity, float mass);
/// Only the authority may make these three. This breaks a unit or makes a tree yield, as if it had
/// been hit at `velocity`, which may be null.
CRUMPLE_FUNCTION crumple_scenery_shatter(crumple_world world, uint64_t id,
                                         const crumple_vec3* velocity);
CRUMPLE_FUNCTION crumple_scenery_respawn(crumple_world world, uint64_t id);
CRUMPLE_FUNCTION crumple_scenery_respawn_all(crumple_world world);
/// Simulates a standing tree until `tree.disarm_delay` after the last such call, as vehicles do for
/// those near them. It does nothing to one that is streamed out or has settled, and then
/// gives false. `armed` may be null.
CRUMPLE_FUNCTION crumple_scenery_arm(crumple_world world, uint64_t id, crumple_bool* armed);
/// Stops simulating the tree `tree.disarm_delay` from now, unless it is armed again or has yielded
/// by then.
CRUMPLE_FUNCTION crumple_scenery_disarm(crumple_world world, uint64_t id);

CRUMPLE_FUNCTION crumple_scenery_get_debris(crumple_world world, crumple_debris* debris,
                                            uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_scenery_clear_debris(crumple_world world);

#ifdef __cplusplus
}
#endif
#endif
