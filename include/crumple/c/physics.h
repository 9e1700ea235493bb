#ifndef CRUMPLE_C_PHYSICS_H
#define CRUMPLE_C_PHYSICS_H
/// The physics port: all that Crumple asks of an engine, as a table of functions. Rigid bodies,
/// shapes and joints go by any numbers but 0 that you choose.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Vectors are in world space.
typedef struct crumple_rigid_state {
  uint32_t size;
  uint32_t kind;                    ///< A `CRUMPLE_KIND_*`.
  crumple_pose pose;                ///< Of its body space, in m.
  crumple_point centre_of_mass;     ///< m.
  crumple_vec3 linear_velocity;     ///< m/s, of its centre of mass.
  crumple_vec3 angular_velocity;    ///< Radians a second.
  float inverse_mass;               ///< 1/kg. 0 for a static or kinematic body.
  crumple_vec3 inverse_inertia[3];  ///< 1/(kg m²): its columns.
  uint64_t user_data;               ///< The engine's own.
  crumple_bool is_absent;           ///< It exists, but is out of the simulation, as in a pool.
  uint32_t reserved;
} crumple_rigid_state;

typedef struct crumple_contact_side {
  uint64_t rigid_body;       ///< One of the two bodies.
  crumple_point point;       ///< m, in world space, on this body's surface.
  crumple_vec3 local_point;  ///< m: the same in body space, by the pose that found it.
  crumple_vec3 local_push;   ///< Unit, in body space: the way that this body is pushed.
  crumple_vec3 velocity;     ///< m/s of its centre of mass, in world space, before solving.
  crumple_vec3 spin;         ///< Radians a second, in world space, before solving.
} crumple_contact_side;

/// One point at which two solid bodies touched, or nearly did, during a step.
typedef struct crumple_contact {
  uint32_t size;
  float depth;                ///< m of overlap. Negative for a gap.
  crumple_contact_side a, b;  ///< The two bodies, in either order.
  crumple_vec3 normal;        ///< Unit, in world space, from `a` to `b`.
  crumple_vec3 approach;      ///< m/s of `a` relative to `b` at the point, before solving.
  float friction;             ///< The pair's coefficient of friction.
  uint32_t reserved;
} crumple_contact;

/// One wheel in one step.
typedef struct crumple_wheel_contact {
  uint32_t size;
  int32_t index;             ///< Stable from step to step. At -1 it throws dirt, but has no events.
  crumple_point point;       ///< m, in world space, where it touches.
  uint64_t material;         ///< From `crumple_material_named`.
  crumple_bool is_airborne;  ///< If so, `point` and `material` are ignored.
  float radius;              ///< m.
  float surface_speed;       ///< m/s of the tread about the axle. Negative in reverse.
  float slip;                ///< m/s at which the tread slides over the ground.
} crumple_wheel_contact;

/// In world space.
typedef struct crumple_ray {
  uint32_t size;
  uint32_t kinds;          ///< The set of kinds of solid body that it meets.
  crumple_point origin;    ///< m.
  crumple_vec3 direction;  ///< Unit.
  float length;            ///< m.
  uint64_t ignored;        ///< One rigid body that it passes through.
} crumple_ray;

typedef struct crumple_ray_hit {
  uint32_t size;
  crumple_vec3 normal;    ///< Unit, in world space, out of the surface.
  uint64_t rigid_body;    ///< The body that was met.
  crumple_point point;    ///< m, in world space.
  uint64_t material;      ///< From `crumple_material_named`.
  crumple_vec3 velocity;  ///< m/s of the body at the point.
  uint32_t reserved;
} crumple_ray_hit;

typedef struct crumple_sweep_hit {
  uint32_t size;
  crumple_vec3 normal;  ///< Unit, from the body that moves into the one that is met.
  crumple_point point;  ///< m, in world space, on the body that is met.
  float fraction;       ///< Of the travel. 0 if they overlap at its start.
  uint32_t reserved;
} crumple_sweep_hit;

/// A plane, `distance` m from a point along its unit normal. A zero normal bounds nothing.
typedef struct crumple_bound {
  crumple_vec3 normal;  ///< Unit, in world space.
  float distance;       ///< m.
} crumple_bound;

