#pragma once
/// Which bodies pass through each other, push one way or yield, as plain data for an adapter.

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "crumple/export.h"
#include "crumple/geometry.h"
#include "crumple/ids.h"

namespace crumple {

/// How a body that Crumple made differs from one that is solid to everything. Every body starts
/// with the default rule, and the game's own bodies keep it.
struct BodyRule {
  RigidBodyId body{};  ///< The body that the rule is for.
  /// The vehicle that a loose part hangs on or lies in, or null. The part passes through that
  /// vehicle and the other parts that it carries, and shares the vehicle's `IgnoredPair`s.
  RigidBodyId carrier{};
  KindMask ignored_kinds{};     ///< It passes through bodies of these kinds.
  KindMask pushed_by{};         ///< Bodies of these kinds push it, and do not feel it.
  bool ignores_static = false;  ///< It passes through static bodies of every kind.

  bool operator==(const BodyRule&) const = default;
};

/// Each of these bodies, and each part that it carries, passes through the other and its parts.
/// The one exception is that two of the game's own bodies stay solid to each other.
struct IgnoredPair {
  RigidBodyId first{};   ///< The lower id.
  RigidBodyId second{};  ///< The higher id.

  static IgnoredPair of(RigidBodyId one, RigidBodyId other) {
    return {std::min(one, other), std::max(one, other)};
  }
  auto operator<=>(const IgnoredPair&) const = default;
};

/// Two bodies that Crumple keeps apart itself, because the first is folding against the second.
/// The engine neither solves nor reports their contacts, and their wheels pass through each other.
struct YieldingPair {
  RigidBodyId body{};     ///< The body that is folding.
  RigidBodyId other{};    ///< The body that it folds against.
  WorldPoint point{0.0};  ///< m, in world space: a point on the face of `other` that was hit.
  Vec3 normal{0.0F};      ///< Unit, in world space, out of that face.

  /// A plane.
  struct Bound {
    Vec3 normal{0.0F};      ///< Unit, in world space. A zero normal bounds nothing.
    float distance = 0.0F;  ///< m from `point` to the plane, along the normal.
  };
  /// With the face, they enclose the thing that was hit: beside it four times, then behind it.
  std::array<Bound, 5> bounds{};

  bool is_of(RigidBodyId first, RigidBodyId second) const {
    return (body == first && other == second) || (body == second && other == first);
  }
  /// A whole level may be one body. So one that is static still carries wheels, and unless it is
  /// convex, it stays solid at the points that this accepts: before the face, or beyond a bound.
  bool is_before_face(WorldPoint on_other) const {
    const Vec3 offset(on_other - point);
    return glm::dot(offset, normal) > 0.06F || std::ranges::any_of(bounds, [&](const Bound& bound) {
             return glm::dot(offset, bound.normal) > bound.distance;
           });
  }
};

/// What has changed since the last update. The spans are valid only during the call that gives
/// them. A pair may name a body that no longer exists.
struct ContactUpdate {
  /// Each replaces the rule of its body. A body gets the default rule back before it is destroyed.
  std::span<const BodyRule> rules{};
  /// If present, it replaces the whole list. It is sorted, and has no pair twice.
  std::optional<std::span<const IgnoredPair>> ignored{};
  /// If present, it replaces the whole list. Two bodies may have a pair for each of several faces.
  std::optional<std::span<const YieldingPair>> yielding{};
};

/// What the engine does about two bodies that meet.
enum class Response {
  solid,
  ignore,
  first_pushes,  ///< One way: only the second reacts.
  second_pushes,
};

/// One of two bodies that meet.
struct Collider {
  RigidBodyId body{};               ///< Null for what is no rigid body, as a character may be.
  BodyKind kind = BodyKind::world;  ///< As `Physics::state` gives it.
  bool is_static = false;           ///< The engine treats it as one that never moves.
};

/// What the data means for two bodies, of which Crumple made at least one. `ignored` is the latest
/// list of an update. Yielding pairs are a separate matter, and apply to any two bodies.
inline Response response_of(const Collider& first, const BodyRule& first_rule,
                            const Collider& second, const BodyRule& second_rule,
                            std::span<const IgnoredPair> ignored) {
  const auto ignores = [](const BodyRule& rule, const Collider& other) {
    return rule.ignored_kinds.has(other.kind) || (rule.ignores_static && other.is_static);
  };
  const IgnoredPair pair = IgnoredPair::of(first_rule.carrier ? first_rule.carrier : first.body,
                                           second_rule.carrier ? second_rule.carrier : second.body);
  if (ignores(first_rule, second) || ignores(second_rule, first) || pair.first == pair.second ||
      std::ranges::binary_search(ignored, pair))
    return Response::ignore;
  if (second_rule.pushed_by.has(first.kind)) return Response::first_pushes;
  return first_rule.pushed_by.has(second.kind) ? Response::second_pushes : Response::solid;
}

/// `response_of` on the world's own copy of the data, for an adapter that keeps none. Ask about
/// each pair of which Crumple made at least one. It changes nothing, and may be asked on the
/// engine's threads.
class CRUMPLE_API ContactRules {
 public:
  virtual Response respond(const Collider& first, const Collider& second) const = 0;

 protected:
  ~ContactRules() = default;
};

}  // namespace crumple
