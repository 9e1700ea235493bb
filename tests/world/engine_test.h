#pragma once
/// Each of these tests runs on every physics engine in the build.

#include <glm/gtc/quaternion.hpp>

#include "lab/lab.h"
#include "support/vehicles.h"

namespace crumple::testing {

using app::Car;
using app::Obstacle;

inline constexpr float kph = 1.0F / 3.6F;
inline constexpr float half_turn = glm::pi<float>();

inline Quat yawed(float angle) { return glm::angleAxis(angle, Vec3(0, 1, 0)); }

/// The sedan without its meshes, which only slow a test down.
template <typename Change>
authoring::Vehicle sedan_with(const Change& change) {
  const authoring::Vehicle& whole = sedan();
  BodyDescription description = whole.definition.description();
  change(description.profile);
  return {.definition = must(BodyDefinition::create(description)),
          .wheels = whole.wheels,
          .parts = whole.parts,
          .glass = whole.glass,
          .size = whole.size,
          .mass = whole.mass,
          .centre_of_mass = whole.centre_of_mass};
}

inline const authoring::Vehicle& bare_sedan() {
  static const authoring::Vehicle vehicle = sedan_with([](Profile& /*profile*/) {});
  return vehicle;
}

class OnEngine : public ::testing::TestWithParam<std::string> {
 protected:
  static constexpr Obstacle::Shape pole = Obstacle::Shape::pole;

  /// Starts afresh, with one car at the origin.
  void start(authoring::Vehicle fitted = box_car(), const WorldSettings& settings = {}) {
    lab.reset();
    vehicle = std::make_unique<authoring::Vehicle>(std::move(fitted));
    lab = std::make_unique<app::Lab>(GetParam(), settings);
    car = lab->add_car("car", *vehicle);
  }
  void run_for(double seconds, float rate = 60) const {
    for (const double end = lab->time() + seconds; lab->time() < end;) lab->step(1.0F / rate);
  }
  /// Its face is at Z = 3.
  RigidBodyId add_wall() const {
    return lab->add_obstacle("wall", {.size = {8, 3, 2}, .pose = {{0, 1.5, 4}}});
  }
  void add_pole() const {
    lab->add_obstacle("pole", {pole, {0.254F, 3, 0.254F}, {{0, 1.5, 3.127}}});
  }
  /// Lets the car coast from the origin, and leaves time for the crash to end.
  void drive(float speed, float rate = 60) const {
    lab->arena().launch(car.rigid_body, {}, {0, 0, speed});
    run_for(1.0 + 1.5 / speed, rate);
  }

  const Body& body() const { return lab->body(car); }
  Physics& physics() const { return lab->arena().physics(); }
  World& world() const { return lab->world(); }
  /// Where a ray from ahead meets the car's collision.
  float collision_z(float x, float y = 0.6F) const {
    return 3.0F - must(physics().cast_ray(car.rigid_body, {x, y, 3}, backwards, 3));
  }

  /// The furthest that the dented car's collision reaches along Z.
  double furthest_z() const {
    const Pose pose = lab->state(car.rigid_body).pose;
    double furthest = pose.position.z;
    for (const Block& block : world().collision(car.id).blocks) {
      for (const Vec3 point : block.points) furthest = std::max(furthest, pose.to_world(point).z);
    }
    return furthest;
  }

  std::unique_ptr<authoring::Vehicle> vehicle;
  std::unique_ptr<app::Lab> lab;
  Car car;
};

}  // namespace crumple::testing
