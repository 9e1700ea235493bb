#pragma once

#include "feedback/hit_judge.h"

namespace crumple {

/// Keeps a sound and an effect going for each body that the judge sees sliding.
class ScrapeLoops {
 public:
  explicit ScrapeLoops(FeedbackContext& context)
      : context_(context), loops_(context.options.memory), events_(context.options.memory) {
    loops_.reserve(first_room);
    events_.reserve(first_room);
  }

  void update(const HitJudge& judge);
  std::span<const ScrapeEvent> events() const { return events_; }

 private:
  struct Loop {
    RigidBodyId body;
    ScrapeEvent latest;
  };

  /// What a body's loop of one kind should be now, if anything. `playing` is the name that it has.
  std::optional<ScrapeEvent> wanted(const HitJudge& judge, const Observed& body,
                                    ScrapeEvent::Kind kind, std::string_view playing);
  void start(const HitJudge& judge, const Observed& body, ScrapeEvent::Kind kind);

  FeedbackContext& context_;
  const ImpactRow* row_ = nullptr;  ///< During an update.
  std::uint64_t started_ = 0;
  std::pmr::vector<Loop> loops_;
  std::pmr::vector<ScrapeEvent> events_;
};

}  // namespace crumple
