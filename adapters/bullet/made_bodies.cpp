// The shapes and bodies that Crumple makes.

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <cassert>

#include "state.h"

namespace crumple::bullet {
namespace {

using Groups = btBroadphaseProxy;

void place(btRigidBody& body, const btTransform& transform, const btVector3& linear,
           const btVector3& angular) {
  body.setLinearVelocity(linear);
  body.setAngularVelocity(angular);
  body.setCenterOfMassTransform(transform);
}

void sync_proxy(MadeBody& proxy_body) {
  const btRigidBody* source = btRigidBody::upcast(proxy_body.proxy_for);
  const btVector3 still(0, 0, 0);
  place(proxy_body, proxy_body.proxy_for->getWorldTransform(),
        source == nullptr ? still : source->getLinearVelocity(),
        source == nullptr ? still : source->getAngularVelocity());
}

btRigidBody* dynamic_body(btCollisionObject* object) {
  const bool moves = object != nullptr && !object->isStaticOrKinematicObject() &&
                     object->getBroadphaseHandle() != nullptr;
  return moves ? btRigidBody::upcast(object) : nullptr;
}

/// A game draws a body from its motion state, which Bullet writes only in its own step.
void show_motion(btDynamicsWorld& world, btRigidBody& body) {
  if (body.getMotionState() == nullptr) return;
  body.setInterpolationLinearVelocity(body.getLinearVelocity());
  body.setInterpolationAngularVelocity(body.getAngularVelocity());
  if (world.getWorldType() == BT_SIMPLE_DYNAMICS_WORLD) {
    body.getMotionState()->setWorldTransform(body.getWorldTransform());
  } else {
    static_cast<btDiscreteDynamicsWorld&>(world).synchronizeSingleMotionState(&body);
  }
}

}  // namespace

HiddenBodyFilter::HiddenBodyFilter(btOverlappingPairCache& pairs, const ObjectTable& objects)
    : pairs_(pairs), objects_(objects), next_(pairs.getOverlapFilterCallback()) {
  pairs.setOverlapFilterCallback(this);
}

HiddenBodyFilter::~HiddenBodyFilter() {
  if (pairs_.getOverlapFilterCallback() == this) pairs_.setOverlapFilterCallback(next_);
}

bool HiddenBodyFilter::needBroadphaseCollision(btBroadphaseProxy* first,
                                               btBroadphaseProxy* second) const {
  const auto unhidden = [&](btBroadphaseProxy proxy) {
    const MadeBody* body =
        objects_.made(*static_cast<const btCollisionObject*>(proxy.m_clientObject));
    if (body != nullptr && body->proxy_for == nullptr)
      proxy.m_collisionFilterMask |= Groups::DefaultFilter;
    return proxy;
  };
  btBroadphaseProxy one = unhidden(*first);
  btBroadphaseProxy other = unhidden(*second);
  if (next_ != nullptr) {
    return next_->needBroadphaseCollision(
        one.m_collisionFilterMask == first->m_collisionFilterMask ? first : &one,
        other.m_collisionFilterMask == second->m_collisionFilterMask ? second : &other);
  }
  return (one.m_collisionFilterGroup & other.m_collisionFilterMask) != 0 &&
         (other.m_collisionFilterGroup & one.m_collisionFilterMask) != 0;
}

void Physics::State::updateAction(btCollisionWorld* /*world*/, btScalar seconds) {
  stepped += seconds;
  for (auto& [id, joint] : joints) {
    joint.impulse += joint.feedback.m_appliedForceBodyA * seconds;
    joint.feedback.m_appliedForceBodyA.setZero();
    if (joint.impulse.length() > joint.most_impulse) joint.constraint->setEnabled(false);
  }
  if (pushable_count == 0) return;
  for (auto& [id, each] : watched) {
    if (each.proxy_body->isInWorld()) sync_proxy(*each.proxy_body);
  }
}

void Physics::State::prepare_step() {
  stepped = 0;
  for (auto& [id, joint] : joints) {
    joint.impulse.setZero();
    joint.constraint->setEnabled(true);
  }
  for (auto& [id, each] : watched) {
    MadeBody& proxy_body = *each.proxy_body;
    const bool is_needed = pushable_count > 0 && objects.find({id}) != nullptr;
    if (!is_needed || proxy_body.getCollisionShape() != each.object->getCollisionShape())
      remove_from_world(proxy_body);
    if (!is_needed) continue;
    sync_proxy(proxy_body);
    if (proxy_body.isInWorld()) continue;
    proxy_body.setCollisionShape(each.object->getCollisionShape());
    proxy_body.setMassProps(1e4F, {1e4F, 1e4F, 1e4F});
    proxy_body.setFriction(each.object->getFriction());
    proxy_body.setFlags(BT_DISABLE_WORLD_GRAVITY);
    proxy_body.forceActivationState(DISABLE_DEACTIVATION);
    world.addRigidBody(&proxy_body, Groups::DebrisFilter, Groups::DebrisFilter);
  }

  // Bullet goes on solving the points of a pair that it no longer tests.
  btDispatcher& dispatcher = *world.getDispatcher();
  for (int index = 0; index < dispatcher.getNumManifolds(); ++index) {
    btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(index);
    if (manifold.getNumContacts() == 0 ||
        objects.collide(*manifold.getBody0(), *manifold.getBody1()))
      continue;
    manifold.clearManifold();
    manifold.getBody0()->activate();
    manifold.getBody1()->activate();
  }
}

void Physics::State::remove_from_world(MadeBody& body) {
  if (!body.isInWorld()) return;
  struct Waker final : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy* proxy) override {
      static_cast<const btCollisionObject*>(proxy->m_clientObject)->activate();
      return true;
    }
  } waker;
  const btBroadphaseProxy& proxy = *body.getBroadphaseHandle();
  world.getBroadphase()->aabbTest(proxy.m_aabbMin, proxy.m_aabbMax, waker);
  world.removeRigidBody(&body);
  pushable_count -= body.may_be_pushed ? 1 : 0;
}

