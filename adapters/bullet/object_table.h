#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <unordered_map>

#include "crumple/bullet.h"

class btCollisionWorld;

namespace crumple::bullet {

class ObjectTable;

struct ObjectInfo {
  RigidBodyId id;
  Vec3 centre_of_mass{0.0F};  ///< In body space.
  bool watched = false;
  BodyKind kind = BodyKind::world;  ///< The kind that was given to `watch`.
};

/// A body that Crumple makes. Bullet asks it about each pair that it is in.
class MadeBody final : public btRigidBody {
 public:
  explicit MadeBody(const ObjectTable& objects);
  bool checkCollideWithOverride(const btCollisionObject* other) const override;

  ObjectInfo info;
  BodyKind kind = BodyKind::prop;
  BodyRule rule{};
  bool is_hidden = false;
  bool may_be_pushed = false;
  std::shared_ptr<btCollisionShape> shape;
  /// Bullet has no one-way contacts, so a watched object pushes through a proxy body, which is
  /// moved back onto the object after each sub-step. For a proxy this is that object, and `info` is
  /// a copy of the object's.
  const btCollisionObject* proxy_for = nullptr;

 private:
  const ObjectTable& objects_;
};

/// Gives ids to Bullet's objects, which have only addresses, and says what each is to Crumple.
class ObjectTable {
 public:
  ObjectTable(btCollisionWorld& world, Physics::KindOf kind_of)
      : world_(world), kind_of_(std::move(kind_of)) {}

  /// Gives the object an id if it has none.
  ObjectInfo& info_of(const btCollisionObject& object);
  bool is_watched(const btCollisionObject& object) const;
  /// Null if the object is not in the world, where it may have been deleted.
  btCollisionObject* find(RigidBodyId id) const;
  /// Null if the id was never given out or has been forgotten.
  ObjectInfo* info(RigidBodyId id);
  /// Adds `mark` to a watched object's list of ignored objects, which tells the object from a later
  /// one at the same address. Null takes the mark out again, if the object is still there.
  void set_identity_mark(RigidBodyId id, const btCollisionObject* mark);
  /// Forgets objects that have left the world, once they outnumber those in it.
  void prune();

  MadeBody& make();
  /// The body must be out of the world.
  void destroy(const MadeBody& body);
  /// Null for a body that Crumple did not make.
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
  struct GameObject {
    const btCollisionObject* object;
    mutable int index;  ///< Where in the world's array it was last seen.
    ObjectInfo info;
    const btCollisionObject* mark = nullptr;
  };

  static bool is_same(const GameObject& known_object, const btCollisionObject& object);
  /// Null for an object that has no id.
  const GameObject* game_object_of(const btCollisionObject& object) const;
  Collider collider(const btCollisionObject& object) const;

  btCollisionWorld& world_;
  Physics::KindOf kind_of_;
  std::unordered_map<const btCollisionObject*, GameObject*> by_address_;
  std::unordered_map<std::uint64_t, GameObject> game_objects_;
  std::uint64_t next_id_ = 1;
  /// By the body's third user index, which is also the low half of its id.
  std::vector<std::unique_ptr<MadeBody>> made_;
  std::vector<std::uint32_t> free_;
};

}  // namespace crumple::bullet
