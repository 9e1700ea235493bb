#pragma once

#include "base/body_map.h"
#include "crumple/physics.h"

namespace crumple {

/// A world's contact rules. It keeps them for `respond`, and sends each change to the adapter.
///
/// A body's rule is set by its owner at the moment that it changes, so the adapter's copy is right
/// between steps too. The pairs depend on how bodies are moving, so each step lists them afresh.
class ContactTable final : public ContactRules {
 public:
  ContactTable(Physics& physics, Memory memory);
  ContactTable(const ContactTable&) = delete;
  ContactTable& operator=(const ContactTable&) = delete;
  ~ContactTable();

  BodyRule rule_of(RigidBodyId body) const;
  /// Does nothing if the body has this rule already. Set the default before destroying a body.
  void set_rule(const BodyRule& rule);

  /// Lists a pair for the next `send_pairs`.
  void ignore(RigidBodyId one, RigidBodyId other) {
    listed_.push_back(IgnoredPair::of(one, other));
  }
  /// Replaces all pairs. Call it once a step, just before `Physics::before_step`.
  void send_pairs(std::span<const YieldingPair> yielding);
  /// Adds a pair to those that were sent, since the engine may step before they are listed again.
  void ignore_now(RigidBodyId one, RigidBodyId other);

  Response respond(const Collider& first, const Collider& second) const override;

 private:
  Physics& physics_;
  BodyMap<BodyRule> rules_;                ///< Only those that are not the default.
  std::pmr::vector<IgnoredPair> ignored_;  ///< As the adapter has them.
  std::pmr::vector<IgnoredPair> listed_;
  bool has_yielding_ = false;  ///< The adapter has a yielding pair.
};

}  // namespace crumple
