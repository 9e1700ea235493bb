#include "contact/episode.h"

namespace crumple {
namespace {

/// s without a loss after which a contact may be another blow, and after which it must be.
constexpr double pause = 0.1;
constexpr double lifetime = 0.75;
/// m/s². Neither gravity nor an engine drives a body into its own dent any harder.
constexpr float strongest_pull = 10.0F;

}  // namespace

bool Episode::is_like(const Patch& patch) const {
  return patch.other.body == first_.other.body &&
         pushes_alike(patch.own.local_push, first_.own.local_push);
}

bool Episode::is_new_blow(const Patch& patch, double time, float depth) const {
  const float falling_back = std::sqrt(2.0F * strongest_pull * depth) + 0.2F * peak_closing_;
  return time - last_loss_ > pause && patch.closing_speed() > falling_back;
}

void Episode::add(const Loss& loss, double time) {
  if (loss.speed() + loss.backing > resting_speed && time - began_ < lifetime) last_loss_ = time;
  if (loss.closing_after + loss.backing > resting_speed) closing_at_ = time;
  if (loss.closing_before > peak_closing_) {
    peak_closing_ = loss.closing_before;
    share_ = loss.share;
    mass_ = loss.mass;
  }
  loss_.add(loss.speed(), time);
  backing_.add(loss.backing, time);
}

float Episode::energy() const {
  const float free = 0.5F * mass_ * lost() * (2.0F * peak_closing_ - lost()) * share_;
  // Energy goes with the square of Δv, of which the pair's own masses explain only this much.
  const float explained = lost() * share_;
  return explained > 0.0F ? free * (delta_v() / explained) * (delta_v() / explained) : 0.0F;
}

bool Episode::has_ended(double time) const { return time - last_loss_ > lifetime; }

}  // namespace crumple
