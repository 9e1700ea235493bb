#pragma once
/// The tests that an adapter for a physics engine must pass. Link `crumple::conformance` into a
/// GoogleTest program, implement a `Rig`, and add:
///
///     using crumple::conformance::Port;
///     INSTANTIATE_TEST_SUITE_P(Mine, Port, testing::Values([] { return std::make_unique<MyRig>();
///     }));

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <memory>
#include <stdexcept>

#include "crumple/physics.h"

namespace crumple::conformance {

/// The car, in body space: one box, with the inertia of a solid one.
inline constexpr Box car_box{{-0.9F, 0.2F, -2.25F}, {0.9F, 1.4F, 2.25F}};
inline constexpr float car_mass = 1500.0F;
inline constexpr Vec3 car_centre_of_mass{0.0F, 0.55F, 0.0F};
inline constexpr float wheel_radius = 0.35F;
inline constexpr std::array<Vec3, 4> wheel_centres{
    {{0.8F, 0.35F, 1.3F}, {-0.8F, 0.35F, 1.3F}, {0.8F, 0.35F, -1.3F}, {-0.8F, 0.35F, -1.3F}}};

/// The game's side of one fresh physics world. It has gravity of 9.81 m/s², and level ground at
/// Y = 0 for at least 100 m all round. Its bodies have a friction near 0.5, and hardly bounce.
class Rig {
 public:
  virtual ~Rig() = default;

  virtual Physics& physics() = 0;
  /// A solid box about the origin of `pose`. With a mass of 0 it is static.
  virtual RigidBodyId add_box(Vec3 size, const Pose& pose, float mass) = 0;
  /// At the origin, on free wheels of the engine's own vehicle that hold it as it is modelled.
  virtual RigidBodyId add_car() = 0;
  /// Called once the car is watched, for an adapter that must be told of its vehicle.
  virtual void attach_wheels(RigidBodyId /*car*/) {}
  /// The engine's own step, and nothing else.
  virtual void step(float seconds) = 0;
};

/// The value, or else an exception that fails the test.
template <typename T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(result).value();
}
template <typename T>
T must(std::optional<T> value) {
  if (!value) throw std::runtime_error("there is no value");
  return *std::move(value);
}

class Port : public ::testing::TestWithParam<std::function<std::unique_ptr<Rig>()>> {
 protected:
  static constexpr float tick = 1.0F / 120;

  ~Port() override;

  RigidBodyId add_watched_car();
  /// Its face is at Z = 3.
  RigidBodyId add_wall() { return rig->add_box({8, 3, 2}, {{0, 1.5, 4}}, 0); }
  /// Of a solid box of 10 kg about its origin, with no drag.
  BodySetup box_setup(Vec3 size, WorldPoint at, BodySetup::Motion motion);
  RigidBodyId make(const BodySetup& setup);
  /// Returns the contacts of all its steps.
  std::vector<Contact> run_for(float seconds);
  RigidBodyState state(RigidBodyId body) const { return must(physics.state(body)); }
  WorldPoint place(RigidBodyId body) const { return state(body).pose.position; }

  std::unique_ptr<Rig> rig = GetParam()();
  Physics& physics = rig->physics();
  /// Each is given back at the end.
  std::vector<RigidBodyId> watched;
  std::vector<RigidBodyId> made;
  std::vector<JointId> joints;
};

}  // namespace crumple::conformance
