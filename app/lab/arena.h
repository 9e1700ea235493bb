#pragma once

#include <memory>

#include "crumple/authoring/vehicle.h"
#include "crumple/physics.h"

namespace crumple::app {

/// A box or an upright pole about its centre. A pole's diameter is its size along X.
struct Obstacle {
  enum class Shape { box, pole };
  Shape shape = Shape::box;
  Vec3 size{1.0F};
  Pose pose{};
  float mass = 0.0F;  ///< kg. At 0 it cannot be moved.
};

/// Springs on which a car rests just as it was modelled.
struct Suspension {
  static constexpr float damping_ratio = 0.6F;

  explicit Suspension(const authoring::Wheel& wheel)
      : rest_length(0.6F * wheel.radius), sag(0.25F * wheel.radius), bump(0.15F * wheel.radius) {}
  /// Radians a second.
  float frequency() const { return std::sqrt(9.81F / sag); }

  float rest_length;  ///< m from the mount down to the wheel's centre, under the car's weight.
  float sag;          ///< m that the weight has shortened it by.
  float bump;         ///< m of travel left.
};

/// The game's side of a crash: one physics engine, with level ground at Y = 0.
class Arena {
 public:
  static constexpr float friction = 0.5F;
  static constexpr float restitution = 0.12F;

  virtual ~Arena() = default;

  virtual Physics& physics() = 0;
  virtual RigidBodyId ground() const = 0;
  virtual RigidBodyId add_obstacle(const Obstacle& obstacle) = 0;
  virtual RigidBodyId add_car(const authoring::Vehicle& vehicle, const Pose& pose) = 0;
  /// Call once the car is in a `World`, so that its wheels follow its dents.
  virtual void attach_wheels(RigidBodyId car) = 0;

  /// Puts a moving body somewhere, with no spin, and a car's wheels rolling to match.
  virtual void launch(RigidBodyId body, const Pose& pose, Vec3 velocity) = 0;
  virtual void set_brakes(RigidBodyId car, bool on) = 0;
  virtual void step(float seconds) = 0;
  /// Where a wheel's centre is in body space, and how the wheel has turned.
  virtual Pose wheel_place(RigidBodyId car, std::size_t wheel) const = 0;
};

/// The engines in this build, the preferred one first.
std::vector<std::string> engine_names();
/// Throws `BadInput` for an engine that is not in this build.
std::unique_ptr<Arena> make_arena(std::string_view engine);

std::unique_ptr<Arena> make_jolt_arena();
std::unique_ptr<Arena> make_bullet_arena();

/// The moments of inertia of a solid box.
inline Vec3 box_inertia(Vec3 size, float mass) {
  const Vec3 squared = size * size;
  return (squared.x + squared.y + squared.z - squared) * (mass / 12.0F);
}

}  // namespace crumple::app
