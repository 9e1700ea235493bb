#include <btBulletDynamicsCommon.h>

#include <algorithm>

#include "crumple/bullet.h"
#include "engines/bullet_long_box.h"
#include "failure.h"
#include "lab/arena.h"

namespace crumple::app {
namespace {

using bullet::from_bullet;
using bullet::point_to_bullet;
using bullet::to_bullet;

/// m. Bullet does not sweep a compound, so a step is divided until nothing moves further in one.
constexpr float longest_stride = 0.08F;

struct Thing {
  std::shared_ptr<btCollisionShape> shape;
  std::unique_ptr<btRigidBody> body;
  Vec3 centre_of_mass{0.0F};
  std::unique_ptr<btVehicleRaycaster> rays{};
  std::unique_ptr<btRaycastVehicle> vehicle{};
  std::vector<WheelDuty> duties{};
  Drive drive{};
};

struct Mesh {
  btTriangleMesh triangles;
  std::optional<btBvhTriangleMeshShape> shape;
};

class BulletArena final : public Arena {
 public:
  BulletArena() {
    world_.setGravity({0, -9.81F, 0});
    world_.setForceUpdateAllAabbs(false);
    // A plane, because Bullet's convex tests lose centimetres on a box this large.
    ground_ = add_body(std::make_shared<btStaticPlaneShape>(btVector3(0, 1, 0), 0.0F), {},
                       Vec3(1.0F), 0, Vec3(0.0F));
  }
  ~BulletArena() override {
    for (const auto& hitch : hitches_) world_.removeConstraint(hitch.get());
    for (const auto& [id, thing] : things_) world_.removeRigidBody(thing.body.get());
  }

  Physics& physics() override { return physics_; }
  RigidBodyId ground() const override { return ground_; }

  RigidBodyId add_car(const authoring::Vehicle& vehicle, const Pose& pose) override {
    const RigidBodyId id =
        add_body(or_throw<RunFailed>(bullet::make_shape(vehicle.definition.description().collision,
                                                        vehicle.centre_of_mass)),
                 pose, vehicle.size, vehicle.mass, vehicle.centre_of_mass);
    Thing& car = things_.at(id);
    car.body->setActivationState(DISABLE_DEACTIVATION);
    if (vehicle.wheels.empty()) return id;

    btRaycastVehicle::btVehicleTuning tuning;
    car.rays = physics_.make_wheel_rays(*car.body);
    car.vehicle = std::make_unique<btRaycastVehicle>(tuning, car.body.get(), car.rays.get());
    car.vehicle->setCoordinateSystem(0, 1, 2);
    const float share = 1.0F / static_cast<float>(vehicle.wheels.size());
    for (const authoring::Wheel& wheel : vehicle.wheels) {
      const Suspension spring(wheel);
      tuning.m_suspensionStiffness = share * spring.frequency() * spring.frequency();
      tuning.m_suspensionDamping = share * 2.0F * Suspension::damping_ratio * spring.frequency();
      tuning.m_suspensionCompression = tuning.m_suspensionDamping;
      tuning.m_maxSuspensionTravelCm = 100.0F * spring.rest_length;
      tuning.m_maxSuspensionForce = 100.0F * vehicle.mass;
      car.duties.emplace_back(vehicle, wheel);
      car.vehicle->addWheel(
          to_bullet(wheel.centre + Vec3(0, spring.rest_length, 0) - vehicle.centre_of_mass),
          {0, -1, 0}, {-1, 0, 0}, spring.rest_length + spring.sag, wheel.radius, tuning, false);
    }
    world_.addAction(car.vehicle.get());
    return id;
  }

  RigidBodyId add_mesh(std::span<const Vec3> corners) override {
    const auto mesh = std::make_shared<Mesh>();
    for (std::size_t at = 0; at + 2 < corners.size(); at += 3) {
      mesh->triangles.addTriangle(to_bullet(corners[at]), to_bullet(corners[at + 1]),
                                  to_bullet(corners[at + 2]));
    }
    return add_body({mesh, &mesh->shape.emplace(&mesh->triangles, true)}, {}, Vec3(1.0F), 0,
                    Vec3(0.0F));
  }

