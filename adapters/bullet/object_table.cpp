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
  body.row.id = {made_bit | next_id_++ << 32U | slot};
  return body;
}

void ObjectTable::destroy(const MadeBody& body) {
  free_.push_back(static_cast<std::uint32_t>(body.getUserIndex3()));
  made_[free_.back()].reset();
}

MadeBody* ObjectTable::made(RigidBodyId id) const {
  const std::size_t slot = id.value & 0xffffffffU;
  const bool exists =
      (id.value & made_bit) != 0 && slot < made_.size() && made_[slot] && made_[slot]->row.id == id;
  return exists ? made_[slot].get() : nullptr;
}

MadeBody* ObjectTable::made(const btCollisionObject& object) const {
  const auto slot = static_cast<std::size_t>(object.getUserIndex3());
  return slot < made_.size() && made_[slot].get() == &object ? made_[slot].get() : nullptr;
}

BodyKind ObjectTable::kind(const btCollisionObject& object) const {
  if (const MadeBody* body = made(object)) return body->kind;
  const BodyKind given = kind_of_ ? kind_of_(object) : BodyKind::world;
  if (given == BodyKind::world && is_watched(object)) return place_of(object)->row.kind;
  if (kind_of_) return given;
  const btBroadphaseProxy* proxy = object.getBroadphaseHandle();
  const bool is_character =
      proxy != nullptr && proxy->m_collisionFilterGroup == btBroadphaseProxy::CharacterFilter;
  return is_character ? BodyKind::character : BodyKind::world;
}

Collider ObjectTable::collider(const btCollisionObject& object) const {
  if (const MadeBody* body = made(object))
    return {body->row.id, body->kind, object.isStaticObject()};
  const Place* place = place_of(object);
  return {place == nullptr ? RigidBodyId{} : place->row.id, kind(object), object.isStaticObject()};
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
  if (one != nullptr && one->double_of != nullptr) return response == Response::first_pushes;
  if (other != nullptr && other->double_of != nullptr) return response == Response::second_pushes;
  return response == Response::solid;
}

ObjectRow& ObjectTable::row_of(const btCollisionObject& object) {
  if (MadeBody* body = made(object)) return body->row;
  if (place_of(object) == nullptr) {
    const RigidBodyId id{next_id_++};
    by_address_[&object] = &(places_[id.value] = {&object, object.getWorldArrayIndex(), {id}});
  }
  return by_address_.at(&object)->row;
}

bool ObjectTable::is_same(const Place& place, const btCollisionObject& object) {
  // Bullet's getter is not const.
  auto& listed = const_cast<btCollisionObject&>(object);
  for (int index = 0; index < listed.getNumObjectsWithoutCollision(); ++index) {
    if (listed.getObjectWithoutCollision(index) == place.mark) return true;
  }
  return place.mark == nullptr;
}

const ObjectTable::Place* ObjectTable::place_of(const btCollisionObject& object) const {
  const auto found = by_address_.find(&object);
  return found != by_address_.end() && is_same(*found->second, object) ? found->second : nullptr;
}

void ObjectTable::set_mark(RigidBodyId id, const btCollisionObject* mark) {
  const auto found = places_.find(id.value);
  btCollisionObject* object = find(id);
  if (found == places_.end() || object == nullptr) return;
  const btCollisionObject* earlier = std::exchange(found->second.mark, mark);
  object->setIgnoreCollisionCheck(mark != nullptr ? mark : earlier, mark != nullptr);
}

bool ObjectTable::is_watched(const btCollisionObject& object) const {
  const Place* place = place_of(object);
  return place != nullptr && place->row.watched;
}

ObjectRow* ObjectTable::row(RigidBodyId id) {
  if (MadeBody* body = made(id)) return &body->row;
  const auto found = places_.find(id.value);
  return found == places_.end() ? nullptr : &found->second.row;
}

btCollisionObject* ObjectTable::find(RigidBodyId id) const {
  if (MadeBody* body = made(id)) return body;
  const auto found = places_.find(id.value);
  if (found == places_.end()) return nullptr;
  const Place& place = found->second;
  btCollisionObjectArray& objects = world_.getCollisionObjectArray();
  const auto holds = [&](int index) {
    return index >= 0 && index < objects.size() && objects[index] == place.object;
  };
  if (!holds(place.index)) {
    place.index = objects.size() - 1;
    while (place.index >= 0 && !holds(place.index)) --place.index;
  }
  return place.index >= 0 && is_same(place, *place.object) ? objects[place.index] : nullptr;
}

void ObjectTable::prune() {
  if (places_.size() < 2 * static_cast<std::size_t>(world_.getNumCollisionObjects()) + 64) return;
  std::erase_if(places_, [&](const auto& entry) {
    const Place& place = entry.second;
    if (place.row.watched || find(place.row.id) != nullptr) return false;
    const auto known = by_address_.find(place.object);
    if (known != by_address_.end() && known->second == &place) by_address_.erase(known);
    return true;
  });
}

}  // namespace crumple::bullet
