#include "body_registry.h"

#include <algorithm>
#include <cassert>

namespace crumple::jolt {
namespace {

std::pair<std::uint64_t, std::uint64_t> bodies_of(const YieldingPair& pair) {
  return std::minmax(pair.body.value, pair.other.value);
}

}  // namespace

void BodyRegistry::watch(JPH::BodyID body, BodyKind kind) {
  watched_.resize(std::max<std::size_t>(watched_.size(), body.GetIndex() + 1));
  watched_[body.GetIndex()] = {body, kind};
}

void BodyRegistry::unwatch(JPH::BodyID body) {
  if (is_watched(body)) watched_[body.GetIndex()] = {};
}

bool BodyRegistry::is_watched(JPH::BodyID body) const {
  return body.GetIndex() < watched_.size() && watched_[body.GetIndex()].first == body;
}

bool BodyRegistry::is_vehicle(JPH::BodyID body) const {
  return is_watched(body) && watched_[body.GetIndex()].second == BodyKind::vehicle;
}

void BodyRegistry::set_made(JPH::BodyID body, const BodySetup* setup) {
  made_flags_.resize(std::max<std::size_t>(made_flags_.size(), body.GetIndex() + 1));
  rule_indices_.resize(made_flags_.size());
  const int flags =
      setup == nullptr ? 0 : static_cast<int>(setup->kind) | (setup->is_hidden ? hidden_flag : 0);
  if (setup == nullptr) set_rule({Physics::wrap(body)});
  made_flags_[body.GetIndex()] = static_cast<std::uint8_t>(flags);
}

BodyKind BodyRegistry::kind(const JPH::Body& body) const {
  if (is_made(body.GetID()))
    return static_cast<BodyKind>(made_flags_of(body.GetID()) & ~hidden_flag);
  const BodyKind given = kind_of_ ? kind_of_(body) : BodyKind::world;
  return given == BodyKind::world && is_watched(body.GetID())
             ? watched_[body.GetID().GetIndex()].second
             : given;
}

void BodyRegistry::set_rule(const BodyRule& rule) {
  assert(is_made(Physics::unwrap(rule.body)));
  const auto index_of = [&](const BodyRule& each) -> std::uint32_t& {
    return rule_indices_[Physics::unwrap(each.body).GetIndex()];
  };
  std::uint32_t& index = index_of(rule);
  if (rule != BodyRule{rule.body}) {
    if (index == 0) {
      index = static_cast<std::uint32_t>(rules_.size());
      rules_.emplace_back();
    }
    rules_[index] = rule;
  } else if (index != 0) {
    // The last rule moves into the gap.
    rules_[index] = rules_.back();
    index_of(rules_.back()) = index;
    index = 0;
    rules_.pop_back();
  }
}

const BodyRule& BodyRegistry::rule_of(RigidBodyId body) const {
  const std::size_t index = Physics::unwrap(body).GetIndex();
  return rules_[body && index < rule_indices_.size() ? rule_indices_[index] : 0];
}

Response BodyRegistry::respond(const Collider& first, const Collider& second) const {
  if (asked_rules != nullptr) return asked_rules->respond(first, second);
  return response_of(first, rule_of(first.body), second, rule_of(second.body), ignored_);
}

Response BodyRegistry::respond(const JPH::Body& first, const JPH::Body& second) const {
  if (!is_made(first.GetID()) && !is_made(second.GetID())) return Response::solid;
  return respond(collider(first), collider(second));
}

void BodyRegistry::set_yielding(std::span<const YieldingPair> pairs) {
  yielding_.assign(pairs.begin(), pairs.end());
  std::ranges::sort(yielding_, {}, bodies_of);
}

std::span<const YieldingPair> BodyRegistry::yielding_pairs_of(RigidBodyId first,
                                                              RigidBodyId second) const {
  return std::ranges::equal_range(yielding_, bodies_of({first, second}), {}, bodies_of);
}

bool BodyRegistry::is_yielding(RigidBodyId first, RigidBodyId second) const {
  return !yielding_pairs_of(first, second).empty();
}

bool BodyRegistry::yields_everywhere(const JPH::Body& a, const JPH::Body& b) const {
  const auto is_ground = [](const JPH::Body& body) {
    return body.IsStatic() && body.GetShape()->GetType() != JPH::EShapeType::Convex;
  };
  return !is_ground(a) && !is_ground(b) &&
         is_yielding(Physics::wrap(a.GetID()), Physics::wrap(b.GetID()));
}

bool BodyRegistry::yields_at(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg on_a,
                             JPH::RVec3Arg on_b) const {
  return std::ranges::any_of(yielding_pairs_of(Physics::wrap(a.GetID()), Physics::wrap(b.GetID())),
                             [&](const YieldingPair& pair) {
                               const bool is_a = pair.other == Physics::wrap(a.GetID());
                               return !(is_a ? a : b).IsStatic() ||
                                      !pair.is_before_face(point_from_jolt(is_a ? on_a : on_b));
                             });
}

bool BodyRegistry::is_solid_to(const JPH::Body& body, const Collider& other) const {
  if (!body.IsStatic() && is_yielding(Physics::wrap(body.GetID()), other.body)) return false;
  return !is_made(body.GetID()) || respond(collider(body), other) == Response::solid;
}

}  // namespace crumple::jolt
