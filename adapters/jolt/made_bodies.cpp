// The shapes, bodies and joints that Crumple makes.

#include "state.h"
//
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>

#include <cassert>

namespace crumple::jolt {
namespace {

using Motion = BodySetup::Motion;

JPH::ObjectLayer layer_for(const BodySetup& setup, const Layers& layers) {
  if (setup.is_hidden) return layers.debris;
  return setup.motion == Motion::dynamic ? layers.moving : layers.fixed;
}

JPH::EMotionType type_for(const BodySetup& setup) {
  return setup.motion == Motion::dynamic ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static;
}

/// Sets friction, mass and velocities directly, so the body must be out of the simulation.
void apply_setup(JPH::Body& body, const BodySetup& setup) {
  body.SetFriction(setup.friction);
  body.SetRestitution(setup.restitution);
  if (!body.IsDynamic()) return;
  JPH::MotionProperties& motion = *body.GetMotionProperties();
  motion.SetInverseMass(1.0F / setup.mass);
  motion.SetInverseInertia(to_jolt(1.0F / setup.inertia), JPH::Quat::sIdentity());
  motion.SetLinearDamping(setup.drag);
  motion.SetAngularDamping(setup.drag);
  body.SetLinearVelocityClamped(to_jolt(setup.linear_velocity));
  body.SetAngularVelocityClamped(to_jolt(setup.angular_velocity));
}

/// Jolt wakes nothing when a body leaves.
void wake_around(JPH::BodyInterface& bodies, JPH::BodyID body) {
  JPH::AABox box = bodies.GetTransformedShape(body).GetWorldSpaceBounds();
  box.ExpandBy(JPH::Vec3::sReplicate(0.03F));
  bodies.ActivateBodiesInAABox(box, {}, {});
}

}  // namespace

void Physics::update_contacts(const ContactUpdate& update) {
  set_rules(nullptr);
  for (const BodyRule& rule : update.rules) state_->registry.set_rule(rule);
  if (update.ignored) state_->registry.set_ignored(*update.ignored);
  if (update.yielding) set_yielding(*update.yielding);
}

void Physics::set_rules(const ContactRules* rules) { state_->registry.asked_rules = rules; }

void Physics::set_yielding(std::span<const YieldingPair> pairs) {
  // Jolt would go on using what it found for a pair that has barely moved since.
  JPH::BodyInterface& bodies = state_->system.GetBodyInterface();
  for (const YieldingPair& pair : state_->registry.yielding())
    bodies.InvalidateContactCache(unwrap(pair.body));
  state_->registry.set_yielding(pairs);
  for (const YieldingPair& pair : pairs) bodies.InvalidateContactCache(unwrap(pair.body));
}

Result<ShapeId> Physics::create_shape(std::span<const Block> blocks, Vec3 centre_of_mass) {
  Result<JPH::ShapeRefC> shape = shape_of_blocks(blocks, centre_of_mass);
  if (!shape) return shape.error();
  state_->made_shapes[state_->next_id] = shape.value();
  return ShapeId{state_->next_id++};
}

void Physics::destroy_shape(ShapeId shape) { state_->made_shapes.erase(shape.value); }

Result<void> Physics::create_bodies(std::span<const BodySetup> setups,
                                    std::span<RigidBodyId> made) {
  assert(made.size() >= setups.size());
  const std::optional<Layers> layers = state_->layers;
  if (!layers) return Error{"the Jolt adapter does not know the game's layers: give it Layers"};
  JPH::BodyInterface& bodies = state_->system.GetBodyInterface();
  std::vector<JPH::BodyID> present;
  present.reserve(setups.size());
  for (std::size_t index = 0; index < setups.size(); ++index) {
    const BodySetup& setup = setups[index];
    JPH::BodyCreationSettings settings(
        state_->made_shapes.at(setup.shape.value), point_to_jolt(setup.pose.position),
        to_jolt(setup.pose.rotation).Normalized(), type_for(setup), layer_for(setup, *layers));
    settings.mAllowDynamicOrKinematic = setup.mass > 0.0F;
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = {1.0F, JPH::Mat44::sIdentity()};
    JPH::Body* body = bodies.CreateBody(settings);
    if (body == nullptr) {
      destroy_bodies(made.first(index));
      return Error{"Jolt has no room for " + std::to_string(setups.size()) +
                   " more bodies: raise its limit from " +
                   std::to_string(state_->system.GetMaxBodies())};
    }
    apply_setup(*body, setup);
    state_->registry.set_made(body->GetID(), &setup);
    state_->rollback.note_change(body->GetID());
    made[index] = wrap(body->GetID());
    if (setup.motion != Motion::absent) present.push_back(body->GetID());
  }
  state_->adder.add(present);
  return {};
}

void Physics::destroy_bodies(std::span<const RigidBodyId> bodies) {
  JPH::BodyInterface& engine = state_->system.GetBodyInterface();
  std::vector<JPH::BodyID> present;
  for (const RigidBodyId body : bodies) {
    if (!engine.IsAdded(unwrap(body))) continue;
    wake_around(engine, unwrap(body));
    present.push_back(unwrap(body));
  }
  if (!present.empty()) engine.RemoveBodies(present.data(), static_cast<int>(present.size()));
  for (const RigidBodyId body : bodies) {
    state_->registry.set_made(unwrap(body), nullptr);
    state_->rollback.note_change(unwrap(body));
    engine.DestroyBody(unwrap(body));
  }
}

void Physics::set_up(RigidBodyId body, const BodySetup& setup) {
  JPH::BodyInterface& bodies = state_->system.GetBodyInterface();
  const JPH::BodyID id = unwrap(body);
  assert(state_->registry.is_made(id));
  state_->rollback.note_change(id);
  if (bodies.IsAdded(id)) {
    wake_around(bodies, id);
    bodies.RemoveBody(id);
  }
  const std::optional<Layers> layers = state_->layers;
  if (setup.motion == Motion::absent || !layers) return;
  constexpr JPH::EActivation asleep = JPH::EActivation::DontActivate;
  bodies.SetShape(id, state_->made_shapes.at(setup.shape.value), false, asleep);
  bodies.SetMotionType(id, type_for(setup), asleep);
  bodies.SetObjectLayer(id, layer_for(setup, *layers));
  bodies.SetPositionAndRotation(id, point_to_jolt(setup.pose.position),
                                to_jolt(setup.pose.rotation).Normalized(), asleep);
  apply_setup(JPH::BodyLockWrite(state_->system.GetBodyLockInterface(), id).GetBody(), setup);
  state_->registry.set_made(id, &setup);
  bodies.InvalidateContactCache(id);
  state_->adder.add(id);
}

void Physics::set_pose(RigidBodyId body, const Pose& pose) {
  JPH::BodyInterface& bodies = state_->system.GetBodyInterface();
  if (bodies.GetMotionType(unwrap(body)) != JPH::EMotionType::Dynamic ||
      !bodies.IsAdded(unwrap(body)))
    return;
  bodies.SetPositionAndRotation(unwrap(body), point_to_jolt(pose.position),
                                to_jolt(pose.rotation).Normalized(), JPH::EActivation::Activate);
}

void Physics::set_velocity(RigidBodyId body, Vec3 linear, Vec3 angular) {
  JPH::BodyInterface& bodies = state_->system.GetBodyInterface();
  if (bodies.GetMotionType(unwrap(body)) != JPH::EMotionType::Dynamic ||
      !bodies.IsAdded(unwrap(body)))
    return;
  bodies.SetLinearAndAngularVelocity(unwrap(body), to_jolt(linear), to_jolt(angular));
}

Result<JointId> Physics::create_joint(const JointSetup& setup) {
  if (state_->shape_of(setup.body) == nullptr ||
      (setup.base && state_->shape_of(setup.base) == nullptr))
    return Error{"a body of the joint does not exist"};
  return state_->joints.create(setup);
}

JPH::Constraint* Physics::unwrap(JointId joint) const { return state_->joints.find(joint); }

void Physics::destroy_joint(JointId joint) { state_->joints.destroy(joint); }

float Physics::joint_load(JointId joint) const {
  const JPH::Constraint* constraint = unwrap(joint);
  if (constraint == nullptr || constraint->GetSubType() != JPH::EConstraintSubType::Hinge ||
      !constraint->IsActive() || state_->step == 0.0F) {
    return 0.0F;
  }
  return static_cast<const JPH::HingeConstraint*>(constraint)->GetTotalLambdaPosition().Length() /
         state_->step;
}

}  // namespace crumple::jolt
