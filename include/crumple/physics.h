#pragma once
/// The physics port: all that Crumple asks of a physics engine. Implement it to add an engine.

#include <optional>

#include "crumple/collision_shape.h"
#include "crumple/ids.h"
#include "crumple/result.h"
#include "crumple/surfaces.h"

namespace crumple {

/// A rigid body now. Vectors are in world space.
struct RigidBodyState {
  Pose pose;
  WorldPoint centre_of_mass{0.0};
  Vec3 linear_velocity{0.0F};
  Vec3 angular_velocity{0.0F};
  float inverse_mass = 0.0F;  ///< 0 for a static or kinematic body.
  Mat3 inverse_inertia{0.0F};
  BodyKind kind = BodyKind::world;
  std::uint64_t user_data = 0;  ///< The engine's own.

  Vec3 velocity_at(WorldPoint point) const {
    return linear_velocity + glm::cross(angular_velocity, Vec3(point - centre_of_mass));
  }
};

/// One point at which two solid bodies touched, or nearly did, during a step.
struct Contact {
  struct Side {
    RigidBodyId body;
    WorldPoint point{0.0};   ///< On this body's surface.
    Vec3 local_point{0.0F};  ///< The same in body space, by the pose at which it was found.
    Vec3 local_push{0.0F};   ///< The unit direction in which this body is pushed, likewise.
    Vec3 velocity{0.0F};     ///< Of its centre of mass, in world space, before the solver ran.
  };
  Side a;
  Side b;
  Vec3 normal{0.0F};    ///< Unit, in world space, from `a` to `b`.
  float depth = 0.0F;   ///< m of overlap. Negative for a gap.
  Vec3 approach{0.0F};  ///< The velocity of `a` relative to `b` there, before the solver ran.
};

/// One wheel in one step.
struct WheelContact {
  int index = -1;  ///< Stable from step to step. A wheel with none throws dirt, but has no events.
  bool grounded = true;
  WorldPoint point{0.0};       ///< Where it touches. Ignored in the air.
  float radius = 0.3F;         ///< m.
  float surface_speed = 0.0F;  ///< m/s of the tread about the axle. Negative in reverse.
  float slip = 0.0F;           ///< m/s at which the tread slides over the ground.
  MaterialId material{};       ///< Ignored in the air.
};

/// In world space.
struct Ray {
  WorldPoint origin{0.0};
  Vec3 direction{0, -1, 0};  ///< Unit.
  float length = 0.0F;
  KindMask kinds{~0U};    ///< Of the solid bodies that it meets.
  RigidBodyId ignored{};  ///< One body that it passes through.
};

struct RayHit {
  RigidBodyId body;
  WorldPoint point{0.0};
  Vec3 normal{0.0F};
  Vec3 velocity{0.0F};  ///< Of the body there.
  MaterialId material{};
};

/// Every call comes from the thread that steps the `World`, outside the engine's own step.
class CRUMPLE_API Physics {
 public:
  Physics() = default;
  Physics(const Physics&) = delete;
  Physics& operator=(const Physics&) = delete;
  virtual ~Physics() = default;

  /// Starts reporting the contacts of a body.
  virtual Result<void> watch(RigidBodyId body) = 0;
  /// Stops, and gives the body its own shape and wheel mounts back if it still exists.
  virtual void unwatch(RigidBodyId body) = 0;

  virtual void before_step(float seconds) = 0;
  /// The contacts of watched bodies, in an order that does not depend on the engine's threads.
  /// Valid until the next `before_step`.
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
};

}  // namespace crumple
