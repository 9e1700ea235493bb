// A rig that uses only what is installed, as that of a game's own adapter would.

#include <btBulletDynamicsCommon.h>

#include "crumple/bullet.h"
#include "crumple/conformance.h"

namespace crumple::conformance {
namespace {

class BulletRig final : public Rig {
 public:
  BulletRig() {
    world_.setGravity({0, -9.81F, 0});
    add(std::make_shared<btStaticPlaneShape>(btVector3(0, 1, 0), 0.0F), {}, Vec3(0.0F), 0, {});
  }
  ~BulletRig() override {
    for (const auto& body : bodies_) world_.removeRigidBody(body.get());
  }

  Physics& physics() override { return physics_; }
  void step(float seconds) override {
    for (int part = 0; part < 4; ++part) world_.stepSimulation(seconds / 4, 0);
  }
  RigidBodyId add_box(Vec3 size, const Pose& pose, float mass) override {
    const auto box = std::make_shared<btBoxShape>(bullet::to_bullet(0.5F * size));
    box->setMargin(0.005F);
    return add(box, pose, size, mass, {});
  }

  RigidBodyId add_car() override {
    const std::array collision{CollisionShape::box(car_box)};
    const RigidBodyId car = add(bullet::make_shape(collision, car_centre_of_mass).value(), {},
                                car_box.size(), car_mass, car_centre_of_mass);
    btRigidBody& chassis = *bodies_.back();
    chassis.setActivationState(DISABLE_DEACTIVATION);
    btRaycastVehicle::btVehicleTuning tuning;
    tuning.m_suspensionStiffness = 9.81F / 4 / sag;
    tuning.m_suspensionDamping = tuning.m_suspensionCompression = 3.0F;
    tuning.m_maxSuspensionForce = 1e5F;
    rays_ = physics_.make_wheel_rays(chassis);
    vehicle_ = std::make_unique<btRaycastVehicle>(tuning, &chassis, rays_.get());
    vehicle_->setCoordinateSystem(0, 1, 2);
    for (const Vec3 centre : wheel_centres) {
      vehicle_->addWheel(bullet::to_bullet(centre + Vec3(0, spring, 0) - car_centre_of_mass),
                         {0, -1, 0}, {-1, 0, 0}, spring + sag, wheel_radius, tuning, false);
    }
    world_.addAction(vehicle_.get());
    return car;
  }
  void attach_wheels(RigidBodyId /*car*/) override { must(physics_.attach_vehicle(*vehicle_)); }

 private:
  static constexpr float spring = 0.2F;
  static constexpr float sag = 0.09F;

  RigidBodyId add(std::shared_ptr<btCollisionShape> shape, const Pose& pose, Vec3 size, float mass,
                  Vec3 centre_of_mass) {
    const Vec3 squared = size * size;
    const Vec3 inertia = (squared.x + squared.y + squared.z - squared) * (mass / 12);
    btRigidBody& body = *bodies_.emplace_back(
        std::make_unique<btRigidBody>(mass, nullptr, shape.get(), bullet::to_bullet(inertia)));
    shapes_.push_back(std::move(shape));
    body.setFriction(0.7F);
    body.setCenterOfMassTransform(btTransform(
        bullet::to_bullet(pose.rotation), bullet::point_to_bullet(pose.to_world(centre_of_mass))));
    world_.addRigidBody(&body);
    return physics_.wrap(body, centre_of_mass);
  }

  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
  bullet::Physics physics_{world_};
  std::vector<std::shared_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  std::unique_ptr<btVehicleRaycaster> rays_;
  std::unique_ptr<btRaycastVehicle> vehicle_;
};

INSTANTIATE_TEST_SUITE_P(Mine, Port,
                         ::testing::Values([] { return std::make_unique<BulletRig>(); }));

}  // namespace
}  // namespace crumple::conformance
