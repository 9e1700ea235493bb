#ifndef CRUMPLE_C_WORLD_H
#define CRUMPLE_C_WORLD_H
/// A world turns a physics engine's contacts into damage. Each step: `crumple_world_before_step`,
/// the engine's own step, `crumple_world_after_step`, then read the events. Call nothing but
/// `crumple_world_respond` during the engine's step.

#include "crumple/c/physics.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  CRUMPLE_ROLE_AUTHORITY = 0,         ///< A single player, or a listen server.
  CRUMPLE_ROLE_DEDICATED_SERVER = 1,  ///< An authority with no debris, which plays nothing.
  CRUMPLE_ROLE_CLIENT = 2
};

enum {
  CRUMPLE_STEP_FRESH = 0,
  CRUMPLE_STEP_RESIMULATION = 1  ///< Through time that was stepped before. It makes no event.
};

typedef struct crumple_world_options {
  uint32_t size;              ///< `sizeof` this struct.
  uint32_t role;              ///< A `CRUMPLE_ROLE_*`.
  crumple_settings settings;  ///< A `CRUMPLE_SETTINGS_WORLD`, or 0 for the defaults.
  /// Receives warnings, under the rules of the physics table's entries. May be null.
  void(CRUMPLE_CALL* log)(void* user, const char* line);
  void* log_user;     ///< Passed to `log`.
  uint32_t seed;      ///< Varies the noise of point hits, the throw of debris, and sounds.
  uint32_t reserved;  ///< Padding. Leave it 0.
  /// Called as a profiler zone begins, under the same rules as `log`. May be null.
  void(CRUMPLE_CALL* begin_zone)(void* user, const char* zone);
  /// Called as a profiler zone ends. May be null.
  void(CRUMPLE_CALL* end_zone)(void* user, const char* zone);
  void* zone_user;  ///< Passed to `begin_zone` and `end_zone`.
} crumple_world_options;

typedef struct crumple_body_entry {
  uint32_t size;  ///< `sizeof` this struct.
  /// kg. Used only while the engine has no mass for the body, as for a kinematic one. 0 means 1500.
  float mass;
  uint64_t rigid_body;  ///< The body in the physics engine, as the physics table names it.
  /// If 0, a definition is made from `profile` and the rigid body's shapes.
  crumple_definition definition;
  /// A `CRUMPLE_SETTINGS_PROFILE`, or 0. Used only if `definition` is 0.
  crumple_settings profile;
  /// What every peer calls the body. 0 numbers bodies in the order they are added.
  uint64_t stable_id;
  uint64_t user_data;  ///< The game's own. It comes back in events.
} crumple_body_entry;

/// How a body that is kinematic here is moving for the peer that simulates it.
typedef struct crumple_true_motion {
  uint32_t size;                  ///< `sizeof` this struct.
  float mass;                     ///< kg. 0 means 1500.
  crumple_vec3 linear_velocity;   ///< m/s, in world space.
  crumple_vec3 angular_velocity;  ///< rad/s, in world space.
} crumple_true_motion;

/// Totals since the world was made.
typedef struct crumple_counters {
  uint32_t size;      ///< `sizeof` this struct.
  uint32_t reserved;  ///< Padding. Leave it 0.
  /// Counts of work on dents, paint and collision, as in `crumple::WorldCounters`.
  uint64_t presses, point_hits, contacts, contacts_outside_lattice, scrapes, hulls_built;
  /// Counts of work on wheels, dirt, scenery and the atlas.
  uint64_t wheel_rays, dirt_updates, sweeps, bodies_created, atlas_uploads, atlas_refusals;
  /// Counts of what a budget put off or dropped. docs/performance.md says which budget.
  uint64_t presses_over_budget, collision_waits, debris_cut_short, bodies_refused;
  /// More of those counts.
  uint64_t folds_deferred, dirt_deferred, sounds_delayed, sounds_dropped;
} crumple_counters;

/// Seconds that each part took in the last step, or the last update of the atlas.
typedef struct crumple_times {
  uint32_t size;  ///< `sizeof` this struct.
  float step;     ///< All but the atlas.
  /// Each subsystem's time, as in `crumple::WorldTimes`.
  float dents, paint, collision, wheels, dirt, parts, scenery, debris, feedback, atlas, network;
  uint32_t reserved;  ///< Padding. Leave it 0.
} crumple_times;