void Physics::State::add_to_world(MadeBody& body, const BodySetup& setup) {
  body.kind = setup.kind;
  if (setup.motion == BodySetup::Motion::absent) return;
  const bool moves = setup.motion == BodySetup::Motion::dynamic;
  const MadeShape& shape = made_shapes.at(setup.shape.value);
  body.is_hidden = setup.is_hidden;
  body.may_be_pushed = setup.may_be_pushed;
  body.info.centre_of_mass = shape.centre_of_mass;
  body.shape = shape.shape;
  body.setCollisionShape(shape.shape.get());
  body.setMassProps(moves ? setup.mass : 0.0F, to_bullet(moves ? setup.inertia : Vec3(0.0F)));
  // Bullet multiplies those of the two bodies, and its damping is the share lost in a whole second.
  body.setFriction(std::sqrt(setup.friction));
  body.setRestitution(std::sqrt(setup.restitution));
  body.setDamping(1.0F - std::exp(-setup.drag), 1.0F - std::exp(-setup.drag));
  body.setSleepingThresholds(0.05F, 0.05F);
  place(body, transform_of(setup.pose, shape.centre_of_mass),
        to_bullet(moves ? setup.linear_velocity : Vec3(0.0F)),
        to_bullet(moves ? setup.angular_velocity : Vec3(0.0F)));
  body.clearForces();
  body.forceActivationState(ACTIVE_TAG);
  body.setDeactivationTime(0);
  pushable_count += body.may_be_pushed ? 1 : 0;

  if (setup.is_hidden && !hidden_body_filter)
    hidden_body_filter.emplace(*world.getPairCache(), objects);
  const int moving = setup.kind == BodyKind::debris ? Groups::DebrisFilter : Groups::DefaultFilter;
  // A character controller sweeps, and asks no body whether it collides.
  const bool passes_characters =
      objects.respond({body.info.id, body.kind, !moves}, &body, {.kind = BodyKind::character},
                      nullptr) != Response::solid;
  const int left_out = (moves ? 0 : Groups::StaticFilter) |
                       (setup.is_hidden ? Groups::DefaultFilter : 0) |
                       (passes_characters ? Groups::CharacterFilter : 0);
  world.addRigidBody(&body, moves ? moving : Groups::StaticFilter, Groups::AllFilter & ~left_out);
}

void Physics::update_contacts(const ContactUpdate& update) {
  set_rules(nullptr);
  for (const BodyRule& rule : update.rules) {
    MadeBody* body = state_->objects.made(rule.body);
    assert(body != nullptr);
    body->rule = rule;
  }
  if (update.ignored)
    state_->objects.ignored.assign(update.ignored->begin(), update.ignored->end());
  if (update.yielding) set_yielding(*update.yielding);
}

void Physics::set_rules(const ContactRules* rules) { state_->objects.asked_rules = rules; }

Result<ShapeId> Physics::create_shape(std::span<const Block> blocks, Vec3 centre_of_mass) {
  state_->made_shapes[state_->next_id] = {shape_of_blocks(blocks, centre_of_mass), centre_of_mass};
  return ShapeId{state_->next_id++};
}

void Physics::destroy_shape(ShapeId shape) { state_->made_shapes.erase(shape.value); }

Result<void> Physics::create_bodies(std::span<const BodySetup> setups,
                                    std::span<RigidBodyId> made) {
  assert(made.size() >= setups.size());
  for (std::size_t index = 0; index < setups.size(); ++index) {
    MadeBody& body = state_->objects.make();
    state_->add_to_world(body, setups[index]);
    made[index] = body.info.id;
  }
  return {};
}

void Physics::destroy_bodies(std::span<const RigidBodyId> bodies) {
  for (const RigidBodyId id : bodies) {
    assert(state_->objects.made(id) != nullptr);
    MadeBody& body = *state_->objects.made(id);
    state_->remove_from_world(body);
    state_->objects.destroy(body);
  }
}

void Physics::set_up(RigidBodyId body, const BodySetup& setup) {
  assert(state_->objects.made(body) != nullptr);
  MadeBody& made = *state_->objects.made(body);
  state_->remove_from_world(made);
  state_->add_to_world(made, setup);
}

void Physics::set_pose(RigidBodyId body, const Pose& pose) {
  btRigidBody* rigid = dynamic_body(unwrap(body));
  if (rigid == nullptr) return;
  rigid->setCenterOfMassTransform(transform_of(pose, state_->objects.info(body)->centre_of_mass));
  rigid->activate();
  state_->world.updateSingleAabb(rigid);
  show_motion(state_->world, *rigid);
}

void Physics::set_velocity(RigidBodyId body, Vec3 linear, Vec3 angular) {
  btRigidBody* rigid = dynamic_body(unwrap(body));
  if (rigid == nullptr) return;
  rigid->setLinearVelocity(to_bullet(linear));
  rigid->setAngularVelocity(to_bullet(angular));
  rigid->activate();
  show_motion(state_->world, *rigid);
}

}  // namespace crumple::bullet
