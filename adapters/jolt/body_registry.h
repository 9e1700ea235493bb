#pragma once

#include "crumple/jolt.h"
//
#include <Jolt/Physics/Body/Body.h>

namespace crumple::jolt {

/// Says which of a system's bodies Crumple watches or has made, their kinds, and the contact rules
/// between them. It changes only outside the step, and is read on Jolt's threads.
class BodyRegistry {
 public:
  explicit BodyRegistry(Physics::KindOf kind_of) : kind_of_(std::move(kind_of)) {}

  void watch(JPH::BodyID body, BodyKind kind);
  void unwatch(JPH::BodyID body);
  bool is_watched(JPH::BodyID body) const;
  bool is_vehicle(JPH::BodyID body) const;
  /// Records a body that Crumple has made or set up. A null `setup` forgets the body.
  void set_made(JPH::BodyID body, const BodySetup* setup);
  bool is_made(JPH::BodyID body) const { return made_flags_of(body) != 0; }
  bool is_hidden(JPH::BodyID body) const { return (made_flags_of(body) & hidden_flag) != 0; }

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
  /// For the queries of wheels and characters, which do not go through the contact listener.
  bool is_solid_to(const JPH::Body& body, const Collider& other) const;

  std::span<const YieldingPair> yielding() const { return yielding_; }
  void set_yielding(std::span<const YieldingPair> pairs);
  /// Whether one of the two is folding against the other.
  bool is_yielding(RigidBodyId first, RigidBodyId second) const;
  /// Whether they yield at every point, as they do unless one is static and not convex.
  bool yields_everywhere(const JPH::Body& a, const JPH::Body& b) const;
  /// Whether a contact between these points of theirs is Crumple's to solve.
  bool yields_at(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg on_a,
                 JPH::RVec3Arg on_b) const;

  /// Unless null, they are asked in place of the rules and ignored pairs that are kept here.
  const ContactRules* asked_rules = nullptr;

 private:
  static constexpr std::uint8_t hidden_flag = 0x80;

  std::uint8_t made_flags_of(JPH::BodyID body) const {
    return body.GetIndex() < made_flags_.size() ? made_flags_[body.GetIndex()] : std::uint8_t{0};
  }

  const BodyRule& rule_of(RigidBodyId body) const;
  Response respond(const Collider& first, const Collider& second) const;
  std::span<const YieldingPair> yielding_pairs_of(RigidBodyId first, RigidBodyId second) const;

  Physics::KindOf kind_of_;
  std::vector<YieldingPair> yielding_;  ///< In order of their bodies, the lower first.
  std::vector<std::pair<JPH::BodyID, BodyKind>> watched_;  ///< By body index.
  /// By body index: a made body's kind and `hidden_flag`, or 0.
  std::vector<std::uint8_t> made_flags_;
  std::vector<std::uint32_t> rule_indices_;  ///< By body index: where in `rules_` its rule is.
  /// The default first, then one for each body that has another.
  std::vector<BodyRule> rules_{BodyRule{}};
  std::vector<IgnoredPair> ignored_;
};

}  // namespace crumple::jolt
