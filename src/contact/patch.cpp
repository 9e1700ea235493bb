#include "contact/patch.h"

#include "contact/probe.h"

namespace crumple {
namespace {

/// m. Points this near to the deepest touched together with it, as across a flat face.
constexpr float level_with = 0.01F;

/// s. Depth is judged this far ahead, so that of several sub-steps the one that took the blow
/// counts.
constexpr float foresight = 0.05F;

void blend(Contact::Side& mean, const Contact::Side& next, float share) {
  mean.point = glm::mix(mean.point, next.point, static_cast<double>(share));
  mean.local_point = glm::mix(mean.local_point, next.local_point, share);
}

}  // namespace

bool Patch::is_near(const Patch& patch) const {
  return glm::length(across(patch.own.local_point - own.local_point, own.local_push)) < same_place;
}

void PatchMerger::add(const Contact& contact, bool from_a) {
  const float friction = contact.friction > 0.0F ? contact.friction : 0.0F;
  const Patch patch =
      from_a ? Patch{contact.a, contact.b, -contact.normal, -contact.approach, friction}
             : Patch{contact.b, contact.a, contact.normal, contact.approach, friction};
  if (!is_finite(patch.approach + patch.push + patch.own.local_point + patch.other.local_point) ||
      !std::isfinite(contact.depth)) {
    return;
  }
  const float depth = contact.depth + foresight * patch.closing_speed();
  touches_.push_back(
      {patch.own.body, patch.other.body, depth, static_cast<std::uint32_t>(points_.size()), false});
  points_.push_back(patch);
}

void PatchMerger::add_patches(const Physics& physics) {
  Patch mean = level_.front();
  for (std::size_t i = 1; i < level_.size(); ++i) {
    const float share = 1.0F / static_cast<float>(i + 1);
    blend(mean.own, level_[i].own, share);
    blend(mean.other, level_[i].other, share);
    mean.approach = glm::mix(mean.approach, level_[i].approach, share);
  }
  // The middle of a flat face touches too, but that of a gateway, or of a notched nose, does not.
  const bool is_one_place =
      std::ranges::all_of(level_, [&](const Patch& each) { return mean.is_near(each); });
  if (is_one_place || mean.closing_speed() < resting_speed ||
      (is_level_between(physics, level_[0].own, mean.own) &&
       is_level_between(physics, level_[0].other, mean.other))) {
    patches_.push_back(mean);
    return;
  }
  const std::size_t first = patches_.size();
  for (const Patch& patch : level_) {
    const auto is_near = [&](const Patch& known) { return known.is_near(patch); };
    if (std::ranges::none_of(std::span(patches_).subspan(first), is_near))
      patches_.push_back(patch);
  }
}

std::span<const Patch> PatchMerger::merge(const Physics& physics) {
  std::ranges::sort(touches_, [](const Touch& a, const Touch& b) {
    if (a.body != b.body) return a.body.value < b.body.value;
    if (a.other != b.other) return a.other.value < b.other.value;
    return a.depth != b.depth ? a.depth > b.depth : a.index < b.index;
  });

  patches_.clear();
  for (auto deepest = touches_.begin(); deepest != touches_.end(); ++deepest) {
    if (deepest->merged) continue;
    const Patch& patch = points_[deepest->index];
    level_.assign(1, patch);
    for (auto touch = deepest + 1; touch != touches_.end(); ++touch) {
      if (touch->body != deepest->body || touch->other != deepest->other) break;
      const Patch& next = points_[touch->index];
      if (touch->merged || !pushes_alike(next.push, patch.push)) continue;
      touch->merged = true;
      if (touch->depth >= deepest->depth - level_with) level_.push_back(next);
    }
    add_patches(physics);
  }
  return patches_;
}

}  // namespace crumple