  void attach_wheels(RigidBodyId car) override {
    if (const auto& vehicle = things_.at(car).vehicle)
      or_throw<RunFailed>(physics_.attach_vehicle(*vehicle));
  }

  void hitch(RigidBodyId car, Vec3 ball, RigidBodyId trailer, Vec3 cup) override {
    const Thing& first = things_.at(car);
    const Thing& second = things_.at(trailer);
    hitches_.push_back(std::make_unique<btPoint2PointConstraint>(
        *first.body, *second.body, to_bullet(ball - first.centre_of_mass),
        to_bullet(cup - second.centre_of_mass)));
    world_.addConstraint(hitches_.back().get());
  }

  void launch(RigidBodyId body, const Pose& pose, Vec3 velocity) override {
    const Thing& thing = things_.at(body);
    thing.body->setLinearVelocity(to_bullet(velocity));
    thing.body->setAngularVelocity({0, 0, 0});
    thing.body->setCenterOfMassTransform(transform_of(pose, thing.centre_of_mass));
    thing.body->activate();
    world_.updateSingleAabb(thing.body.get());
  }

  void make_kinematic(RigidBodyId car) override {
    const Thing& thing = things_.at(car);
    if (thing.vehicle) world_.removeAction(thing.vehicle.get());
    thing.body->setMassProps(0, {0, 0, 0});
    thing.body->updateInertiaTensor();
    thing.body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
  }

  void destroy_car(RigidBodyId car) override {
    const Thing& thing = things_.at(car);
    if (thing.vehicle) world_.removeAction(thing.vehicle.get());
    world_.removeRigidBody(thing.body.get());
    things_.erase(car);
  }

  void move_all(Vec3 by) override {
    for (int index = 0; index < world_.getNumCollisionObjects(); ++index) {
      btCollisionObject& object = *world_.getCollisionObjectArray()[index];
      object.getWorldTransform().getOrigin() += to_bullet(by);
      object.setInterpolationWorldTransform(object.getWorldTransform());
      world_.updateSingleAabb(&object);
    }
  }

  void drive(RigidBodyId car, const Drive& drive) override { things_.at(car).drive = drive; }

  void step(float seconds) override {
    float fastest = 0.0F;
    for (const auto& [id, thing] : things_)
      fastest = std::max(fastest, thing.body->getLinearVelocity().length());
    const int count = 1 + static_cast<int>(std::min(
                              seconds * std::max(fastest / longest_stride, 100.0F), 200.0F));
    const float each = seconds / static_cast<float>(count);
    for (const auto& [id, thing] : things_) set_wheels(thing, each);
    for (int done = 0; done < count; ++done) world_.stepSimulation(each, 0);
  }

  Pose wheel_place(RigidBodyId car, std::size_t wheel) const override {
    const Thing& thing = things_.at(car);
    const btWheelInfo& info = thing.vehicle->getWheelInfo(static_cast<int>(wheel));
    const btVector3 centre = info.m_chassisConnectionPointCS +
                             info.m_wheelDirectionCS * info.m_raycastInfo.m_suspensionLength;
    const btQuaternion tilt = shortestArcQuat({-1, 0, 0}, info.m_wheelAxleCS);
    return {WorldPoint(from_bullet(centre) + thing.centre_of_mass),
            from_bullet(btQuaternion({0, 1, 0}, info.m_steering) * tilt *
                        btQuaternion({1, 0, 0}, info.m_rotation))};
  }

