#include "contact/episode.h"

namespace crumple {
namespace {

/// m across the push. A car's nose is one place, and its two ends are not.
constexpr float same_place = 1.5F;
/// s without a loss after which a contact may be another blow, and after which it must be.
constexpr double pause = 0.1;
constexpr double lifetime = 0.75;
/// m/s². Neither gravity nor an engine drives a body into its own dent any harder.
constexpr float strongest_pull = 10.0F;
/// m/s. Resting contact loses this little in a step.
constexpr float negligible = 0.05F;

}  // namespace

bool Episode::is_like(const Patch& patch) const {
  return patch.other.body == first_.other.body &&
         pushes_alike(patch.own.local_push, first_.own.local_push);
}

bool Episode::is_near(const Patch& patch) const {
  const Vec3 apart = across(patch.own.local_point - first_.own.local_point, first_.own.local_push);
  return glm::length(apart) < same_place;
}

bool Episode::is_new_blow(const Patch& patch, double time, float depth) const {
  const float falling_back = std::sqrt(2.0F * strongest_pull * depth) + 0.2F * peak_closing_;
  return time - last_loss_ > pause && patch.closing_speed() > falling_back;
}

void Episode::add(const Loss& loss, double time) {
  if (loss.speed() > negligible && time - began_ < lifetime) last_loss_ = time;
  if (loss.closing_after > std::max(0.1F * loss.closing_before, negligible)) closing_at_ = time;
  if (loss.closing_before > peak_closing_) {
    peak_closing_ = loss.closing_before;
    share_ = loss.share;
    mass_ = loss.mass;
  }
  total_loss_ += loss.speed();
}

bool Episode::has_ended(double time) const { return time - last_loss_ > lifetime; }

}  // namespace crumple
