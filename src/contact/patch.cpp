#include "contact/patch.h"

#include <tuple>

namespace crumple {
namespace {

/// m. Points this near to the deepest touched together with it, as across a flat face.
constexpr float level_with = 0.01F;

/// s. Depth is judged this far ahead, so that of several sub-steps the one that took the blow
/// counts.
constexpr float look_ahead = 0.05F;

void blend(Contact::Side& mean, const Contact::Side& next, float share) {
  mean.point = glm::mix(mean.point, next.point, static_cast<double>(share));
  mean.local_point = glm::mix(mean.local_point, next.local_point, share);
}

}  // namespace

void PatchMerger::add(const Contact& contact, bool from_a) {
  const Patch patch = from_a ? Patch{contact.a, contact.b, -contact.normal, -contact.approach}
                             : Patch{contact.b, contact.a, contact.normal, contact.approach};
  if (!is_finite(patch.approach + patch.push + patch.own.local_point + patch.other.local_point) ||
      !std::isfinite(contact.depth)) {
    return;
  }
  const float depth = contact.depth + look_ahead * patch.closing_speed();
  touches_.push_back({patch, depth, static_cast<std::uint32_t>(touches_.size()), false});
}

std::span<const Patch> PatchMerger::merge() {
  std::ranges::sort(touches_, {}, [](const Touch& touch) {
    return std::tuple(touch.patch.own.body, touch.patch.other.body, -touch.depth, touch.order);
  });

  patches_.clear();
  for (auto deepest = touches_.begin(); deepest != touches_.end(); ++deepest) {
    if (deepest->merged) continue;
    Patch& patch = patches_.emplace_back(deepest->patch);
    float count = 1.0F;
    for (auto touch = deepest + 1; touch != touches_.end(); ++touch) {
      const Patch& next = touch->patch;
      if (next.own.body != patch.own.body || next.other.body != patch.other.body) break;
      if (touch->merged || !pushes_alike(next.push, patch.push)) continue;
      touch->merged = true;
      if (touch->depth < deepest->depth - level_with) continue;
      const float share = 1.0F / ++count;
      blend(patch.own, next.own, share);
      blend(patch.other, next.other, share);
      patch.approach = glm::mix(patch.approach, next.approach, share);
    }
  }
  return patches_;
}

}  // namespace crumple
