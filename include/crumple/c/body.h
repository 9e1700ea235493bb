#ifndef CRUMPLE_C_BODY_H
#define CRUMPLE_C_BODY_H
/// One body's dents, paint, dirt, parts and glass. These functions serve a body that stands
/// alone and one that is in a world alike. Points are in body space.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { CRUMPLE_PART_LATCHED = 0, CRUMPLE_PART_SWINGING = 1, CRUMPLE_PART_OFF = 2 };
enum { CRUMPLE_GLASS_INTACT = 0, CRUMPLE_GLASS_CRACKED = 1, CRUMPLE_GLASS_BROKEN = 2 };
enum { CRUMPLE_DIRT_DUST = 0, CRUMPLE_DIRT_MUD = 1, CRUMPLE_DIRT_SNOW = 2, CRUMPLE_DIRT_WET = 3 };

/// The face of what presses into a body.
enum {
  CRUMPLE_FACE_NONE = 0,  ///< A point hit.
  CRUMPLE_FACE_WALL = 1,
  CRUMPLE_FACE_POLE = 2,   ///< Along `axis`, with the radius `measure`.
  CRUMPLE_FACE_WEDGE = 3,  ///< Its ridge runs along `axis`. A `measure` of 1 is a right angle.
  CRUMPLE_FACE_EDGES = 4   ///< A rectangle that falls away beyond its edges. `axis` lies in it.
};

typedef struct crumple_body_options {
  uint32_t size;       ///< `sizeof` this struct.
  uint32_t seed;       ///< Varies the noise of point hits.
  uint64_t stable_id;  ///< What commands call this body on every peer.
} crumple_body_options;

typedef struct crumple_hit {
  uint32_t size;  ///< `sizeof` this struct.
  /// Where the blow first touches the body's surface, as that is dented now, in m.
  crumple_vec3 point;
  crumple_vec3 direction;  ///< Of the push. Any length but zero.
  float speed;             ///< The change of speed, in m/s.
  /// m/s at which the other body slides over the surface. It drags a point hit sideways.
  crumple_vec3 slide;
  uint32_t face;      ///< A `CRUMPLE_FACE_*`.
  crumple_vec3 axis;  ///< Zero is up for a pole or a wedge, and level for edges.
  float measure;      ///< A pole's radius in m, or a wedge's slope.
  /// For `CRUMPLE_FACE_EDGES`: m from `point` to each edge, towards +axis, -axis, +cross(direction,
  /// axis) and -cross(direction, axis).
  float edge_distances[4];
  /// m that the face recedes for each m beyond each edge, in the same order.
  float edge_slopes[4];
} crumple_hit;

/// Something sliding over the paint for a time.
typedef struct crumple_scrape {
  uint32_t size;       ///< `sizeof` this struct.
  crumple_vec3 point;  ///< The middle of the patch in contact, half-way through the slide, in m.
  crumple_vec3 slide;  ///< m/s at which the other thing slides over the surface.
  float seconds;       ///< How long the slide lasts.
  crumple_vec3 reach;  ///< Half the patch's size along each axis, in m. Zero is a point.
  /// m that the patch moves over the body. A key dragged along a door moves its patch; a guard rail
  /// stays on one patch.
  crumple_vec3 travel;
} crumple_scrape;

/// A repair or a wash.
typedef struct crumple_care {
  uint32_t size;        ///< `sizeof` this struct.
  float share;          ///< Of the damage or the dirt to take out, 0 to 1.
  crumple_vec3 centre;  ///< m, on the undented body.
  float radius;         ///< m. Zero means the whole body.
  float wet;            ///< Wash only: how wet a `share` of 1 leaves the body, 0 to 1.
  uint32_t reserved;    ///< Padding. Leave it 0.
} crumple_care;

/// What one wheel has thrown at a body.
typedef struct crumple_spray {
  uint32_t size;              ///< `sizeof` this struct.
  crumple_vec3 contact;       ///< The point under the wheel: m, in body space.
  float radius;               ///< Of the wheel, in m.
  crumple_bool is_reversing;  ///< The wheel turns backwards, so fan and tail swap ends.
  /// The amount of each channel to add, before the channel's shape weighs it.
  crumple_dirt deposit;
  /// The amount of each channel to take off at ground level. Less comes off higher up.
  crumple_dirt removal;
} crumple_spray;

