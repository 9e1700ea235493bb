#pragma once
/// A box car among scenery, on every physics engine in the build.

#include "loading/loading.h"
#include "world/engine_test.h"

namespace crumple::testing {

using Happening = SceneryEvent::Kind;

/// Two metres of fence, 2 cm thick, that fall into `count` boards.
inline PropDescription thin_fence(const PropProfile& profile = {}, int count = 5) {
  PropDescription fence{profile, {CollisionShape::box({{-1, 0, -0.01F}, {1, 1, 0.01F}})}};
  for (int board = 0; board < count; ++board) {
    const float x = (2.0F * static_cast<float>(board) + 1.0F) / static_cast<float>(count) - 1.0F;
    const Box box{{x - 0.06F, 0.02F, -0.01F}, {x + 0.06F, 1, 0.01F}};
    fence.pieces.push_back({CollisionShape::box(box).points, box.centre(), 1.0F});
  }
  return fence;
}

inline Species shipped_species(const std::string& name) {
  static std::map<std::string, Species> read;
  if (!read.contains(name))
    read[name] = std::get<authoring::Tree>(app::load_tree(name).thing).species;
  return read[name];
}

class InYard : public OnEngine {
 protected:
  void SetUp() override { begin(); }

  void begin(const WorldSettings& settings = {}, NetworkRole role = NetworkRole::authority,
             float mass = 1500) {
    lab.reset();
    if (!vehicle) vehicle = std::make_unique<authoring::Vehicle>(box_car());
    vehicle->mass = mass;
    lab = std::make_unique<app::Lab>(GetParam(), settings, 1, role);
    car = lab->add_car("car", *vehicle, {{0, 0, -100}});
    placed = 0;
  }

  Scenery& scenery() const { return world().scenery(); }
  /// Ids count from 1.
  std::uint64_t place(SceneryTypeId definition, WorldPoint at = {0, 0, 0}) {
    const Placement placement{++placed, definition, {at}, 77};
    must(scenery().add({&placement, 1}));
    return placed;
  }
  template <typename Description>
  std::uint64_t place(const Description& description, WorldPoint at = {0, 0, 0}) {
    return place(must(scenery().define(description)), at);
  }
  SceneryStatus status(std::uint64_t id = 1) const { return must(scenery().status(id)); }

  /// Teleports the car so that its nose is `gap` m short of Z = 0.
  void launch(float speed, float gap = 0.3F, double x = 0) const {
    lab->arena().launch(car.rigid_body, {{x, 0, -0.5F * vehicle->size.z - gap}}, {0, 0, speed});
  }
  RigidBodyState car_state() const { return lab->state(car.rigid_body); }
  float speed() const { return car_state().linear_velocity.z; }
  std::size_t count(Happening kind) const {
    return static_cast<std::size_t>(
        std::ranges::count(lab->scenery_events(), kind, &SceneryEvent::kind));
  }
  template <typename Test>
  double run_until(const Test& is_done, double longest = 20) const {
    const double start = lab->time();
    while (!is_done() && lab->time() < start + longest) lab->step(1.0F / 60);
    return lab->time() - start;
  }

  std::uint64_t placed = 0;
};

}  // namespace crumple::testing

#define ON_EVERY_ENGINE(suite)                                                       \
  INSTANTIATE_TEST_SUITE_P(Engines, suite, ::testing::ValuesIn(app::engine_names()), \
                           [](const auto& test) { return test.param; })
