#pragma once
/// The physics port: all that Crumple asks of a physics engine. Implement it to add an engine.

#include <algorithm>
#include <array>
#include <optional>

#include "crumple/collision_shape.h"
#include "crumple/contact_rules.h"
#include "crumple/ids.h"
#include "crumple/profiler.h"
#include "crumple/result.h"
#include "crumple/surfaces.h"

namespace crumple {

/// A rigid body now. Vectors are in world space.
struct RigidBodyState {
  Pose pose;                        ///< Of its body space, in m.
  WorldPoint centre_of_mass{0.0};   ///< m.
  Vec3 linear_velocity{0.0F};       ///< m/s, of its centre of mass.
  Vec3 angular_velocity{0.0F};      ///< Radians a second.
  float inverse_mass = 0.0F;        ///< 1/kg. 0 for a static or kinematic body.
  Mat3 inverse_inertia{0.0F};       ///< 1/(kg m²), about its centre of mass. Likewise 0.
  BodyKind kind = BodyKind::world;  ///< What it is to the game.
  std::uint64_t user_data = 0;      ///< The engine's own user data for it.
  /// It exists, but is out of the simulation, as a car in a game's pool is.
  bool is_absent = false;

  Vec3 velocity_at(WorldPoint point) const {
    return linear_velocity + glm::cross(angular_velocity, Vec3(point - centre_of_mass));
  }
};

/// One point at which two solid bodies touched, or nearly did, during a step.
struct Contact {
  struct Side {
    RigidBodyId body;        ///< One of the two bodies.
    WorldPoint point{0.0};   ///< m, in world space, on this body's surface.
    Vec3 local_point{0.0F};  ///< m: the same in body space, by the pose that found it.
    Vec3 local_push{0.0F};   ///< Unit, in body space: the way that this body is pushed.
    Vec3 velocity{0.0F};     ///< m/s of its centre of mass, in world space, before solving.
    Vec3 spin{0.0F};         ///< Radians a second, in world space, before solving.
  };
  Side a;                 ///< Either body.
  Side b;                 ///< The other body.
  Vec3 normal{0.0F};      ///< Unit, in world space, from `a` to `b`.
  float depth = 0.0F;     ///< m of overlap. Negative for a gap.
  Vec3 approach{0.0F};    ///< m/s of `a` relative to `b` at the point, before solving.
  float friction = 0.5F;  ///< The pair's coefficient of friction.
};

/// One wheel in one step.
struct WheelContact {
  int index = -1;  ///< Stable from step to step. A wheel with none throws dirt, but has no events.
  bool grounded = true;        ///< False in the air.
  WorldPoint point{0.0};       ///< m, in world space, where it touches. Ignored in the air.
  float radius = 0.3F;         ///< m.
  float surface_speed = 0.0F;  ///< m/s of the tread about the axle. Negative in reverse.
  float slip = 0.0F;           ///< m/s at which the tread slides over the ground.
  MaterialId material{};       ///< Of the ground. Ignored in the air.
};

/// In world space.
struct Ray {
  WorldPoint origin{0.0};    ///< m.
  Vec3 direction{0, -1, 0};  ///< Unit.
  float length = 0.0F;       ///< m.
  KindMask kinds{~0U};       ///< Of the solid bodies that it meets.
  RigidBodyId ignored{};     ///< One body that it passes through.
};

struct RayHit {
  RigidBodyId body;       ///< The body that was met.
  WorldPoint point{0.0};  ///< m, in world space.
  Vec3 normal{0.0F};      ///< Unit, in world space, out of the surface.
  Vec3 velocity{0.0F};    ///< m/s of the body at the point.
  MaterialId material{};  ///< Of the surface at the point.
};

/// All about a body that Crumple makes.
struct BodySetup {
  enum class Motion {
    absent,  ///< Out of the simulation, and of every query.
    fixed,
    dynamic,
  };

  BodyKind kind = BodyKind::prop;  ///< `prop`, `tree`, `part` or `debris`.
  Motion motion = Motion::fixed;   ///< Whether it is simulated.
  ShapeId shape{};                 ///< From `create_shape`.
  Pose pose{};                     ///< Of its body space, in m.
  Vec3 linear_velocity{0.0F};      ///< m/s of its centre of mass, in world space.
  Vec3 angular_velocity{0.0F};     ///< Radians a second, in world space.
  float mass = 0.0F;               ///< kg. One that is created with none is never made dynamic.
  Vec3 inertia{0.0F};              ///< kg m² about its own axes, through its centre of mass.
  float friction = 0.6F;           ///< Its coefficient of friction.
  float restitution = 0.1F;        ///< From 0, for no bounce, to 1.
  float drag = 0.05F;              ///< The share of its speed and spin that it loses a second.
  bool is_hidden = false;          ///< The game's queries do not find it.
  bool may_be_pushed = false;      ///< Its `BodyRule` may let a watched body push it one way.
};

/// The two bodies' spaces coincide at angle 0, so pivot and axis hold for both.
struct JointSetup {
  RigidBodyId body{};  ///< The body that swings.
  /// It makes a hinge with this one. Null: a ball joint with the world, where the pivot is now.
  RigidBodyId base{};
  Vec3 pivot{0.0F};          ///< m, in body space.
  Vec3 axis{0, 1, 0};        ///< Unit. `body` turns anticlockwise about it as the angle grows.
  float least_angle = 0.0F;  ///< Radians, from 0 to under pi.
  float most_angle = 0.0F;   ///< Radians, from `least_angle` to under pi.
  /// N s. An engine that takes sub-steps lets go for the rest of a step in which a hinge has
  /// carried this much, since it is about to be torn.
  float most_impulse = 1e30F;
};

struct SweepHit {
  float fraction = 0.0F;  ///< Of the travel. An overlap at its start gives 0, or no hit.
  WorldPoint point{0.0};  ///< m, in world space, on the body that is met.
  Vec3 normal{0.0F};      ///< Unit, from the body that moves into that one.
};

/// Every call comes from the thread that steps the `World`, outside the engine's own step.
class CRUMPLE_API Physics {
 public:
  Physics() = default;
  Physics(const Physics&) = delete;
  Physics& operator=(const Physics&) = delete;
  virtual ~Physics() = default;