typedef struct crumple_body_info {
  uint32_t size;           ///< `sizeof` this struct.
  crumple_bool is_dented;  ///< Any node has moved.
  crumple_world world;     ///< 0 if the body stands alone.
  uint64_t key;            ///< What that world's atlas and impact sources call the body.
  uint64_t stable_id;      ///< What commands call the body on every peer.
  /// Each grows whenever its part of the state changes. Fittings are parts and glass.
  uint64_t dent_revision, paint_revision, dirt_revision, fittings_revision;
  uint32_t epoch;      ///< Goes up with each full repair.
  float damage_scale;  ///< See `crumple_body_set_damage_scale`.
} crumple_body_info;

/// Figures that each take a pass over the whole body.
typedef struct crumple_body_summary {
  uint32_t size;           ///< `sizeof` this struct.
  float max_displacement;  ///< m: the furthest that any node has moved.
  uint64_t hash;           ///< Of all but dirt: equal on every peer that applied the same commands.
  float max_wear;          ///< The most paint wear of any node, 0 to 1.
  float max_scratch;       ///< The most scratch cover of any node, 0 to 1.
  crumple_dirt mean_dirt;  ///< Over all nodes.
} crumple_body_summary;

/// What has become of one point of the undented body.
typedef struct crumple_sample {
  uint32_t size;  ///< `sizeof` this struct.
  /// How far a mesh vertex there moves, creases included: m, in body space.
  crumple_vec3 displacement;
  crumple_quat rotation;  ///< How the metal there has turned, in body space.
  float damage;           ///< The distance moved over `profile.max_displacement`, 0 to 1.
  float wear;     ///< The share of paint lost to primer and bare metal, 0 to `profile.max_wear`.
  float scratch;  ///< Scratch cover, 0 to `profile.max_scratch`.
  /// The unit axis along which most scratches run, in body space. Zero if there are none.
  crumple_vec3 scratch_direction;
  crumple_dirt dirt;  ///< The amount of each channel there.
} crumple_sample;

/// How to draw a hinged part, with its glass. A body that stands alone has only `state`.
typedef struct crumple_part_status {
  uint32_t size;        ///< `sizeof` this struct.
  uint32_t state;       ///< A `CRUMPLE_PART_*`.
  crumple_pose pose;    ///< Draw the part's meshes at this pose, in place of the body's.
  uint64_t atlas_key;   ///< For `crumple_atlas_get_slot`: the slot that has the part's dents.
  uint64_t rigid_body;  ///< 0 while the part is latched.
  uint64_t joint;       ///< 0 unless the part is swinging.
  float angle;          ///< Radians that the part has swung open.
  uint32_t reserved;    ///< Padding. Leave it 0.
} crumple_part_status;

typedef struct crumple_pane_status {
  uint32_t size;        ///< `sizeof` this struct.
  uint32_t state;       ///< A `CRUMPLE_GLASS_*`.
  crumple_vec3 origin;  ///< Where the cracks start: m, on the undented body.
  uint32_t reserved;    ///< Padding. Leave it 0.
} crumple_pane_status;

typedef struct crumple_collision_status {
  uint32_t size;            ///< `sizeof` this struct.
  uint32_t block_count;     ///< 0 while the body has its own shapes.
  float error;              ///< m: the largest gap between a block and the dented shape.
  crumple_bool is_pending;  ///< Hulls are still waiting to be built.
} crumple_collision_status;

/// Makes a body that stands alone, with no physics. `options` may be null.
CRUMPLE_FUNCTION crumple_body_create(crumple_definition definition,
                                     const crumple_body_options* options, crumple_body* body);
/// A body that is in a world leaves the world, and gives its rigid body the undented shape back. So
/// call this before you destroy the rigid body.
CRUMPLE_FUNCTION crumple_body_destroy(crumple_body body);
/// Changes the body's definition and keeps its damage. Make its meshes again.
CRUMPLE_FUNCTION crumple_body_redefine(crumple_body body, crumple_definition definition);
/// Takes the damage and dirt of any other body, resampled.
CRUMPLE_FUNCTION crumple_body_copy_from(crumple_body body, crumple_body other);

/// Dents show at once. In a world, collision and events follow in the next step, and a client that
/// has joined a game may damage only its own bodies.
CRUMPLE_FUNCTION crumple_body_hit(crumple_body body, const crumple_hit* hit);
/// Flattens all that lies behind a plate through `point`, which pushes along `direction`.
CRUMPLE_FUNCTION crumple_body_crush(crumple_body body, const crumple_vec3* point,
                                    const crumple_vec3* direction);
