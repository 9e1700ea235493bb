#pragma once
/// Two small cars, a pane and a tree on Bullet: all that a message or a save can speak of.

#include <btBulletDynamicsCommon.h>

#include "crumple/bullet.h"
#include "crumple/world.h"
#include "fuzzing.h"
#include "small_car.h"

namespace crumple::fuzzing {

class SmallWorld {
 public:
  explicit SmallWorld(NetworkRole role) {
    WorldOptions options{.role = role};
    options.settings.debris.max_live = 4;
    options.settings.debris.max_persistent = 0;
    options.settings.atlas = {32, 4, 4};
    world_ = std::make_unique<World>(World::create(physics_, options).value());
    for (std::size_t index = 0; index < 2; ++index) {
      btRigidBody::btRigidBodyConstructionInfo info(1000, nullptr, &shape_, {900, 900, 900});
      info.m_startWorldTransform.setOrigin({4.0F * static_cast<float>(index), 0, 0});
      rigid_bodies_[index] = std::make_unique<btRigidBody>(info);
      engine_.addRigidBody(rigid_bodies_[index].get());
      cars[index] = world_->add_body({physics_.wrap(*rigid_bodies_[index]), small_car()}).value();
    }
    Scenery& scenery = world_->scenery();
    const CollisionShape pane = CollisionShape::box({{-1, 0, 0}, {1, 1, 0.1F}});
    const SceneryTypeId prop =
        scenery.define(PropDescription{{.glass = true}, {pane}, {{pane.points}}}).value();
    const SceneryTypeId tree = scenery.define(Species{}).value();
    insist(
        scenery.add(std::array{Placement{1, prop, {{0, 0, 5}}}, Placement{2, tree, {{0, 0, -5}}}})
            .ok(),
        "the scenery is placed");
  }
  SmallWorld(const SmallWorld&) = delete;
  SmallWorld& operator=(const SmallWorld&) = delete;
  ~SmallWorld() {
    world_.reset();
    for (const auto& body : rigid_bodies_) engine_.removeRigidBody(body.get());
  }

  World* operator->() const { return world_.get(); }

  void wreck() {
    World& world = *world_;
    insist(
        world.hit(cars[0], {{1, 0.5F, 0.5F}, {-1, 0, 0}, 6}) &&
            world.fill(cars[0], DirtChannel::mud, 0.4F) &&
            world.scrape(cars[0], {.point = {1, 0.5F, 0}, .slide = {0, 0, 9}, .seconds = 0.2F}) &&
            world.detach(cars[0], 0) && world.set_pane(cars[1], 0, {GlassState::cracked}) &&
            world.scenery().shatter(1) && world.scenery().shatter(2),
        "the world can be wrecked");
  }

  /// Whatever was let in, the world goes on, and keeps its rules.
  void step_and_check() {
    world_->before_step(1.0F / 60);
    engine_.stepSimulation(1.0F / 60, 0);
    world_->after_step();
    world_->update_atlas();
    insist(static_cast<bool>(world_->validate()), "every system's invariants hold");
    for (const BodyId car : cars) {
      const Body& body = *world_->body(car);
      insist(body.min_cell_volume() > 0.0F, "no cell is inside out");
      insist(body.max_displacement() <= body.definition().profile().max_displacement + 0.002F,
             "no node is beyond the limit");
    }
  }

  std::array<BodyId, 2> cars;

 private:
  btDefaultCollisionConfiguration configuration_{[] {
    btDefaultCollisionConstructionInfo small;
    small.m_defaultMaxPersistentManifoldPoolSize = small.m_defaultMaxCollisionAlgorithmPoolSize =
        16;
    return small;
  }()};
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld engine_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
  btBoxShape shape_{{1, 0.5F, 2}};
  std::array<std::unique_ptr<btRigidBody>, 2> rigid_bodies_;
  bullet::Physics physics_{engine_};
  std::unique_ptr<World> world_;
};

}  // namespace crumple::fuzzing
