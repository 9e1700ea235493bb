#include "object_table.h"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>

namespace crumple::bullet {

ObjectTable::Row& ObjectTable::row_of(const btCollisionObject& object) {
  const auto [entry, is_new] = rows_.try_emplace(&object);
  if (is_new) {
    entry->second.id = {next_id_++};
    places_[entry->second.id.value] = {&object, object.getWorldArrayIndex()};
  }
  return entry->second;
}

bool ObjectTable::is_watched(const btCollisionObject& object) const {
  const auto found = rows_.find(&object);
  return found != rows_.end() && found->second.watched;
}

ObjectTable::Row* ObjectTable::row(RigidBodyId id) {
  const auto found = places_.find(id.value);
  return found == places_.end() ? nullptr : &rows_.at(found->second.object);
}

btCollisionObject* ObjectTable::find(RigidBodyId id) const {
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
  return place.index >= 0 ? objects[place.index] : nullptr;
}

void ObjectTable::prune() {
  if (rows_.size() < 2 * static_cast<std::size_t>(world_.getNumCollisionObjects()) + 64) return;
  std::erase_if(rows_, [&](const auto& entry) {
    const Row& row = entry.second;
    return !row.watched && find(row.id) == nullptr && places_.erase(row.id.value) != 0;
  });
}

}  // namespace crumple::bullet