/// Two bodies that Crumple keeps apart itself, because the first is folding against the second.
/// Neither solve nor report their contacts, and let their wheels pass through each other. But a
/// whole level may be one body: a static `other` still carries wheels, and unless it is convex, it
/// stays solid at those of its points that are over 0.06 m before the face, or beyond a bound.
typedef struct crumple_yielding_pair {
  uint32_t size;
  crumple_vec3 normal;      ///< Unit, in world space, out of the face of `other` that was hit.
  crumple_point point;      ///< m, in world space, on that face.
  uint64_t rigid_body;      ///< The body that is folding.
  uint64_t other;           ///< The body that it folds against.
  crumple_bound bounds[5];  ///< From `point`. With the face, they enclose the thing that was hit.
} crumple_yielding_pair;

/// How a body that Crumple made differs from one that is solid to everything. Every body starts
/// with a rule of zeros, and the game's own bodies keep it. Two bodies pass through each other if
/// the rule of either says so, and otherwise one may push the other one way.
typedef struct crumple_body_rule {
  uint32_t size;
  crumple_bool ignores_static;  ///< It passes through static bodies of every kind.
  uint64_t rigid_body;          ///< The body that the rule is for.
  /// The vehicle that a loose part hangs on or lies in, or 0. The part passes through that vehicle
  /// and the other parts that it carries, and shares the vehicle's ignored pairs.
  uint64_t carrier;
  uint32_t ignored_kinds;  ///< The set of kinds of body that it passes through.
  uint32_t pushed_by;      ///< The set of kinds of body that push it, and do not feel it.
} crumple_body_rule;

/// Each of these bodies, and each part that it carries, passes through the other and its parts.
/// The one exception is that two of the game's own bodies stay solid to each other.
typedef struct crumple_ignored_pair {
  uint64_t first;   ///< The lower number.
  uint64_t second;  ///< The higher number.
} crumple_ignored_pair;

/// What has changed since the last update. A pair may name a body that no longer exists.
typedef struct crumple_contact_update {
  uint32_t size;
  uint32_t rule_count;  ///< Of `rules`.
  /// Each replaces the rule of its body. A body gets a rule of zeros before it is destroyed.
  const crumple_body_rule* const* rules;
  const crumple_ignored_pair* ignored;           ///< Sorted, with no pair twice.
  const crumple_yielding_pair* const* yielding;  ///< Two bodies may have one for each face.
  uint32_t ignored_count;                        ///< Of `ignored`.
  uint32_t yielding_count;                       ///< Of `yielding`.
  crumple_bool has_ignored;   ///< `ignored` replaces the whole list. If false, keep the old one.
  crumple_bool has_yielding;  ///< Likewise for `yielding`.
} crumple_contact_update;

enum {
  CRUMPLE_MOTION_ABSENT = 0,  ///< Out of the simulation, and of every query.
  CRUMPLE_MOTION_FIXED = 1,
  CRUMPLE_MOTION_DYNAMIC = 2
};

/// All about a rigid body that Crumple makes.
typedef struct crumple_body_setup {
  uint32_t size;
  uint32_t kind;                  ///< A `CRUMPLE_KIND_*`.
  uint64_t shape;                 ///< From `create_shape`.
  crumple_pose pose;              ///< Of its body space, in m.
  uint32_t motion;                ///< A `CRUMPLE_MOTION_*`.
  crumple_vec3 linear_velocity;   ///< m/s of its centre of mass, in world space.
  crumple_vec3 angular_velocity;  ///< Radians a second, in world space.
  float mass;                     ///< kg. One that is created with none is never made dynamic.
  crumple_vec3 inertia;           ///< kg m² about its own axes, through its centre of mass.
  float friction;                 ///< Its coefficient of friction.
  float restitution;              ///< From 0, for no bounce, to 1.
  float drag;                     ///< The share of its speed and spin that it loses a second.
  crumple_bool is_hidden;         ///< The game's queries do not find it.
  crumple_bool may_be_pushed;     ///< Its rule may let a watched body push it one way.
} crumple_body_setup;

/// The two bodies' spaces coincide at angle 0, so pivot and axis hold for both.
typedef struct crumple_joint_setup {
  uint32_t size;
  crumple_vec3 pivot;   ///< m, in body space.
  uint64_t rigid_body;  ///< The body that swings.
  uint64_t base;        ///< It makes a hinge with this one. 0: a ball joint with the world.
  crumple_vec3 axis;    ///< Unit. `rigid_body` turns anticlockwise about it as the angle grows.
  float least_angle;    ///< Radians, from 0 to under pi.
  float most_angle;     ///< Radians, from `least_angle` to under pi.
  /// N s. An engine that takes sub-steps lets go for the rest of a step once it has carried this.
  float most_impulse;
} crumple_joint_setup;

