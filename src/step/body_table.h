#pragma once

#include <deque>
#include <unordered_map>

#include "base/body_map.h"
#include "base/message.h"
#include "step/world_body.h"

namespace crumple {

/// The body and the part that a loose rigid body belongs to.
struct PartOwner {
  const WorldBody* body = nullptr;
  std::size_t part = 0;
};

/// Owns a world's bodies, their ids, and the world's role in a game. A const table gives only const
/// bodies, so a system that is handed one cannot change damage.
class BodyTable {
 public:
  explicit BodyTable(const WorldOptions& options) : options_(options) {}

  Result<void> check_is_new(const BodyEntry& entry) const;
  WorldBody& add(const BodyEntry& entry, BodyDefinition definition);
  void remove(const WorldBody& body);

  // Each gives null if there is no such body.
  const WorldBody* find(BodyId id) const;
  const WorldBody* find(RigidBodyId rigid_body) const {
    const WorldBody* const* found = by_rigid_body_.find(rigid_body);
    return found == nullptr ? nullptr : *found;
  }
  const WorldBody* find_stable(std::uint64_t stable_id) const;
  const PartOwner* find_part(RigidBodyId rigid_body) const { return parts_.find(rigid_body); }
  /// Whether the rigid body is a copy of another peer's body.
  bool is_remote(RigidBodyId rigid_body) const {
    const WorldBody* body = find(rigid_body);
    return body != nullptr && body->is_remote;
  }

  WorldBody& edit(const WorldBody& body) { return const_cast<WorldBody&>(body); }
  void add_part(RigidBodyId rigid_body, PartOwner owner) { parts_.set(rigid_body, owner); }
  void remove_part(RigidBodyId rigid_body) { parts_.erase(rigid_body); }
  bool has_parts() const { return !parts_.empty(); }

  std::size_t size() const { return by_stable_id_.size(); }
  std::size_t slot_count() const { return slots_.size(); }
  /// Calls `use` with each body, in an order that depends only on the adds and removals.
  template <typename Use>
  void for_each(const Use& use) const {
    for (const Slot& slot : slots_) {
      if (slot.body) use(*slot.body);
    }
  }

  /// Whether this world is a client, from `Network::join` until it leaves.
  const bool& is_guest() const { return is_guest_; }
  void set_guest(bool is_guest) { is_guest_ = is_guest; }
  /// Whether a call may damage the body here, and its parts and glass are judged here.
  bool may_damage(const WorldBody& body) const { return !body.is_remote || !is_guest_; }
  /// Returns the body, or an error if there is none.
  Result<const WorldBody*> require(BodyId id) const;
  /// Also an error on a client, if another peer owns the body.
  Result<const WorldBody*> require_own(BodyId id) const;
  /// Also an error on any client: only the authority may do `action`.
  Result<const WorldBody*> require_authority(BodyId id, std::string_view action) const;

  /// Logs the error, if there is one, with the body's stable id.
  void warn(const WorldBody& body, const Result<void>& outcome) const;
  /// Returns the invariant that does not hold, or null.
  const char* fault() const;

 private:
  /// A body's id is its slot's generation, then the slot's index.
  struct Slot {
    std::uint32_t generation = 1;
    std::optional<WorldBody> body;
  };

  const WorldOptions& options_;
  std::pmr::deque<Slot> slots_{options_.memory};
  std::pmr::vector<std::uint32_t> free_slots_{options_.memory};
  BodyMap<const WorldBody*> by_rigid_body_{options_.memory};
  BodyMap<PartOwner> parts_{options_.memory};
  std::pmr::unordered_map<std::uint64_t, const WorldBody*> by_stable_id_{options_.memory};
  std::uint64_t next_stable_id_ = 1;
  bool is_guest_ = false;
};

}  // namespace crumple
