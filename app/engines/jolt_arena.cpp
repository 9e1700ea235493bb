#include "crumple/jolt.h"
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>

#include <map>

#include "failure.h"
#include "lab/arena.h"

namespace crumple::app {
namespace {

using jolt::from_jolt;
using jolt::point_to_jolt;
using jolt::to_jolt;

constexpr JPH::ObjectLayer fixed_layer = 0;
constexpr JPH::ObjectLayer moving_layer = 1;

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

JPH::Ref<JPH::WheelSettingsWV> settings_of(const authoring::Wheel& wheel, float load) {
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
  settings->mMaxBrakeTorque = 12.0F * load * wheel.radius;
  return settings;
}

class JoltArena final : Library, public Arena {
 public:
  JoltArena() {
    broad_phase_.MapObjectToBroadPhaseLayer(fixed_layer, JPH::BroadPhaseLayer(0));
    broad_phase_.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(1));
    system_.Init(1024, 0, 8192, 8192, broad_phase_, broad_phase_filter_, pair_filter_);
    ground_ = add_obstacle({.size = {1000, 10, 1000}, .pose = {{0, -5, 0}}});
  }
  ~JoltArena() override {
    for (const auto& [id, vehicle] : vehicles_) {
      system_.RemoveStepListener(vehicle);
      system_.RemoveConstraint(vehicle);
    }
  }

  Physics& physics() override { return physics_; }
  RigidBodyId ground() const override { return ground_; }
  void attach_wheels(RigidBodyId /*car*/) override {}

  RigidBodyId add_obstacle(const Obstacle& obstacle) override {
    const Vec3 half = 0.5F * obstacle.size;
    JPH::ShapeRefC shape = new JPH::BoxShape(to_jolt(half), 0.005F);
    if (obstacle.shape == Obstacle::Shape::pole)
      shape = new JPH::CylinderShape(half.y, half.x, 0.005F);
    return jolt::Physics::wrap(
        add_body(shape, obstacle.pose, obstacle.size, obstacle.mass).GetID());
  }

  RigidBodyId add_car(const authoring::Vehicle& vehicle, const Pose& pose) override {
    const JPH::ShapeRefC shape = or_throw<RunFailed>(
        jolt::make_shape(vehicle.definition.description().collision, vehicle.centre_of_mass));
    JPH::Body& body = add_body(shape, pose, vehicle.size, vehicle.mass);
    const RigidBodyId id = jolt::Physics::wrap(body.GetID());
    if (vehicle.wheels.empty()) return id;

    JPH::VehicleConstraintSettings settings;
    for (const authoring::Wheel& wheel : vehicle.wheels) {
      settings.mWheels.emplace_back(
          settings_of(wheel, vehicle.mass / static_cast<float>(vehicle.wheels.size())).GetPtr());
    }
    const JPH::Ref controller = new JPH::WheeledVehicleControllerSettings;
    controller->mDifferentials.emplace_back().mLeftWheel = 0;
    settings.mController = controller.GetPtr();
    const JPH::Ref constraint = vehicles_[id] = new JPH::VehicleConstraint(body, settings);
    constraint->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(moving_layer));
    system_.AddConstraint(constraint);
    system_.AddStepListener(constraint);
    return id;
  }

  void launch(RigidBodyId body, const Pose& pose, Vec3 velocity) override {
    system_.GetBodyInterface().SetPositionRotationAndVelocity(
        jolt::Physics::unwrap(body), point_to_jolt(pose.position), to_jolt(pose.rotation),
        to_jolt(velocity), JPH::Vec3::sZero());
    if (!vehicles_.contains(body)) return;
    for (JPH::Wheel* wheel : vehicles_[body]->GetWheels()) {
      wheel->SetAngularVelocity(pose.direction_to_body(velocity).z / wheel->GetSettings()->mRadius);
    }
  }

  void set_brakes(RigidBodyId car, bool on) override {
    if (!vehicles_.contains(car)) return;
    static_cast<JPH::WheeledVehicleController*>(vehicles_[car]->GetController())
        ->SetBrakeInput(on ? 1.0F : 0.0F);
  }

  void step(float seconds) override {
    if (system_.Update(seconds, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None) {
      throw RunFailed("Jolt ran out of room for contacts");
    }
  }

  Pose wheel_place(RigidBodyId car, std::size_t wheel) const override {
    const JPH::Mat44 place = vehicles_.at(car)->GetWheelLocalTransform(
        static_cast<JPH::uint>(wheel), -JPH::Vec3::sAxisX(), JPH::Vec3::sAxisY());
    return {WorldPoint(from_jolt(place.GetTranslation())), from_jolt(place.GetQuaternion())};
  }

 private:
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
  jolt::Physics physics_{system_};
  std::map<RigidBodyId, JPH::Ref<JPH::VehicleConstraint>> vehicles_;
  RigidBodyId ground_;
};

}  // namespace

std::unique_ptr<Arena> make_jolt_arena() { return std::make_unique<JoltArena>(); }

}  // namespace crumple::app
