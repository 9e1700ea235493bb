#ifndef CRUMPLE_C_EVENTS_H
#define CRUMPLE_C_EVENTS_H
/// What happened in a world's last step, and in the game's calls before it. The lists hold until
/// the next `crumple_world_after_step`, in the same order on every run. Their texts last as long as
/// the world. Times are seconds of the world's clock. Sounds and effects are in feedback.h.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One of the two bodies in a collision.
typedef struct crumple_party {
  /// 0 if the party is not a body of this world. The body may have been destroyed since.
  crumple_body body;
  uint64_t rigid_body;  ///< The party's body in the physics engine.
  /// The value in its `crumple_body_entry` or placement; otherwise the engine's own user data.
  uint64_t user_data;
  uint32_t kind;      ///< A `CRUMPLE_KIND_*`.
  uint32_t reserved;  ///< Padding. Leave it 0.
} crumple_party;

/// A body was dented. There is one event for each blow, in the step in which the blow ends.
typedef struct crumple_dent_event {
  uint32_t size;            ///< `sizeof` this struct.
  float depth;              ///< Of the dent, in m.
  crumple_party dented;     ///< The body that took the dent.
  crumple_party other;      ///< What hit the body. All 0 for a hit that the game made.
  double time;              ///< s of the world's clock, at first contact.
  crumple_point point;      ///< Of first contact: m, in world space.
  crumple_vec3 normal;      ///< The unit direction of the push, in world space.
  crumple_vec3 body_point;  ///< `point` in the dented body's space, in m.
  float delta_v;            ///< m/s: the change of speed that the blow gave the body.
  float energy;             ///< J: this body's share of the energy that the collision lost.
} crumple_dent_event;

/// One sub-step of a crash that a body absorbs under the "force" crush model.
typedef struct crumple_crush_sample {
  uint32_t size;       ///< `sizeof` this struct.
  float seconds;       ///< The length of the sub-step.
  crumple_body body;   ///< The body that is folding.
  uint64_t other;      ///< The rigid body that it folds against.
  double began;        ///< s of the world's clock: the `time` of the crash's dent event.
  double time;         ///< s of the world's clock, at the end of the sub-step.
  float deceleration;  ///< m/s² of the body's centre of mass, along the push.
  float crush;         ///< m at the deepest point, including what will spring back.
  /// m/s at which the two bodies closed as the sub-step began. Negative in the rebound.
  float closing;
  uint32_t reserved;  ///< Padding. Leave it 0.
} crumple_crush_sample;

/// A sensor's reading crossed one of its thresholds.
typedef struct crumple_sensor_event {
  uint32_t size;           ///< `sizeof` this struct.
  uint32_t sensor;         ///< An index into `profile.sensors`.
  crumple_party body;      ///< The body that has the sensor.
  float threshold;         ///< The threshold that was crossed: over 0, up to 1.
  float reading;           ///< The sensor's reading now, 0 to 1.
  crumple_bool is_rising;  ///< False if the reading fell, as after a repair.
  uint32_t reserved;       ///< Padding. Leave it 0.
} crumple_sensor_event;

/// A wheel took off, landed or met a new material.
typedef struct crumple_wheel_surface_event {
  uint32_t size;               ///< `sizeof` this struct.
  int32_t wheel;               ///< The wheel's index.
  crumple_party body;          ///< The body that has the wheel.
  double time;                 ///< s of the world's clock.
  crumple_point point;         ///< Where the wheel touches: m, in world space.
  uint64_t material;           ///< The material under the wheel now: see `crumple_material_named`.
  uint64_t previous_material;  ///< The material that the wheel was on. 0 on landing.
  const char* surface;         ///< The name of the surface table's row that serves the wheel now.
  crumple_bool is_grounded;    ///< False on take-off.
  float radius;                ///< Of the wheel, in m.
  float surface_speed;         ///< m/s of the tread about the axle. Negative in reverse.
  float slip;                  ///< m/s at which the tread slides over the ground.
} crumple_wheel_surface_event;

enum {
  CRUMPLE_PART_EVENT_CHANGED = 0,
  CRUMPLE_PART_EVENT_SLAMMED_SHUT = 1,
  CRUMPLE_PART_EVENT_SLAMMED_OPEN = 2
};

