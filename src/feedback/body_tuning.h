#pragma once

#include <unordered_map>

#include "feedback/context.h"
#include "feedback/observed.h"

namespace crumple {

/// Gives the settings that hold for an observed body: its own, else its vehicle's, else those of
/// the whole feedback. A body with none of its own takes no memory here.
class BodyTuning {
 public:
  explicit BodyTuning(FeedbackContext& context) : context_(context), own_(context.options.memory) {}

  /// `settings` are valid.
  void set(RigidBodyId body, const BodySettings& settings);
  void erase(RigidBodyId body) { own_.erase(body.value); }

  /// Whether the body may play anything.
  bool is_on(const Observed& body) const;
  /// What its hits play. It outlasts the settings.
  std::string_view tag_of(const Observed& body) const;
  JudgeSettings judge_of(const Observed& body) const;
  /// The impact that a slam makes, with an empty tag if it is silent. Valid until the settings
  /// change.
  Impact impact_of(const Slam& slam) const;

 private:
  /// One with nothing set, if the body has none.
  const BodySettings& own_of(RigidBodyId body) const;
  bool is_vehicle_on(RigidBodyId vehicle) const;

  FeedbackContext& context_;
  std::pmr::unordered_map<std::uint64_t, BodySettings> own_;  ///< By rigid body.
  BodySettings none_;
};

}  // namespace crumple