/// Copies the table, whose `user` must outlive the world. `options` may be null.
CRUMPLE_FUNCTION crumple_world_create(const crumple_physics* physics,
                                      const crumple_world_options* options, crumple_world* world);
/// Destroys its bodies and its atlas too, and has the engine destroy all that it made there.
CRUMPLE_FUNCTION crumple_world_destroy(crumple_world world);

/// Makes a copy, for you to change, set and destroy.
CRUMPLE_FUNCTION crumple_world_copy_settings(crumple_world world, crumple_settings* settings);
/// Takes effect at once, and keeps all damage. On an error nothing changes.
CRUMPLE_FUNCTION crumple_world_set_settings(crumple_world world, crumple_settings settings);

/// Adds a body to the world. `crumple_body_destroy` removes it.
CRUMPLE_FUNCTION crumple_world_add_body(crumple_world world, const crumple_body_entry* entry,
                                        crumple_body* body);

/// `kind` is a `CRUMPLE_STEP_*`.
CRUMPLE_FUNCTION crumple_world_before_step(crumple_world world, float seconds, uint32_t kind);
/// Gives `CRUMPLE_ERROR_PHYSICS` if a callback has given a malformed answer since the last one.
CRUMPLE_FUNCTION crumple_world_after_step(crumple_world world);
/// Call once per drawn frame if a frame may have several steps, so that they share one
/// `impact.max_sounds_per_frame`.
CRUMPLE_FUNCTION crumple_world_end_frame(crumple_world world);

/// An explosion: it dents, breaks and throws. Its `speed` falls to nothing at `radius`.
CRUMPLE_FUNCTION crumple_world_radial_hit(crumple_world world, const crumple_point* centre,
                                          float radius, float speed);
/// Sets where the player is. Far from this point no debris is thrown and no impact plays. With
/// null, as at first, nothing is too far away.
CRUMPLE_FUNCTION crumple_world_set_view_point(crumple_world world, const crumple_point* point);

/// A hash of all shared state: equal on peers that agree.
CRUMPLE_FUNCTION crumple_world_get_hash(crumple_world world, uint64_t* hash);
/// For tests and debugging, straight after a step: fails if the world's bookkeeping is unsound.
CRUMPLE_FUNCTION crumple_world_validate(crumple_world world);
CRUMPLE_FUNCTION crumple_world_get_counters(crumple_world world, crumple_counters* counters);
CRUMPLE_FUNCTION crumple_world_get_times(crumple_world world, crumple_times* times);
/// The name of the row of `wheels.surfaces` that serves a material. It lasts as long as the world.
CRUMPLE_FUNCTION crumple_world_get_surface_name(crumple_world world, uint64_t material,
                                                const char** name);

/// The functions from here on are only for a body that is in a world.
/// Gives a body's wheel contacts from the game's own vehicle code. The list is used until the next
/// call, and an empty list withdraws it. Without a list, the wheels come from the engine's own
/// vehicle, or else from rays under the wheels of the definition.
CRUMPLE_FUNCTION crumple_body_set_wheel_contacts(crumple_body body,
                                                 const crumple_wheel_contact* wheels,
                                                 uint32_t count);
/// Moves the wheel rays to where animation has put the wheels, in body space. An empty list returns
/// the rays to the wheels' mounts.
CRUMPLE_FUNCTION crumple_body_set_wheel_centres(crumple_body body, const crumple_vec3* centres,
                                                uint32_t count);
/// The body's wheel contacts in the last step.
CRUMPLE_FUNCTION crumple_body_get_wheel_contacts(crumple_body body, crumple_wheel_contact* wheels,
                                                 uint32_t capacity, uint32_t* count);
/// Says how a kinematic body is really moving. Its collisions then dent both bodies as if it were
/// dynamic. Null withdraws the motion.
CRUMPLE_FUNCTION crumple_body_set_true_motion(crumple_body body, const crumple_true_motion* motion);
/// Call this just after giving a rigid body a place or a velocity that it did not drive to: a
/// teleport, a reset, a spawn or a rolling start. If this world owns the body, other peers are
/// told, and the body passes through their bodies for a round trip. For another peer's body, the
/// call says that the local copy has been put in its place.
CRUMPLE_FUNCTION crumple_body_mark_teleport(crumple_body body);

#ifdef __cplusplus
}
#endif
#endif
