#pragma once

#include "crumple/memory.h"
#include "crumple/physics.h"

namespace crumple {

/// One step's contacts at which one body slides over one face of another.
struct Slide {
  RigidBodyId body;  ///< The body that is slid over. `push` and `patch` are in its space.
  RigidBodyId other;
  Vec3 push{0.0F};
  Box patch;
  Vec3 velocity{0.0F};  ///< Of `other` over the skin, in world space: the mean of the points.
  int points = 0;

  bool is_like(RigidBodyId other_body, Vec3 other_push) const;
};

/// The velocity of `a` over `b`. Nothing if they do not touch within `seconds`, or slide slower
/// than `least_speed`.
std::optional<Vec3> slide_of(const Contact& contact, float seconds, float least_speed);

/// Merges a contact, as seen from its side `a` or else from `b`, into the step's slides.
/// A contact that has no `slide_of` is left out.
void add_slide(std::pmr::vector<Slide>& slides, const Contact& contact, bool from_a, float seconds,
               float least_speed);

}  // namespace crumple
