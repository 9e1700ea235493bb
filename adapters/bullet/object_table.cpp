#include "object_table.h"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>

#include <utility>

namespace crumple::bullet {

namespace {

constexpr std::uint64_t made_bit = std::uint64_t{1} << 63U;

}  // namespace

MadeBody::MadeBody(const ObjectTable& objects)
    : btRigidBody(0.0F, nullptr, nullptr), objects_(objects) {
  m_checkCollideWith = 1;
}

bool MadeBody::checkCollideWithOverride(const btCollisionObject* other) const {
  return objects_.collide(*this, *other);
}

MadeBody& ObjectTable::make() {
  if (free_.empty()) {
    free_.push_back(static_cast<std::uint32_t>(made_.size()));
    made_.emplace_back();
  }
  const std::uint32_t slot = free_.back();
  free_.pop_back();
  MadeBody& body = *(made_[slot] = std::make_unique<MadeBody>(*this));
  body.setUserIndex3(static_cast<int>(slot));
  body.info.id = {made_bit | next_id_++ << 32U | slot};
  return body;
}

void ObjectTable::destroy(const MadeBody& body) {
  free_.push_back(static_cast<std::uint32_t>(body.getUserIndex3()));
  made_[free_.back()].reset();
}

MadeBody* ObjectTable::made(RigidBodyId id) const {
  const std::size_t slot = id.value & 0xffffffffU;
  const bool exists = (id.value & made_bit) != 0 && slot < made_.size() && made_[slot] &&
                      made_[slot]->info.id == id;
  return exists ? made_[slot].get() : nullptr;
}

MadeBody* ObjectTable::made(const btCollisionObject& object) const {
  const auto slot = static_cast<std::size_t>(object.getUserIndex3());
  return slot < made_.size() && made_[slot].get() == &object ? made_[slot].get() : nullptr;
}

BodyKind ObjectTable::kind(const btCollisionObject& object) const {
  if (const MadeBody* body = made(object)) return body->kind;
  const BodyKind given = kind_of_ ? kind_of_(object) : BodyKind::world;
  if (given == BodyKind::world && is_watched(object)) return game_object_of(object)->info.kind;
  if (kind_of_) return given;
  const btBroadphaseProxy* proxy = object.getBroadphaseHandle();
  const bool is_character =
      proxy != nullptr && proxy->m_collisionFilterGroup == btBroadphaseProxy::CharacterFilter;
  return is_character ? BodyKind::character : BodyKind::world;
}

Collider ObjectTable::collider(const btCollisionObject& object) const {
  if (const MadeBody* body = made(object))
    return {body->info.id, body->kind, object.isStaticObject()};
  const GameObject* known_object = game_object_of(object);
  return {known_object == nullptr ? RigidBodyId{} : known_object->info.id, kind(object),
          object.isStaticObject()};
}

Response ObjectTable::respond(const Collider& first, const MadeBody* first_made,
                              const Collider& second, const MadeBody* second_made) const {
  if (asked_rules != nullptr) return asked_rules->respond(first, second);
  static constexpr BodyRule solid{};
  return response_of(first, first_made != nullptr ? first_made->rule : solid, second,
                     second_made != nullptr ? second_made->rule : solid, ignored);
}

bool ObjectTable::collide(const btCollisionObject& first, const btCollisionObject& second) const {
  const MadeBody* one = made(first);
  const MadeBody* other = made(second);
  if (one == nullptr && other == nullptr) return true;
  const Response response = respond(collider(first), one, collider(second), other);
  if (one != nullptr && one->proxy_for != nullptr) return response == Response::first_pushes;
  if (other != nullptr && other->proxy_for != nullptr) return response == Response::second_pushes;
  return response == Response::solid;
}

ObjectInfo& ObjectTable::info_of(const btCollisionObject& object) {
  if (MadeBody* body = made(object)) return body->info;
  if (game_object_of(object) == nullptr) {
    const RigidBodyId id{next_id_++};
    by_address_[&object] =
        &(game_objects_[id.value] = {&object, object.getWorldArrayIndex(), {id}});
  }
  return by_address_.at(&object)->info;
}

bool ObjectTable::is_same(const GameObject& known_object, const btCollisionObject& object) {
  // Bullet's getter is not const.
  auto& listed = const_cast<btCollisionObject&>(object);
  for (int index = 0; index < listed.getNumObjectsWithoutCollision(); ++index) {
    if (listed.getObjectWithoutCollision(index) == known_object.mark) return true;
  }
  return known_object.mark == nullptr;
}

const ObjectTable::GameObject* ObjectTable::game_object_of(const btCollisionObject& object) const {
  const auto found = by_address_.find(&object);
  return found != by_address_.end() && is_same(*found->second, object) ? found->second : nullptr;
}

void ObjectTable::set_identity_mark(RigidBodyId id, const btCollisionObject* mark) {
  const auto found = game_objects_.find(id.value);
  btCollisionObject* object = find(id);
  if (found == game_objects_.end() || object == nullptr) return;
  const btCollisionObject* earlier = std::exchange(found->second.mark, mark);
  object->setIgnoreCollisionCheck(mark != nullptr ? mark : earlier, mark != nullptr);
}

bool ObjectTable::is_watched(const btCollisionObject& object) const {
  const GameObject* known_object = game_object_of(object);
  return known_object != nullptr && known_object->info.watched;
}

ObjectInfo* ObjectTable::info(RigidBodyId id) {
  if (MadeBody* body = made(id)) return &body->info;
  const auto found = game_objects_.find(id.value);
  return found == game_objects_.end() ? nullptr : &found->second.info;
}

btCollisionObject* ObjectTable::find(RigidBodyId id) const {
  if (MadeBody* body = made(id)) return body;
  const auto found = game_objects_.find(id.value);
  if (found == game_objects_.end()) return nullptr;
  const GameObject& known_object = found->second;
  btCollisionObjectArray& objects = world_.getCollisionObjectArray();
  const auto holds = [&](int index) {
    return index >= 0 && index < objects.size() && objects[index] == known_object.object;
  };
  if (!holds(known_object.index)) {
    known_object.index = objects.size() - 1;
    while (known_object.index >= 0 && !holds(known_object.index)) --known_object.index;
  }
  return known_object.index >= 0 && is_same(known_object, *known_object.object)
             ? objects[known_object.index]
             : nullptr;
}

void ObjectTable::prune() {
  if (game_objects_.size() < 2 * static_cast<std::size_t>(world_.getNumCollisionObjects()) + 64)
    return;
  std::erase_if(game_objects_, [&](const auto& entry) {
    const GameObject& known_object = entry.second;
    if (known_object.info.watched || find(known_object.info.id) != nullptr) return false;
    const auto known = by_address_.find(known_object.object);
    if (known != by_address_.end() && known->second == &known_object) by_address_.erase(known);
    return true;
  });
}

}  // namespace crumple::bullet
