#pragma once

#include "net/bot.h"

namespace crumple::bench {

/// Walled pens of dirt and mud, each with `cars` sedans, a fence, lamp posts and birches. They
/// stand in a row, from its place `first` on.
app::Scenario derby_scenario(int pens, int cars, int first = 0);

/// Seconds of one step, on one thread.
struct StepCost {
  double ours = 0.0;    ///< `before_step`, `after_step` and the contact callbacks.
  double engine = 0.0;  ///< Its step, less those callbacks.
};

/// Steps a stage, and times it through the library's profiler zones.
class TimedStage {
 public:
  explicit TimedStage(const app::Scenario& scenario);
  TimedStage(const TimedStage&) = delete;
  TimedStage& operator=(const TimedStage&) = delete;

  StepCost step();
  app::Stage& stage() { return stage_; }
  app::Lab& lab() { return stage_.lab(); }

 private:
  /// Seconds that timing a zone adds to it, and to the engine's step around it.
  StepCost overhead_;
  int callbacks_ = 0;
  int depth_ = 0;
  double began_ = 0.0;
  double in_step_ = 0.0;
  double in_callbacks_ = 0.0;
  app::Stage stage_;
};

/// In each pen the cars ram each other.
class Derby : public TimedStage {
 public:
  Derby(int pens, int cars, int first = 0);
  StepCost step();

 private:
  std::vector<app::Bot> bots_;
};

}  // namespace crumple::bench
