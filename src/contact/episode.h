#pragma once

#include <utility>

#include "contact/loss.h"

namespace crumple {

/// One collision of a pair, however many contacts and steps it spans.
class Episode {
 public:
  Episode(const Patch& first, double time) : first_(first), began_(time), last_loss_(time) {}

  double began() const { return began_; }

  /// Whether a patch is between the same pair, and pushes the same way.
  bool is_like(const Patch& patch) const;
  /// Whether a patch lies where the collision began.
  bool is_near(const Patch& patch) const { return first_.is_near(patch); }
  /// Whether a like patch is a blow of its own. Falling into the room that a dent of `depth` has
  /// left is not, or each dent would cause the next.
  bool is_new_blow(const Patch& patch, double time, float depth) const;
  void add(const Loss& loss, double time);

  /// The barrier-equivalent speed lost so far, in m/s.
  float delta_v() const { return std::min(lost() * share_ + backing_.total(), peak_closing_); }
  /// This body's share of the energy lost so far, in J.
  float energy() const;
  /// Whether the pair was still driving together at the end of the step at `time`.
  bool is_under_way(double time) const { return closing_at_ == time; }
  /// Whether it is too late for anything more to belong to the episode.
  bool has_ended(double time) const;

 private:
  /// Adds up the largest amount of each step, since all of a step's patches see the same loss.
  class StepSum {
   public:
    void add(float amount, double time) {
      if (std::exchange(time_, time) != time) earlier_ += std::exchange(latest_, 0.0F);
      latest_ = std::max(latest_, amount);
    }
    float total() const { return earlier_ + latest_; }

   private:
    double time_ = -1.0;
    float earlier_ = 0.0F;
    float latest_ = 0.0F;
  };

  /// A bounce that comes back loses the same speed again, and must not count twice.
  float lost() const { return std::min(loss_.total(), peak_closing_); }

  Patch first_;
  double began_;
  double last_loss_;          ///< s: when the pair last lost speed.
  double closing_at_ = -1.0;  ///< s: the last step after which the pair still closed.
  float peak_closing_ = 0.0F;
  StepSum loss_;
  StepSum backing_;
  float share_ = 1.0F;
  float mass_ = 0.0F;
};

}  // namespace crumple