  /// Starts reporting the contacts of a body, which is of `kind` unless the game says otherwise.
  virtual Result<void> watch(RigidBodyId body, BodyKind kind) = 0;
  /// Stops, and gives the body its own shape and wheel mounts back if it still exists.
  virtual void unwatch(RigidBodyId body) = 0;

  virtual void before_step(float seconds) = 0;
  /// The contacts of watched bodies and of those made here, in an order that does not depend on the
  /// engine's threads. Valid until the next `before_step`.
  virtual std::span<const Contact> after_step() = 0;

  /// Nothing if the body no longer exists.
  virtual std::optional<RigidBodyState> state(RigidBodyId body) const = 0;
  /// The convex pieces of the body's own shape.
  virtual Result<std::vector<CollisionShape>> shapes(RigidBodyId body) const = 0;
  /// How far a ray, given in one body's space with a unit direction, goes before it meets that
  /// body.
  virtual std::optional<float> cast_ray(RigidBodyId body, Vec3 origin, Vec3 direction,
                                        float length) const = 0;

  /// The first thing in the world that a ray meets.
  virtual std::optional<RayHit> cast_world_ray(const Ray& ray) const = 0;
  /// The wheels of the engine's own vehicle on a watched body: none if it has no such vehicle.
  /// Valid until the next call.
  virtual std::span<const WheelContact> wheel_contacts(RigidBodyId body) = 0;

  /// Replaces a watched body's collision, or restores its own if `blocks` is empty. Mass, inertia
  /// and centre of mass stay as they are. On an error the old collision stays.
  virtual Result<void> set_blocks(RigidBodyId body, std::span<const Block> blocks) = 0;
  /// Moves a wheel of the engine's own vehicle from where it was mounted. Does nothing if the body
  /// has no such wheel.
  virtual void move_wheel(RigidBodyId body, std::size_t wheel, Vec3 offset, Quat tilt) = 0;

  /// Says which bodies pass through each other, push one way or yield. Keep what it gives, and
  /// apply it in every step until it is replaced. It is called only when there is something new:
  /// with a body's rule as soon as that changes, and with the pairs just before `before_step`.
  /// What the game does after `before_step` may call it again before the engine steps.
  virtual void update_contacts(const ContactUpdate& update) {
    if (update.yielding) set_yielding(*update.yielding);
  }
  /// These two serve an adapter that does not override `update_contacts`, and asks `rules` from its
  /// engine's callbacks instead. The rules last until others are set. Null makes every pair solid.
  virtual void set_rules(const ContactRules* /*rules*/) {}
  /// The pairs replace the earlier ones, and are set before `before_step`.
  virtual void set_yielding(std::span<const YieldingPair> /*pairs*/) {}

  virtual Result<ShapeId> create_shape(std::span<const Block> blocks, Vec3 centre_of_mass) = 0;
  /// A body that has the shape keeps it.
  virtual void destroy_shape(ShapeId shape) = 0;
  /// All, or on an error none. It writes one of `made` for each setup.
  virtual Result<void> create_bodies(std::span<const BodySetup> setups,
                                     std::span<RigidBodyId> made) = 0;
  /// Their joints have been destroyed. It wakes what lay on them.
  virtual void destroy_bodies(std::span<const RigidBodyId> bodies) = 0;
  /// Gives a body that was made here, and has no joint, another setup. It wakes likewise.
  virtual void set_up(RigidBodyId body, const BodySetup& setup) = 0;
  /// Each wakes a dynamic body that it moves, and does nothing to any other.
  virtual void set_pose(RigidBodyId body, const Pose& pose) = 0;
  virtual void set_velocity(RigidBodyId body, Vec3 linear, Vec3 angular) = 0;

  virtual Result<JointId> create_joint(const JointSetup& setup) = 0;
  virtual void destroy_joint(JointId joint) = 0;  ///< It wakes its `body`.
  /// N that a hinge's pivot carried in the last step, or 0 if it slept.
  virtual float joint_load(JointId joint) const = 0;

  /// Where `body`, moved from `from` by `travel` without turning, first meets `other`.
  virtual std::optional<SweepHit> sweep(RigidBodyId body, const Pose& from, Vec3 travel,
                                        RigidBodyId other) const = 0;
  virtual bool overlap(RigidBodyId first, RigidBodyId second) const = 0;
  /// Whether no solid body of these kinds that can move is in a box at `pose`.
  virtual bool is_clear(const Box& box, const Pose& pose, KindMask kinds) const = 0;

  /// False for an adapter that lacks rays, blocks, yielding pairs or poses. The engine then stops
  /// every crash itself, as under `CrushModel::speed`.
  virtual bool can_yield() const { return true; }
  /// For an adapter that works inside the engine's step, and so is outside the world's own zones.
  virtual void set_profiler(const Profiler& /*profiler*/) {}
  /// The s that the engine simulated since `before_step(asked)`. An engine that turns frames into
  /// fixed steps of its own takes none in one frame, and more than was asked in another.
  virtual float seconds_stepped(float asked) const { return asked; }
};

}  // namespace crumple
