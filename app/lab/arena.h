#pragma once

#include <glm/vec2.hpp>
#include <map>
#include <memory>

#include "crumple/authoring/vehicle.h"
#include "crumple/physics.h"

namespace crumple::app {

/// A solid about the centre of its box. A pole is upright, and its diameter is its size along X.
/// A ramp rises along +Z. A rail is a box that is drawn as a guard rail along Z.
struct Obstacle {
  enum class Shape { box, pole, ramp, rail };
  Shape shape = Shape::box;
  Vec3 size{1.0F};
  Pose pose{};
  float mass = 0.0F;  ///< kg. At 0 it cannot be moved.
  std::string surface = "asphalt";

  /// A ramp's corners.
  std::array<Vec3, 6> wedge() const;
};

/// A rectangle of the ground that is made of something other than asphalt.
struct GroundPatch {
  std::string surface;
  Pose pose{};
  glm::vec2 size{1.0F};  ///< Along X and Z.
};

/// What a car's wheels are asked to do.
struct Drive {
  float steer = 0.0F;      ///< Radians of the front wheels, positive to the left.
  float push = 0.0F;       ///< m/s² that the wheels would give with full grip.
  float brake = 0.0F;      ///< 0 to 1.
  float handbrake = 0.0F;  ///< 0 to 1.
  bool operator==(const Drive&) const = default;
};

/// What one wheel does in a car's drive train.
struct WheelDuty {
  WheelDuty(const authoring::Vehicle& vehicle, const authoring::Wheel& wheel);

  bool is_front;     ///< It steers, and has no handbrake.
  float push_share;  ///< Of the whole car's push. All wheels drive, the rear ones most.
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

/// The game's side: one physics engine, with endless level ground at Y = 0.
class Arena {
 public:
  static constexpr float friction = 0.5F;
  static constexpr float rail_friction = 0.15F;
  static constexpr float restitution = 0.12F;
  static constexpr float full_lock = 0.62F;         ///< Radians.
  static constexpr unsigned most_scenery = 110000;  ///< Units and trees.

  virtual ~Arena() = default;

  virtual Physics& physics() = 0;
  virtual RigidBodyId ground() const = 0;
  RigidBodyId add_obstacle(const Obstacle& obstacle);
  /// A static body of triangles in world space, each three corners anticlockwise from outside.
  virtual RigidBodyId add_mesh(std::span<const Vec3> corners) = 0;
  /// A patch covers the patches that were added before it.
  void add_patch(const GroundPatch& patch) { patches_.push_back(patch); }
  const std::vector<GroundPatch>& patches() const { return patches_; }
  virtual RigidBodyId add_car(const authoring::Vehicle& vehicle, const Pose& pose) = 0;
  /// Call once the car is in a `World`, so that its wheels follow its dents.
  virtual void attach_wheels(RigidBodyId car) = 0;
  /// Joins two cars by a ball at a point of each, in its own space.
  virtual void hitch(RigidBodyId car, Vec3 ball, RigidBodyId trailer, Vec3 cup) = 0;

  /// Puts a moving body somewhere, with no spin, and a car's wheels rolling to match.
  virtual void launch(RigidBodyId body, const Pose& pose, Vec3 velocity) = 0;
  /// Makes a car immovable, as other players' cars are in some games.
  virtual void make_kinematic(RigidBodyId car) = 0;
  /// Deletes a car that is hitched to nothing, whether or not a `World` has it.
  virtual void destroy_car(RigidBodyId car) = 0;
  /// Moves every body of the engine, as a game does when it shifts its origin. `by` is level.
  virtual void move_all(Vec3 by) = 0;
  /// The controls stay in force until the next call.
  virtual void drive(RigidBodyId car, const Drive& drive) = 0;
  virtual void step(float seconds) = 0;
  /// `count` includes the thread that calls `step`. An engine with no threads ignores it.
  virtual void set_threads(int /*count*/) {}
  /// Where a wheel's centre is in body space, and how the wheel has turned.
  virtual Pose wheel_place(RigidBodyId car, std::size_t wheel) const = 0;

 protected:
  virtual RigidBodyId add_solid(const Obstacle& obstacle) = 0;
  /// Safe on the engine's threads.
  MaterialId material_at(RigidBodyId body, WorldPoint point) const;
  /// A tyre's grip there, relative to that on asphalt.
  float grip_at(RigidBodyId body, WorldPoint point) const;

 private:
  std::vector<GroundPatch> patches_;
  std::map<RigidBodyId, MaterialId> materials_;  ///< Of the obstacles.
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
