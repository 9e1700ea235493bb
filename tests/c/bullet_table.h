#pragma once
/// A Bullet world behind the C table, as an engine's binding would put its own.

#include <btBulletDynamicsCommon.h>

#include "car.h"
#include "crumple/bullet.h"
#include "crumple/world.h"

namespace crumple::testing {

/// A car that slides along +Z, from asphalt onto mud, towards a wall at Z = 24.
class Strip {
 public:
  explicit Strip(float speed);
  Strip(const Strip&) = delete;
  Strip& operator=(const Strip&) = delete;
  ~Strip();

  static constexpr float step = 1.0F / 60;
  void simulate() { engine_.stepSimulation(step, 0); }
  bullet::Physics& physics() { return *physics_; }
  RigidBodyId car() { return physics_->wrap(car_, {0, 0.5F, 0}); }
  int object_count() const { return engine_.getNumCollisionObjects(); }

 private:
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btBoxShape ground_shape_{{100, 1, 100}};
  btBoxShape wall_shape_{{10, 2, 1}};
  btBoxShape car_shape_{{0.9F, 0.5F, 2}};
  btRigidBody ground_{0, nullptr, &ground_shape_};
  btRigidBody wall_{0, nullptr, &wall_shape_};
  btRigidBody car_{1500, nullptr, &car_shape_, {2100, 2300, 450}};
  btDiscreteDynamicsWorld engine_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
  std::unique_ptr<bullet::Physics> physics_;
};

/// A fence across the strip, with ids from 2, and a birch that is id 1.
PropDescription fence_unit();
inline const std::array<WorldPoint, 2> fence_path{{{-3, 0, 6}, {3, 0, 6}}};
inline const Pose birch_pose{{0, 0, 12}};

/// A strip whose world is driven through the C API alone.
class TableWorld final : ContactRules {
 public:
  /// `edit` may take entries out of the table.
  explicit TableWorld(float speed, crumple_world_options options = {},
                      const std::function<void(crumple_physics&)>& edit = {});
  TableWorld(const TableWorld&) = delete;
  TableWorld& operator=(const TableWorld&) = delete;
  ~TableWorld();

  void add_car(CrushModel model = CrushModel::speed);
  void add_scenery();
  void step(int count = 1);
  std::uint64_t hash() const { return make(crumple_world_get_hash, world); }

  Strip strip;
  crumple_world world = 0;
  crumple_body car = 0;
  std::uint64_t fence = 0;
  std::vector<std::string> log;

 private:
  Response respond(const Collider& first, const Collider& second) const override;
  crumple_physics table();
  static TableWorld& self(void* user) { return *static_cast<TableWorld*>(user); }
  static bullet::Physics& engine(void* user) { return self(user).strip.physics(); }
  template <typename T>
  static crumple_bool worked(void* user, const Result<T>& result) {
    if (!result) self(user).error_ = result.error().message;
    return result.ok() ? 1 : 0;
  }

  std::string error_;
  std::vector<crumple_contact> contacts_;
  std::vector<CollisionShape> shapes_;
  std::vector<crumple_shape> plain_shapes_;
};

}  // namespace crumple::testing