CRUMPLE_FUNCTION crumple_body_scrape(crumple_body body, const crumple_scrape* scrape);
/// Repairs dents and paint, and with a `share` of 1, the parts and glass within the radius. A null
/// `repair` repairs everything.
CRUMPLE_FUNCTION crumple_body_repair(crumple_body body, const crumple_care* repair);
/// Multiplies later damage. At 0 the body cannot be damaged.
CRUMPLE_FUNCTION crumple_body_set_damage_scale(crumple_body body, float scale);
/// In a world, `CRUMPLE_PART_SWINGING` opens a part, and `_LATCHED` swings it shut, where it
/// latches unless its latch is damaged. Only a repair brings back one that is off.
CRUMPLE_FUNCTION crumple_body_set_part(crumple_body body, uint32_t part, uint32_t state);
/// Glass only gets worse.
CRUMPLE_FUNCTION crumple_body_set_pane(crumple_body body, uint32_t pane,
                                       const crumple_pane_status* status);
/// Sets a `CRUMPLE_DIRT_*` to `amount` everywhere.
CRUMPLE_FUNCTION crumple_body_fill(crumple_body body, uint32_t channel, float amount);
/// Null leaves the whole body clean and dry.
CRUMPLE_FUNCTION crumple_body_wash(crumple_body body, const crumple_care* wash);

/// These three are only for a body that stands alone: a world has explosions and wheels of its own.
/// An explosion's `speed` falls to nothing at `radius`.
CRUMPLE_FUNCTION crumple_body_radial_hit(crumple_body body, const crumple_vec3* centre,
                                         float radius, float speed);
CRUMPLE_FUNCTION crumple_body_soil(crumple_body body, const crumple_spray* sprays, uint32_t count);
CRUMPLE_FUNCTION crumple_body_dry(crumple_body body, float amount);

/// All from here to `crumple_body_copy_lost_part` are Shared.
CRUMPLE_FUNCTION crumple_body_get_info(crumple_body body, crumple_body_info* info);
CRUMPLE_FUNCTION crumple_body_get_summary(crumple_body body, crumple_body_summary* summary);
/// `facing` is the undented surface's normal there. Null takes that of the body's nearest side.
CRUMPLE_FUNCTION crumple_body_sample(crumple_body body, const crumple_vec3* point,
                                     const crumple_vec3* facing, crumple_sample* sample);
/// The displacement of each node of the lattice. X runs fastest, then Y, then Z.
CRUMPLE_FUNCTION crumple_body_get_lattice(crumple_body body, crumple_vec3* nodes, uint32_t capacity,
                                          uint32_t* count);
/// A sensor's reading, from 0 to 1.
CRUMPLE_FUNCTION crumple_body_get_sensor(crumple_body body, uint32_t sensor, float* reading);
/// Where a wheel's mount has gone.
CRUMPLE_FUNCTION crumple_body_get_wheel_mount(crumple_body body, uint32_t wheel,
                                              crumple_vec3* offset, crumple_quat* tilt);
CRUMPLE_FUNCTION crumple_body_get_pane(crumple_body body, uint32_t pane,
                                       crumple_pane_status* status);
/// A box to cull by, for a mesh whose undented box is `bounds`.
CRUMPLE_FUNCTION crumple_body_get_culling_bounds(crumple_body body, const crumple_box* bounds,
                                                 crumple_box* dented);
/// Makes another handle to the body's definition, for you to destroy.
CRUMPLE_FUNCTION crumple_body_copy_definition(crumple_body body, crumple_definition* definition);
/// Makes a body that stands alone, for you to destroy, with the damage that a part had when it came
/// off. It has a definition of its own, in the same body space.
CRUMPLE_FUNCTION crumple_body_copy_lost_part(crumple_body body, uint32_t part, crumple_body* lost);

CRUMPLE_FUNCTION crumple_body_get_part(crumple_body body, uint32_t part,
                                       crumple_part_status* status);
/// The body's dented collision. A body that stands alone builds its collision in these calls. The
/// blocks' points are valid until the body or its world next changes.
CRUMPLE_FUNCTION crumple_body_get_collision(crumple_body body, crumple_collision_status* status);
CRUMPLE_FUNCTION crumple_body_get_blocks(crumple_body body, crumple_shape* blocks,
                                         uint32_t capacity, uint32_t* count);

#ifdef __cplusplus
}
#endif
#endif
