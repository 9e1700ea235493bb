#pragma once

#include <unordered_map>

#include "crumple/bullet.h"

class btCollisionWorld;

namespace crumple::bullet {

/// Gives ids to Bullet's objects, which have only addresses.
class ObjectTable {
 public:
  struct Row {
    RigidBodyId id;
    Vec3 centre_of_mass{0.0F};  ///< In body space.
    bool watched = false;
  };

  explicit ObjectTable(btCollisionWorld& world) : world_(world) {}

  /// Adds a row if there is none.
  Row& row_of(const btCollisionObject& object);
  bool is_watched(const btCollisionObject& object) const;
  /// Null if the object is not in the world, where it may have been deleted.
  btCollisionObject* find(RigidBodyId id) const;
  /// Null if the id was never given out or has been forgotten.
  Row* row(RigidBodyId id);
  /// Forgets objects that have left the world, once they outnumber those in it.
  void prune();

 private:
  struct Place {
    const btCollisionObject* object;
    mutable int index;  ///< Where in the world's array it was last seen.
  };

  btCollisionWorld& world_;
  std::unordered_map<const btCollisionObject*, Row> rows_;
  std::unordered_map<std::uint64_t, Place> places_;
  std::uint64_t next_id_ = 1;
};

}  // namespace crumple::bullet
