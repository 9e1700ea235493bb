#pragma once

#include "feedback/observed_bodies.h"

namespace crumple {

/// Keeps a sound and an effect going for each body that the judge sees sliding.
class ScrapeLoops {
 public:
  ScrapeLoops(FeedbackContext& context, ObservedBodies& bodies)
      : context_(context), bodies_(bodies) {}

  /// `time` is on the judge's clock.
  void update(double time);
  std::span<const ScrapeEvent> events() const { return events_; }

 private:
  struct Loop {
    RigidBodyId body;
    ScrapeEvent latest;
  };

  /// What a body's loop of one kind should be now, if anything. `playing` is the loop's name now.
  std::optional<ScrapeEvent> wanted(double time, const Observed& observed, ScrapeEvent::Kind kind,
                                    std::string_view playing);
  void start(double time, const Observed& observed, ScrapeEvent::Kind kind);

  FeedbackContext& context_;
  ObservedBodies& bodies_;
  const ImpactRow* row_ = nullptr;  ///< During an update.
  std::uint64_t started_ = 0;
  std::pmr::vector<Loop> loops_ = context_.make_list<Loop>();
  std::pmr::vector<ScrapeEvent> events_ = context_.make_list<ScrapeEvent>();
};

}  // namespace crumple
