#include "crumple/jolt.h"
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <utility>

#include "failure.h"
#include "lab/arena.h"

namespace crumple::app {
namespace {

using jolt::from_jolt;
using jolt::point_to_jolt;
using jolt::to_jolt;

constexpr JPH::ObjectLayer fixed_layer = 0;
constexpr JPH::ObjectLayer moving_layer = 1;
/// The scenery that a scenario may place, and room for all else.
constexpr JPH::uint most_bodies = Arena::most_scenery + 16384;

/// Jolt's own global state, which must exist before any of its objects.
struct Library {
  Library() {
    static const bool started = [] {
      JPH::RegisterDefaultAllocator();
      JPH::Factory::sInstance = new JPH::Factory;
      JPH::RegisterTypes();
      return true;
    }();
    static_cast<void>(started);
  }
};

JPH::Ref<JPH::WheelSettingsWV> settings_of(const authoring::Wheel& wheel, const WheelDuty& duty,
                                           float load) {
  const Suspension spring(wheel);
  JPH::Ref settings = new JPH::WheelSettingsWV;
  settings->mPosition = to_jolt(wheel.centre + Vec3(0, spring.rest_length, 0));
  settings->mRadius = wheel.radius;
  settings->mWidth = wheel.width;
  settings->mSuspensionMinLength = spring.rest_length - spring.bump;
  settings->mSuspensionMaxLength = spring.rest_length + spring.sag;
  settings->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping,
                                 load * spring.frequency() * spring.frequency(),
                                 2.0F * Suspension::damping_ratio * load * spring.frequency()};
  settings->mInertia = 0.025F * load * wheel.radius * wheel.radius;
  // Jolt's own curve has no grip until the tyre slips, which wastes torque in a long step.
  settings->mLongitudinalFriction.mPoints = {{0.0F, 1.2F}, {0.06F, 1.2F}, {0.2F, 1.0F}};
  settings->mAngularDamping = 0.1F;
  settings->mMaxSteerAngle = duty.is_front ? Arena::full_lock : 0.0F;
  settings->mMaxBrakeTorque = (duty.is_front ? 12.5F : 6.5F) * load * wheel.radius;
  settings->mMaxHandBrakeTorque = duty.is_front ? 0.0F : 25.0F * load * wheel.radius;
  return settings;
}

JPH::ShapeRefC shape_of(const Obstacle& obstacle) {
  const Vec3 half = 0.5F * obstacle.size;
  if (obstacle.shape == Obstacle::Shape::pole)
    return new JPH::CylinderShape(half.y, half.x, 0.005F);
  if (obstacle.shape != Obstacle::Shape::ramp) return new JPH::BoxShape(to_jolt(half), 0.005F);
  JPH::ConvexHullShapeSettings hull;
  hull.mMaxConvexRadius = 0.005F;
  for (const Vec3 corner : obstacle.wedge()) hull.mPoints.push_back(to_jolt(corner));
  const JPH::ShapeSettings::ShapeResult made = hull.Create();
  if (made.HasError())
    throw RunFailed(std::string("Jolt refused a ramp: ").append(made.GetError()));
  return made.Get();
}

struct JoltCar {
  JPH::Ref<JPH::VehicleConstraint> vehicle;
  std::vector<WheelDuty> duties;
  float mass = 0.0F;
  Drive drive;

  /// The wheels are turned directly, as by electric motors. Each gives up as it starts to spin.
  void push(float seconds) const {
    const JPH::Body& body = *vehicle->GetVehicleBody();
    const float speed = body.GetLinearVelocity().Dot(body.GetRotation().RotateAxisZ());
    for (std::size_t index = 0; index < duties.size(); ++index) {
      auto& wheel = static_cast<JPH::WheelWV&>(*vehicle->GetWheels()[index]);
      const float radius = wheel.GetSettings()->mRadius;
      const float spin =
          (wheel.GetAngularVelocity() * radius - speed) * std::copysign(1.0F, drive.push);
      const float force = drive.push * mass * duties[index].push_share;
      wheel.ApplyTorque(force * radius * std::clamp(2.0F - spin / 3.0F, 0.0F, 1.0F), seconds);
    }
  }

