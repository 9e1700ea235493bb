#pragma once
/// Damage that is decided, but may have to wait: on a network, until the other owner has confirmed
/// the collision that caused it.

#include <variant>

#include "crumple/events.h"
#include "crumple/hit.h"

namespace crumple {

/// A dent's blow, which the body's glass has yet to feel.
struct Shock {
  BodyId body;
  std::uint32_t epoch = 0;  ///< A repair or a load makes the shock stale.
  Vec3 point{0.0F};         ///< On the undented body.
  float speed = 0.0F;       ///< m/s.
  /// Of another peer's blow: a bit for each pane that was intact when it began. That peer may have
  /// cracked the pane since, by the same blow.
  std::uint64_t intact_panes = 0;
  RigidBodyId other{};  ///< What dented the body.
};

/// A hit on the panes of a loose part, or on the body's own panes if there is no `part`.
struct GlassHit {
  std::optional<std::size_t> part;
  Vec3 point{0.0F};                ///< On the undented body.
  float speed = 0.0F;              ///< m/s.
  std::uint64_t intact_panes = 0;  ///< As in `Shock`.
};

struct TornHinge {
  std::size_t part = 0;
};

/// The dent that breaking a prop or a tree costs.
struct RecoilDent {
  Hit hit;
  Party other;
};

/// Damage that cannot be taken back once it is done.
using Harm = std::variant<Scrape, GlassHit, TornHinge, RecoilDent>;

}  // namespace crumple