 private:
  RigidBodyId add_solid(const Obstacle& obstacle) override {
    const btVector3 half = to_bullet(0.5F * obstacle.size);
    std::shared_ptr<btCollisionShape> shape = std::make_shared<btBoxShape>(half);
    if (obstacle.shape == Obstacle::Shape::pole) shape = std::make_shared<btCylinderShape>(half);
    if (obstacle.shape == Obstacle::Shape::ramp) {
      const auto hull = std::make_shared<btConvexHullShape>();
      for (const Vec3 corner : obstacle.wedge()) hull->addPoint(to_bullet(corner));
      shape = hull;
    }
    shape->setMargin(0.005F);
    const int longest = obstacle.size.x > obstacle.size.z ? 0 : 2;
    const bool is_long = shape->getShapeType() == BOX_SHAPE_PROXYTYPE &&
                         obstacle.size[longest] > 3.0F * LongBox::piece_length;
    if (is_long) shape = std::make_shared<LongBox>(obstacle.size, longest);
    const RigidBodyId id = add_body(shape, obstacle.pose, obstacle.size, obstacle.mass, Vec3(0.0F));
    btRigidBody& body = *things_.at(id).body;
    if (is_long) {
      body.setCollisionFlags(body.getCollisionFlags() |
                             btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
      gContactAddedCallback = LongBox::hide_seams;
    }
    if (obstacle.shape == Obstacle::Shape::rail)
      body.setFriction(rail_friction / std::sqrt(friction));
    return id;
  }

  /// A brake is an impulse for each sub-step, of `seconds`.
  void set_wheels(const Thing& car, float seconds) const {
    for (std::size_t index = 0; index < car.duties.size(); ++index) {
      const WheelDuty& duty = car.duties[index];
      btWheelInfo& wheel = car.vehicle->getWheelInfo(static_cast<int>(index));
      const float mass = car.body->getMass();
      const float handbrake = duty.is_front ? 0.0F : car.drive.handbrake;
      const float brake = std::max(car.drive.brake, handbrake);
      const WorldPoint contact = bullet::point_from_bullet(wheel.m_raycastInfo.m_contactPointWS);
      wheel.m_steering = duty.is_front ? car.drive.steer : 0.0F;
      // Bullet limits a tyre's force only while it is also pushed sideways.
      const float grip = contact.y < 0.01 ? grip_at(ground_, contact) : 1.0F;
      const float push = std::clamp(car.drive.push, -9.81F * grip, 9.81F * grip);
      wheel.m_brake = brake * 10.0F * grip * mass * seconds / static_cast<float>(car.duties.size());
      wheel.m_engineForce = brake > 0.0F ? 0.0F : push * mass * duty.push_share;
      wheel.m_frictionSlip = (1.0F - 0.45F * handbrake) * grip;
    }
  }

  static btTransform transform_of(const Pose& pose, Vec3 centre_of_mass) {
    return btTransform(to_bullet(pose.rotation), point_to_bullet(pose.to_world(centre_of_mass)));
  }

  RigidBodyId add_body(std::shared_ptr<btCollisionShape> shape, const Pose& pose, Vec3 size,
                       float mass, Vec3 centre_of_mass) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape.get(),
                                                  to_bullet(box_inertia(size, mass)));
    info.m_startWorldTransform = transform_of(pose, centre_of_mass);
    // Bullet multiplies those of the two bodies.
    info.m_friction = std::sqrt(friction);
    info.m_restitution = std::sqrt(restitution);
    auto body = std::make_unique<btRigidBody>(info);
    world_.addRigidBody(body.get());
    const RigidBodyId id = physics_.wrap(*body, centre_of_mass);
    things_[id] = {std::move(shape), std::move(body), centre_of_mass};
    return id;
  }

  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
  bullet::Physics physics_{
      world_, {}, [this](const btCollisionObject& object, WorldPoint point) {
        const auto matches = [&](const auto& entry) { return entry.second.body.get() == &object; };
        return material_at(std::ranges::find_if(things_, matches)->first, point);
      }};
  std::vector<std::unique_ptr<btTypedConstraint>> hitches_;
  std::map<RigidBodyId, Thing> things_;
  RigidBodyId ground_;
};

}  // namespace

std::unique_ptr<Arena> make_bullet_arena() { return std::make_unique<BulletArena>(); }

}  // namespace crumple::app