typedef struct crumple_part_event {
  uint32_t size;        ///< `sizeof` this struct.
  uint32_t kind;        ///< A `CRUMPLE_PART_EVENT_*`.
  crumple_party body;   ///< The body that the part belongs to.
  double time;          ///< s of the world's clock.
  crumple_point point;  ///< The part's latch: m, in world space.
  uint32_t part;        ///< An index into the definition's parts.
  uint32_t state;       ///< A `CRUMPLE_PART_*`.
  float speed;          ///< m/s of the latch, for a slam.
  uint32_t reserved;    ///< Padding. Leave it 0.
} crumple_part_event;

/// A vehicle's pane changed state.
typedef struct crumple_glass_event {
  uint32_t size;       ///< `sizeof` this struct.
  uint32_t pane;       ///< An index into the definition's panes.
  crumple_party body;  ///< The body that the pane belongs to.
  double time;         ///< s of the world's clock.
  /// Where the cracks start for a cracked pane, otherwise the pane's middle: m, in world space.
  crumple_point point;
  uint32_t state;     ///< A `CRUMPLE_GLASS_*`.
  uint32_t reserved;  ///< Padding. Leave it 0.
} crumple_glass_event;

enum {
  CRUMPLE_SCENERY_EVENT_PROP_CRACKED = 0,
  CRUMPLE_SCENERY_EVENT_PROP_BROKEN = 1,
  CRUMPLE_SCENERY_EVENT_PROP_RESPAWNED = 2,
  CRUMPLE_SCENERY_EVENT_PROP_ROLLED_BACK = 3,
  CRUMPLE_SCENERY_EVENT_TREE_HIT = 4,
  CRUMPLE_SCENERY_EVENT_TREE_YIELDED = 5,
  CRUMPLE_SCENERY_EVENT_TREE_LANDED = 6,
  CRUMPLE_SCENERY_EVENT_TREE_SETTLED = 7,
  CRUMPLE_SCENERY_EVENT_TREE_RESPAWNED = 8,
  CRUMPLE_SCENERY_EVENT_TREE_ROLLED_BACK = 9
};

typedef struct crumple_scenery_event {
  uint32_t size;         ///< `sizeof` this struct.
  uint32_t kind;         ///< A `CRUMPLE_SCENERY_EVENT_*`.
  uint64_t id;           ///< The placement's stable id.
  uint64_t type;         ///< The kind of prop, or the species.
  uint64_t user_data;    ///< From the placement.
  crumple_party hitter;  ///< What hit the prop or tree. All 0 if nothing did.
  double time;           ///< s of the world's clock.
  crumple_point point;   ///< m, in world space.
  const char* tag;       ///< The tag of the impact that the event plays. Empty if it plays none.
  float speed;           ///< m/s of the hit or the landing.
  uint32_t reserved;     ///< Padding. Leave it 0.
} crumple_scenery_event;

/// A piece of debris hit something.
typedef struct crumple_debris_event {
  uint32_t size;        ///< `sizeof` this struct.
  crumple_vec3 normal;  ///< The unit direction in which the piece is pushed, in world space.
  uint64_t piece;       ///< The `id` of the piece's `crumple_debris`.
  double time;          ///< s of the world's clock.
  crumple_point point;  ///< Of the contact: m, in world space.
  const char* tag;      ///< The tag of the impact that the hit plays.
  float intensity;      ///< 0 to 1.
  uint32_t reserved;    ///< Padding. Leave it 0.
} crumple_debris_event;

CRUMPLE_FUNCTION crumple_events_get_dents(crumple_world world, crumple_dent_event* events,
                                          uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_events_get_crush_samples(crumple_world world, crumple_crush_sample* events,
                                                  uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_events_get_sensors(crumple_world world, crumple_sensor_event* events,
                                            uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_events_get_wheel_surfaces(crumple_world world,
                                                   crumple_wheel_surface_event* events,
                                                   uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_events_get_parts(crumple_world world, crumple_part_event* events,
                                          uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_events_get_glass(crumple_world world, crumple_glass_event* events,
                                          uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_events_get_scenery(crumple_world world, crumple_scenery_event* events,
                                            uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_events_get_debris(crumple_world world, crumple_debris_event* events,
                                           uint32_t capacity, uint32_t* count);

#ifdef __cplusplus
}
#endif
#endif
