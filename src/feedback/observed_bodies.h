#pragma once

#include <limits>
#include <unordered_map>

#include "base/body_map.h"
#include "feedback/context.h"

namespace crumple {

inline constexpr double long_ago = -std::numeric_limits<double>::infinity();

/// The fastest slide of a body in the latest step in which it slid.
struct Sliding {
  double until = long_ago;  ///< The end of that step, on the judge's clock.
  float lasted = 0.0F;      ///< s of sliding since the last gap.
  RigidBodyId other{};
  WorldPoint point{0.0};
  Vec3 normal{0.0F};
  Vec3 velocity{0.0F};
  MaterialId surface{};
};

/// One observed body. Its `tag` is a kept copy, its `source` is never null, and its `name` is
/// empty.
struct Observed : Observation {
  std::pmr::string log_name;  ///< A copy of the name that the game gave.
  bool owns_watch = false;    ///< `observe` called `Physics::watch`, so `forget` must undo that.
  bool is_remote = false;
  double relayed_at = long_ago;
  float relayed_impulse = 0.0F;
  /// The change of velocity in the current step, less what the hits so far account for.
  Vec3 velocity_change{0.0F};
  std::optional<RigidBodyState> state{};  ///< After the step that began at `state_at`.
  double state_at = long_ago;
  Sliding sliding{};
};

/// The bodies whose hits are judged, and the settings that hold for each: the body's own, else its
/// vehicle's, else those of the whole feedback.
class ObservedBodies {
 public:
  explicit ObservedBodies(FeedbackContext& context) : context_(context) {}
  ObservedBodies(const ObservedBodies&) = delete;
  ObservedBodies& operator=(const ObservedBodies&) = delete;
  ~ObservedBodies();

  bool observe(const Observation& observation);
  bool forget(RigidBodyId body);
  /// Forgets bodies that have left the engine. Call it once a step.
  void forget_destroyed();
  /// Null if the body is not observed.
  Observed* find(RigidBodyId body);
  /// In an order that depends only on the calls that were made.
  std::span<const Observed> all() const { return bodies_; }

  Result<void> tune(RigidBodyId body, const BodySettings& settings);
  /// Whether the body may play anything.
  bool is_on(const Observed& observed) const;
  /// The tag that the body's hits play. The text outlasts the settings.
  std::string_view tag_of(const Observed& observed) const;
  JudgeSettings judge_of(const Observed& observed) const;
  /// The impact that a slam makes, with an empty tag if the slam is silent. Valid until the
  /// settings change.
  Impact impact_of(const Slam& slam) const;

 private:
  /// Settings with nothing set, if the body has none of its own.
  const BodySettings& own_of(RigidBodyId body) const;
  bool is_vehicle_on(RigidBodyId vehicle) const;

  FeedbackContext& context_;
  Physics* physics_ = context_.options.physics;
  std::pmr::vector<Observed> bodies_{context_.options.memory};
  BodyMap<std::size_t> indices_{context_.options.memory};  ///< In `bodies_`.
  std::size_t next_to_check_ = 0;
  /// By rigid body. A body with no settings of its own has no entry.
  std::pmr::unordered_map<std::uint64_t, BodySettings> own_{context_.options.memory};
  BodySettings none_;
};

}  // namespace crumple
