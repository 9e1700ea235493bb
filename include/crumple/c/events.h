#ifndef CRUMPLE_C_EVENTS_H
#define CRUMPLE_C_EVENTS_H
/// What happened in a world's last step, and in the game's calls before it. The lists hold until
/// the next `crumple_world_after_step`, in the same order on every run. Their texts last as long as
/// the world. Times are seconds of the world's clock. Sounds and effects are in feedback.h.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One of the two in a collision.
typedef struct crumple_party {
  crumple_body body;  ///< 0 if it is no body of this world. It may have been destroyed since.
  uint64_t rigid_body;
  uint64_t user_data;  ///< That of its entry or its placement, else the engine's.
  uint32_t kind;
  uint32_t reserved;
} crumple_party;

/// There is one for each blow, in the step in which it ends.
typedef struct crumple_dent_event {
  uint32_t size;
  float depth;
  crumple_party dented;
  crumple_party other;  ///< All 0 for a hit that the game made.
  double time;          ///< Of first contact.
  crumple_point point;
  crumple_vec3 normal;      ///< The direction of the push, in world space.
  crumple_vec3 body_point;  ///< `point` in the dented body's space.
  float delta_v;
  float energy;  ///< J: this body's share of what the collision lost.
} crumple_dent_event;

/// One sub-step of a crash that a body absorbs under the "force" crush model.
typedef struct crumple_crush_sample {
  uint32_t size;
  float seconds;  ///< Its length.
  crumple_body body;
  uint64_t other;  ///< A rigid body.
  double began;    ///< The `time` of the crash's dent event.
  double time;     ///< At its end.
  float deceleration;
  float crush;    ///< m at the deepest point, with what will spring back.
  float closing;  ///< m/s at which the two closed as it began. Negative in the rebound.
  uint32_t reserved;
} crumple_crush_sample;

/// A sensor's reading crossed one of its thresholds.
typedef struct crumple_sensor_event {
  uint32_t size;
  uint32_t sensor;
  crumple_party body;
  float threshold;
  float reading;
  crumple_bool is_rising;
  uint32_t reserved;
} crumple_sensor_event;

/// A wheel took off, landed or met a new material.
typedef struct crumple_wheel_surface_event {
  uint32_t size;
  int32_t wheel;
  crumple_party body;
  double time;
  crumple_point point;
  uint64_t material;
  uint64_t previous_material;  ///< 0 on landing.
  const char* surface;         ///< The name of the row that serves it now.
  crumple_bool is_grounded;
  float radius;
  float surface_speed;
  float slip;
} crumple_wheel_surface_event;

enum {
  CRUMPLE_PART_EVENT_CHANGED = 0,
  CRUMPLE_PART_EVENT_SLAMMED_SHUT = 1,
  CRUMPLE_PART_EVENT_SLAMMED_OPEN = 2
};

typedef struct crumple_part_event {
  uint32_t size;
  uint32_t kind;  ///< A `CRUMPLE_PART_EVENT_*`.
  crumple_party body;
  double time;
  crumple_point point;  ///< Its latch.
  uint32_t part;
  uint32_t state;  ///< A `CRUMPLE_PART_*`.
  float speed;     ///< m/s of the latch, for a slam.
  uint32_t reserved;
} crumple_part_event;

/// A vehicle's pane changed state.
typedef struct crumple_glass_event {
  uint32_t size;
  uint32_t pane;
  crumple_party body;
  double time;
  crumple_point point;
  uint32_t state;  ///< A `CRUMPLE_GLASS_*`.
  uint32_t reserved;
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
  uint32_t size;
  uint32_t kind;  ///< A `CRUMPLE_SCENERY_EVENT_*`.
  uint64_t id;
  uint64_t type;
  uint64_t user_data;
  crumple_party hitter;  ///< All 0 if there was none.
  double time;
  crumple_point point;
  const char* tag;  ///< Of the impact that it makes. Empty if it makes none.
  float speed;      ///< m/s of the hit or the landing.
  uint32_t reserved;
} crumple_scenery_event;

/// A piece of debris hit something.
typedef struct crumple_debris_event {
  uint32_t size;
  crumple_vec3 normal;  ///< The way that the piece is pushed.
  uint64_t piece;
  double time;
  crumple_point point;
  const char* tag;
  float intensity;  ///< 0 to 1.
  uint32_t reserved;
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