/// Crumple calls these from inside your calls to the world, on your thread, and passes `user`.
/// They must not throw or jump out, and of this world they may call only `crumple_world_respond`.
///
/// What Crumple passes is valid during the call. Its lists are arrays of pointers, so that records
/// can grow. A struct for you to fill arrives zeroed, with its `size` set. An array that you give
/// back is copied at once. What returns a `crumple_bool` returns true if it worked, or found one.
///
/// Only `get_state` is needed. "Null:" says what is lost without each of the others.
typedef struct crumple_physics {
  uint32_t size;
  uint32_t reserved;
  void* user;

  /// False if the body no longer exists.
  crumple_bool(CRUMPLE_CALL* get_state)(void* user, uint64_t body, crumple_rigid_state* state);
  /// Why the last entry failed. Null: messages name only the entry.
  const char*(CRUMPLE_CALL* get_error)(void* user);

  /// Start reporting a body's contacts, or fail if you do already. It is of `kind` unless the game
  /// says otherwise. Null: nothing, if you report every contact.
  crumple_bool(CRUMPLE_CALL* watch)(void* user, uint64_t body, uint32_t kind);
  /// Stop, and give the body its own shape and wheel mounts back if it exists. It goes with
  /// `watch`.
  void(CRUMPLE_CALL* unwatch)(void* user, uint64_t body);
  /// Null: nothing.
  void(CRUMPLE_CALL* before_step)(void* user, float seconds);
  /// Point to the step's contacts of watched bodies and of those made here, in an order that does
  /// not depend on threads, and return their count. Null: only the game's own calls do damage.
  uint32_t(CRUMPLE_CALL* after_step)(void* user, const crumple_contact** contacts);

  /// Point to the convex pieces of a body's own shape. Null: a body needs a definition, or
  /// `profile.bounds`.
  crumple_bool(CRUMPLE_CALL* get_shapes)(void* user, uint64_t body, const crumple_shape** shapes,
                                         uint32_t* count);
  /// How far a ray, given in one body's space with a unit direction, goes before it meets that
  /// body. Null: dents do not take the shape of what was hit, and there is no "force" crush model.
  crumple_bool(CRUMPLE_CALL* cast_ray)(void* user, uint64_t body, const crumple_vec3* origin,
                                       const crumple_vec3* direction, float length,
                                       float* distance);
  /// The first thing in the world that a ray meets. Null: no rays under wheels, no surfaces for
  /// impacts, and no "force".
  crumple_bool(CRUMPLE_CALL* cast_world_ray)(void* user, const crumple_ray* ray,
                                             crumple_ray_hit* hit);
  /// Point to the wheels of the engine's own vehicle on a body, and return their count. Null:
  /// wheels come from `crumple_body_set_wheel_contacts`, or from rays.
  uint32_t(CRUMPLE_CALL* get_wheel_contacts)(void* user, uint64_t body,
                                             const crumple_wheel_contact** wheels);

  /// Replace a watched body's collision, or with no blocks, restore its own. Keep its mass, inertia
  /// and centre of mass. Null: collision does not follow the dents, and no "force".
  crumple_bool(CRUMPLE_CALL* set_blocks)(void* user, uint64_t body,
                                         const crumple_shape* const* blocks, uint32_t count);
  /// Move a wheel, if there is one, from where it was mounted. Null: wheels do not follow the
  /// dents.
  void(CRUMPLE_CALL* move_wheel)(void* user, uint64_t body, uint32_t wheel,
                                 const crumple_vec3* offset, const crumple_quat* tilt);
  /// They replace the earlier ones, and come before `before_step`. It is not called if there is an
  /// `update_contacts`. With neither: no "force".
  void(CRUMPLE_CALL* set_yielding)(void* user, const crumple_yielding_pair* const* pairs,
                                   uint32_t count);
  /// Each wakes a dynamic body, and does nothing to any other. They go together. Null: no "force",
  /// and no shoves between peers.
  void(CRUMPLE_CALL* set_pose)(void* user, uint64_t body, const crumple_pose* pose);
  void(CRUMPLE_CALL* set_velocity)(void* user, uint64_t body, const crumple_vec3* linear,
                                   const crumple_vec3* angular);

  /// These five go together, and need the two above. Null: no scenery, debris or loose parts.
  /// Return the shape, or 0.
  uint64_t(CRUMPLE_CALL* create_shape)(void* user, const crumple_shape* const* blocks,
                                       uint32_t count, const crumple_vec3* centre_of_mass);
  /// A body that has the shape keeps it.
  void(CRUMPLE_CALL* destroy_shape)(void* user, uint64_t shape);
  /// Make all or none, and write one of `made` for each.
  crumple_bool(CRUMPLE_CALL* create_bodies)(void* user, const crumple_body_setup* const* setups,
                                            uint32_t count, uint64_t* made);
  /// Their joints have been destroyed. Wake what lay on them.
  void(CRUMPLE_CALL* destroy_bodies)(void* user, const uint64_t* bodies, uint32_t count);
  /// Give a body that was made here, and has no joint, another setup. Wake likewise.
  void(CRUMPLE_CALL* set_up)(void* user, uint64_t body, const crumple_body_setup* setup);

  /// Return the joint, or 0. These two go together. Null: no part swings, and no tree sways or
  /// falls.
  uint64_t(CRUMPLE_CALL* create_joint)(void* user, const crumple_joint_setup* setup);
  void(CRUMPLE_CALL* destroy_joint)(void* user, uint64_t joint);
  /// N that a hinge's pivot carried in the last step. Null: no pull tears a part off.
  float(CRUMPLE_CALL* get_joint_load)(void* user, uint64_t joint);

  /// Where `body`, moved from `from` by `travel` without turning, first meets `other`. Null:
  /// scenery gives way only after the engine has stopped a vehicle against it.
  crumple_bool(CRUMPLE_CALL* sweep)(void* user, uint64_t body, const crumple_pose* from,
                                    const crumple_vec3* travel, uint64_t other,
                                    crumple_sweep_hit* hit);
  /// Null: parts and scenery may become solid inside a vehicle.
  crumple_bool(CRUMPLE_CALL* overlap)(void* user, uint64_t first, uint64_t second);
  /// Whether no solid body of these kinds that can move is in a box at `pose`. Null: scenery
  /// respawns whatever is in its way.
  crumple_bool(CRUMPLE_CALL* is_clear)(void* user, const crumple_box* box, const crumple_pose* pose,
                                       uint32_t kinds);

  /// The s that the engine simulated since `before_step` was given `asked`, if it turns frames into
  /// fixed steps of its own. Null: what was asked.
  float(CRUMPLE_CALL* get_seconds_stepped)(void* user, float asked);

  /// Says which bodies pass through each other, push one way or yield. Keep what it gives, and
  /// apply it in every step until it is replaced. It is called only when there is something new:
  /// with a body's rule as soon as that changes, and with the pairs just before `before_step`. What
  /// the game does after `before_step` may call it again before the engine steps. Null: use
  /// `set_yielding`, and call `crumple_world_respond` from the engine's callbacks.
  void(CRUMPLE_CALL* update_contacts)(void* user, const crumple_contact_update* update);
} crumple_physics;

typedef struct crumple_collider {
  uint32_t size;
  uint32_t kind;           ///< A `CRUMPLE_KIND_*`.
  uint64_t rigid_body;     ///< 0 for what is no rigid body, as a character may be.
  crumple_bool is_static;  ///< The engine treats it as one that never moves.
  uint32_t reserved;
} crumple_collider;

enum {
  CRUMPLE_RESPONSE_SOLID = 0,
  CRUMPLE_RESPONSE_IGNORE = 1,
  CRUMPLE_RESPONSE_FIRST_PUSHES = 2,  ///< One way: only the second reacts.
  CRUMPLE_RESPONSE_SECOND_PUSHES = 3
};

/// Looks two bodies up in the data that `update_contacts` gives, for an engine that keeps no copy.
/// Ask for each pair of which Crumple made at least one. It changes nothing, so it may be called
/// from a callback, and from any number of threads in the engine's step. On an error the response
/// is solid.
CRUMPLE_FUNCTION crumple_world_respond(crumple_world world, const crumple_collider* first,
                                       const crumple_collider* second, uint32_t* response);

#ifdef __cplusplus
}
#endif
#endif
