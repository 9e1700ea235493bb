#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <unordered_map>

#include "crumple/bullet.h"

class btCollisionWorld;

namespace crumple::bullet {

class ObjectTable;

struct ObjectRow {
  RigidBodyId id;
  Vec3 centre_of_mass{0.0F};  ///< In body space.
  bool watched = false;
  BodyKind kind = BodyKind::world;  ///< That it is watched as.
};

/// A body that Crumple makes. Bullet asks it about each pair that it is in.
class MadeBody final : public btRigidBody {
 public:
  explicit MadeBody(const ObjectTable& objects);
  bool checkCollideWithOverride(const btCollisionObject* other) const override;

  ObjectRow row;
  BodyKind kind = BodyKind::prop;
  BodyRule rule{};
  bool is_hidden = false;
  bool may_be_pushed = false;
  std::shared_ptr<btCollisionShape> shape;
  /// Bullet has no one-way contacts, so a watched object pushes through a double, which is put
  /// back in its place after each sub-step. A double has the row of that object.
  const btCollisionObject* double_of = nullptr;

 private:
  const ObjectTable& objects_;
};

/// Gives ids to Bullet's objects, which have only addresses, and says what each is to Crumple.
class ObjectTable {
 public:
  ObjectTable(btCollisionWorld& world, Physics::KindOf kind_of)
      : world_(world), kind_of_(std::move(kind_of)) {}

  /// Adds a row if there is none.
  ObjectRow& row_of(const btCollisionObject& object);
  bool is_watched(const btCollisionObject& object) const;
  /// Null if the object is not in the world, where it may have been deleted.
  btCollisionObject* find(RigidBodyId id) const;
  /// Null if the id was never given out or has been forgotten.
  ObjectRow* row(RigidBodyId id);
  /// Leaves `mark` in a watched object, which tells it from a later one at the same address. Null
  /// takes the mark out again, if the object is still there.
  void set_mark(RigidBodyId id, const btCollisionObject* mark);
  /// Forgets objects that have left the world, once they outnumber those in it.
  void prune();

  MadeBody& make();
  /// It is not in the world.
  void destroy(const MadeBody& body);
  /// Each is null for any other body.
  MadeBody* made(RigidBodyId id) const;
  MadeBody* made(const btCollisionObject& object) const;

  BodyKind kind(const btCollisionObject& object) const;
  /// Whether the solver should keep the two apart.
  bool collide(const btCollisionObject& first, const btCollisionObject& second) const;
  /// Each made body is that of its collider, or null for an object of the game's.
  Response respond(const Collider& first, const MadeBody* first_made, const Collider& second,
                   const MadeBody* second_made) const;

  std::vector<IgnoredPair> ignored;
  /// Unless null, they are asked in place of `ignored` and the made bodies' own rules.
  const ContactRules* asked_rules = nullptr;

 private:
  struct Place {
    const btCollisionObject* object;
    mutable int index;  ///< Where in the world's array it was last seen.
    ObjectRow row;
    const btCollisionObject* mark = nullptr;
  };

  static bool is_same(const Place& place, const btCollisionObject& object);
  /// Null for an object that has no row.
  const Place* place_of(const btCollisionObject& object) const;
  Collider collider(const btCollisionObject& object) const;

  btCollisionWorld& world_;
  Physics::KindOf kind_of_;
  std::unordered_map<const btCollisionObject*, Place*> by_address_;
  std::unordered_map<std::uint64_t, Place> places_;
  std::uint64_t next_id_ = 1;
  /// By the body's third user index, which is also the low half of its id.
  std::vector<std::unique_ptr<MadeBody>> made_;
  std::vector<std::uint32_t> free_;
};

}  // namespace crumple::bullet
