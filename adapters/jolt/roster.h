#pragma once

#include "crumple/jolt.h"
//
#include <Jolt/Physics/Body/Body.h>

namespace crumple::jolt {

/// What each of a system's bodies is to Crumple. It changes only outside the step, and is read on
/// Jolt's threads.
class Roster {
 public:
  explicit Roster(Physics::KindOf kind_of) : kind_of_(std::move(kind_of)) {}

  void watch(JPH::BodyID body, BodyKind kind);
  void unwatch(JPH::BodyID body);
  bool is_watched(JPH::BodyID body) const;
  bool is_vehicle(JPH::BodyID body) const;
  /// Null for a body that is about to be destroyed.
  void set_made(JPH::BodyID body, const BodySetup* setup);
  bool is_made(JPH::BodyID body) const { return mark_of(body) != 0; }
  bool is_hidden(JPH::BodyID body) const { return (mark_of(body) & hidden) != 0; }

  BodyKind kind(const JPH::Body& body) const;
  Collider collider(const JPH::Body& body) const {
    return {Physics::wrap(body.GetID()), kind(body), body.IsStatic()};
  }
  /// `rule.body` is one that Crumple made.
  void set_rule(const BodyRule& rule);
  void set_ignored(std::span<const IgnoredPair> pairs) {
    ignored_.assign(pairs.begin(), pairs.end());
  }
  Response respond(const JPH::Body& first, const JPH::Body& second) const;
  /// Whether `body` is solid to something that is not asked about in the step.
  bool blocks(const JPH::Body& body, const Collider& other) const;

  std::span<const YieldingPair> yielding() const { return yielding_; }
  void set_yielding(std::span<const YieldingPair> pairs);
  /// Whether one of the two is folding against the other.
  bool is_yielding(RigidBodyId first, RigidBodyId second) const;
  /// Whether all their contacts are then Crumple's to solve.
  bool yields_wholly(const JPH::Body& a, const JPH::Body& b) const;
  /// Whether a contact between these points of theirs is Crumple's to solve.
  bool yields_at(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg on_a,
                 JPH::RVec3Arg on_b) const;

  /// Unless null, they are asked in place of the rules and ignored pairs that are kept here.
  const ContactRules* asked_rules = nullptr;

 private:
  static constexpr std::uint8_t hidden = 0x80;

  std::uint8_t mark_of(JPH::BodyID body) const {
    return body.GetIndex() < marks_.size() ? marks_[body.GetIndex()] : std::uint8_t{0};
  }

  const BodyRule& rule_of(RigidBodyId body) const;
  Response respond(const Collider& first, const Collider& second) const;
  std::span<const YieldingPair> pairs_of(RigidBodyId first, RigidBodyId second) const;

  Physics::KindOf kind_of_;
  std::vector<YieldingPair> yielding_;  ///< In order of their bodies, the lower first.
  std::vector<std::pair<JPH::BodyID, BodyKind>> watched_;  ///< By body index.
  std::vector<std::uint8_t> marks_;          ///< Likewise: a made body's kind, and `hidden`.
  std::vector<std::uint32_t> rule_indices_;  ///< By body index: where in `rules_` its rule is.
  std::vector<BodyRule> rules_{
      BodyRule{}};  ///< The default first, then one for each body that has another.
  std::vector<IgnoredPair> ignored_;
};

}  // namespace crumple::jolt