  /// The rear holds a little better than the front, until the handbrake lets it go.
  float side_grip(std::size_t wheel) const {
    return duties[wheel].is_front ? 0.92F : 1.0F - 0.55F * drive.handbrake;
  }
};

class JoltArena final : Library, public Arena {
 public:
  JoltArena() {
    broad_phase_.MapObjectToBroadPhaseLayer(fixed_layer, JPH::BroadPhaseLayer(0));
    broad_phase_.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(1));
    system_.Init(most_bodies, 0, 32768, 8192, broad_phase_, broad_phase_filter_, pair_filter_);
    const JPH::ShapeRefC plane = new JPH::PlaneShape({JPH::Vec3::sAxisY(), 0.0F}, nullptr, 1e6F);
    ground_ = jolt::Physics::wrap(add_body(plane, {}, Vec3(1.0F), 0.0F).GetID());
  }
  ~JoltArena() override {
    for (const auto& [id, car] : cars_) system_.RemoveStepListener(car.vehicle);
    for (const JPH::Ref<JPH::Constraint>& constraint : system_.GetConstraints())
      system_.RemoveConstraint(constraint);
  }

  Physics& physics() override { return physics_; }
  RigidBodyId ground() const override { return ground_; }
  void attach_wheels(RigidBodyId /*car*/) override {}

