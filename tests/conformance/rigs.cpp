// The conformance suite on each engine in the build, alone, behind a shifted origin, and behind
// adapters that take the contact rules in other ways.

#include "crumple/conformance.h"
#include "crumple/origin.h"
#include "lab/arena.h"
#include "support/adapters.h"

namespace crumple::conformance {
namespace {

authoring::Vehicle the_car() {
  authoring::Vehicle car{
      .definition = must(BodyDefinition::create({.collision = {CollisionShape::box(car_box)}})),
      .size = car_box.size(),
      .mass = car_mass,
      .centre_of_mass = car_centre_of_mass};
  for (const Vec3 centre : wheel_centres) {
    authoring::Wheel& wheel = car.wheels.emplace_back();
    wheel.centre = centre;
    wheel.radius = wheel_radius;
    wheel.width = 0.2F;
  }
  return car;
}

class ArenaRig final : public Rig {
 public:
  ArenaRig(const std::string& engine, WorldPoint origin)
      : arena_(app::make_arena(engine)), shifted_(arena_->physics(), origin) {}

  Physics& physics() override {
    return shifted_.origin() == WorldPoint(0.0) ? arena_->physics() : shifted_;
  }
  RigidBodyId add_box(Vec3 size, const Pose& pose, float mass) override {
    return arena_->add_obstacle(
        {.size = size, .pose = {pose.position - shifted_.origin(), pose.rotation}, .mass = mass});
  }
  RigidBodyId add_car() override { return arena_->add_car(the_car(), {-shifted_.origin()}); }
  void attach_wheels(RigidBodyId car) override { arena_->attach_wheels(car); }
  void step(float seconds) override { arena_->step(seconds); }

 private:
  std::unique_ptr<app::Arena> arena_;
  ShiftedPhysics shifted_;
};

template <typename Adapter>
class AdapterRig final : public Rig {
 public:
  explicit AdapterRig(const std::string& engine) : inner_(engine, WorldPoint(0.0)) {}

  Physics& physics() override { return adapter_; }
  RigidBodyId add_box(Vec3 size, const Pose& pose, float mass) override {
    return inner_.add_box(size, pose, mass);
  }
  RigidBodyId add_car() override { return inner_.add_car(); }
  void attach_wheels(RigidBodyId car) override { inner_.attach_wheels(car); }
  void step(float seconds) override { inner_.step(seconds); }

 private:
  ArenaRig inner_;
  Adapter adapter_{inner_.physics()};
};

template <typename Adapter>
std::vector<Port::ParamType> rigs_behind() {
  std::vector<Port::ParamType> rigs;
  for (const std::string& engine : app::engine_names())
    rigs.emplace_back([=] { return std::make_unique<AdapterRig<Adapter>>(engine); });
  return rigs;
}

std::vector<Port::ParamType> rigs_at(WorldPoint origin) {
  std::vector<Port::ParamType> rigs;
  for (const std::string& engine : app::engine_names())
    rigs.emplace_back([=] { return std::make_unique<ArenaRig>(engine, origin); });
  return rigs;
}

std::string engine_of(const ::testing::TestParamInfo<Port::ParamType>& info) {
  return app::engine_names()[info.index];
}

INSTANTIATE_TEST_SUITE_P(Conformance, Port, ::testing::ValuesIn(rigs_at(WorldPoint(0.0))),
                         engine_of);
INSTANTIATE_TEST_SUITE_P(Shifted, Port, ::testing::ValuesIn(rigs_at({16, 0, -8})), engine_of);
INSTANTIATE_TEST_SUITE_P(Callbacks, Port,
                         ::testing::ValuesIn(rigs_behind<testing::CallbackAdapter>()), engine_of);
INSTANTIATE_TEST_SUITE_P(Layers, Port, ::testing::ValuesIn(rigs_behind<testing::LayerAdapter>()),
                         engine_of);

}  // namespace
}  // namespace crumple::conformance