  RigidBodyId add_car(const authoring::Vehicle& vehicle, const Pose& pose) override {
    const JPH::ShapeRefC shape = or_throw<RunFailed>(
        jolt::make_shape(vehicle.definition.description().collision, vehicle.centre_of_mass));
    JPH::Body& body = add_body(shape, pose, vehicle.size, vehicle.mass);
    const RigidBodyId id = jolt::Physics::wrap(body.GetID());
    if (vehicle.wheels.empty()) return id;

    JoltCar& car = cars_[id];
    car.mass = vehicle.mass;
    JPH::VehicleConstraintSettings settings;
    const float load = vehicle.mass / static_cast<float>(vehicle.wheels.size());
    for (const authoring::Wheel& wheel : vehicle.wheels) {
      settings.mWheels.emplace_back(
          settings_of(wheel, car.duties.emplace_back(vehicle, wheel), load).GetPtr());
    }
    const JPH::Ref controller = new JPH::WheeledVehicleControllerSettings;
    controller->mDifferentials.emplace_back().mLeftWheel = 0;
    settings.mController = controller.GetPtr();
    car.vehicle = new JPH::VehicleConstraint(body, settings);
    car.vehicle->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(moving_layer));
    car.vehicle->SetPostStepCallback(
        [&car](auto& /*vehicle*/, const auto& step) { car.push(step.mDeltaTime); });
    car.vehicle->SetCombineFriction([this, &car](JPH::uint wheel, float& along, float& sideways,
                                                 const JPH::Body& ground,
                                                 const JPH::SubShapeID& /*part*/) {
      const float grip =
          grip_at(jolt::Physics::wrap(ground.GetID()),
                  jolt::point_from_jolt(car.vehicle->GetWheel(wheel)->GetContactPosition()));
      along *= grip;
      sideways *= grip * car.side_grip(wheel);
    });
    system_.AddConstraint(car.vehicle);
    system_.AddStepListener(car.vehicle);
    return id;
  }

  RigidBodyId add_mesh(std::span<const Vec3> corners) override {
    JPH::TriangleList triangles;
    for (std::size_t at = 0; at + 2 < corners.size(); at += 3)
      triangles.emplace_back(to_jolt(corners[at]), to_jolt(corners[at + 1]),
                             to_jolt(corners[at + 2]));
    const JPH::ShapeSettings::ShapeResult made = JPH::MeshShapeSettings(triangles).Create();
    if (made.HasError())
      throw RunFailed(std::string("Jolt refused a mesh: ").append(made.GetError()));
    return jolt::Physics::wrap(add_body(made.Get(), {}, Vec3(1.0F), 0.0F).GetID());
  }

  void hitch(RigidBodyId car, Vec3 ball, RigidBodyId trailer, Vec3 cup) override {
    JPH::BodyInterface& bodies = system_.GetBodyInterface();
    JPH::PointConstraintSettings settings;
    settings.mPoint1 = bodies.GetWorldTransform(jolt::Physics::unwrap(car)) * to_jolt(ball);
    settings.mPoint2 = bodies.GetWorldTransform(jolt::Physics::unwrap(trailer)) * to_jolt(cup);
    system_.AddConstraint(bodies.CreateConstraint(&settings, jolt::Physics::unwrap(car),
                                                  jolt::Physics::unwrap(trailer)));
  }

  void launch(RigidBodyId body, const Pose& pose, Vec3 velocity) override {
    system_.GetBodyInterface().SetPositionRotationAndVelocity(
        jolt::Physics::unwrap(body), point_to_jolt(pose.position), to_jolt(pose.rotation),
        to_jolt(velocity), JPH::Vec3::sZero());
    system_.GetBodyInterface().ActivateBody(jolt::Physics::unwrap(body));
    if (!cars_.contains(body)) return;
    for (JPH::Wheel* wheel : cars_[body].vehicle->GetWheels()) {
      wheel->SetAngularVelocity(pose.direction_to_body(velocity).z / wheel->GetSettings()->mRadius);
    }
  }

  void make_kinematic(RigidBodyId id) override {
    remove_wheels(id);
    system_.GetBodyInterface().SetMotionType(jolt::Physics::unwrap(id), JPH::EMotionType::Kinematic,
                                             JPH::EActivation::Activate);
  }

  void destroy_car(RigidBodyId id) override {
    remove_wheels(id);
    system_.GetBodyInterface().RemoveBody(jolt::Physics::unwrap(id));
    system_.GetBodyInterface().DestroyBody(jolt::Physics::unwrap(id));
  }

  void move_all(Vec3 by) override {
    JPH::BodyIDVector all;
    system_.GetBodies(all);
    JPH::BodyInterface& bodies = system_.GetBodyInterface();
    for (const JPH::BodyID body : all)
      bodies.SetPosition(body, bodies.GetPosition(body) + to_jolt(by),
                         JPH::EActivation::DontActivate);
  }

  void drive(RigidBodyId id, const Drive& drive) override {
    if (!cars_.contains(id)) return;
    JoltCar& car = cars_[id];
    if (std::exchange(car.drive, drive) != drive || drive.push != 0.0F) {
      system_.GetBodyInterface().ActivateBody(jolt::Physics::unwrap(id));
    }
    static_cast<JPH::WheeledVehicleController*>(car.vehicle->GetController())
        ->SetDriverInput(0.0F, -drive.steer / full_lock, drive.brake, drive.handbrake);
  }

  void step(float seconds) override {
    if (system_.Update(seconds, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None) {
      throw RunFailed("Jolt ran out of room for contacts");
    }
  }

  void set_threads(int count) override { jobs_.SetNumThreads(count - 1); }

  Pose wheel_place(RigidBodyId car, std::size_t wheel) const override {
    const JPH::Mat44 place = cars_.at(car).vehicle->GetWheelLocalTransform(
        static_cast<JPH::uint>(wheel), -JPH::Vec3::sAxisX(), JPH::Vec3::sAxisY());
    return {WorldPoint(from_jolt(place.GetTranslation())), from_jolt(place.GetQuaternion())};
  }

 private:
  void remove_wheels(RigidBodyId id) {
    const auto car = cars_.find(id);
    if (car == cars_.end()) return;
    system_.RemoveStepListener(car->second.vehicle);
    system_.RemoveConstraint(car->second.vehicle);
    cars_.erase(car);
  }

  RigidBodyId add_solid(const Obstacle& obstacle) override {
    JPH::Body& body = add_body(shape_of(obstacle), obstacle.pose, obstacle.size, obstacle.mass);
    if (obstacle.shape == Obstacle::Shape::rail)
      body.SetFriction(rail_friction * rail_friction / friction);
    return jolt::Physics::wrap(body.GetID());
  }

  JPH::Body& add_body(const JPH::Shape* shape, const Pose& pose, Vec3 size, float mass) {
    const bool moves = mass > 0.0F;
    JPH::BodyCreationSettings settings(shape, point_to_jolt(pose.position), to_jolt(pose.rotation),
                                       moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                       moves ? moving_layer : fixed_layer);
    settings.mFriction = friction;
    settings.mRestitution = restitution;
    settings.mLinearDamping = 0.0F;
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = {mass, JPH::Mat44::sScale(to_jolt(box_inertia(size, mass)))};
    JPH::Body* body = system_.GetBodyInterface().CreateBody(settings);
    if (body == nullptr) throw RunFailed("Jolt has no room for another body");
    system_.GetBodyInterface().AddBody(
        body->GetID(), moves ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
    return *body;
  }

  JPH::BroadPhaseLayerInterfaceTable broad_phase_{2, 2};
  JPH::ObjectVsBroadPhaseLayerFilter broad_phase_filter_;
  JPH::ObjectLayerPairFilter pair_filter_;
  JPH::TempAllocatorImplWithMallocFallback scratch_{16U << 20U};
  JPH::JobSystemThreadPool jobs_{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 1};
  JPH::PhysicsSystem system_;
  jolt::Physics physics_{
      system_,
      jolt::Layers{fixed_layer, moving_layer},
      {},
      [this](const JPH::Body& body, const JPH::SubShapeID& /*part*/, WorldPoint point) {
        return material_at(jolt::Physics::wrap(body.GetID()), point);
      }};
  std::map<RigidBodyId, JoltCar> cars_;
  RigidBodyId ground_;
};

}  // namespace

std::unique_ptr<Arena> make_jolt_arena() { return std::make_unique<JoltArena>(); }

}  // namespace crumple::app
