#pragma once

#include "base/body_map.h"
#include "contact/patch.h"
#include "feedback/body_tuning.h"
#include "feedback/hit_log.h"
#include "feedback/observed.h"

namespace crumple {

/// Tells the hits of observed bodies from their resting, pushing and sliding.
class HitJudge {
 public:
  struct Verdict {
    Impact impact;
    bool is_relayed;
  };

  explicit HitJudge(FeedbackContext& context);
  HitJudge(const HitJudge&) = delete;
  HitJudge& operator=(const HitJudge&) = delete;
  ~HitJudge();

  bool observe(const Observation& observation);
  bool forget(RigidBodyId body);
  Result<void> tune(RigidBodyId body, const BodySettings& settings);
  void set_remote(RigidBodyId body, bool is_remote);
  void sample(std::span<const Contact> contacts);
  /// The hits that play. Valid until the next step.
  std::span<const Verdict> step(std::span<const Contact> contacts, float seconds);

  /// In an order that depends only on the calls that were made.
  std::span<const Observed> observed() const { return observed_; }
  /// Null if it is not observed.
  const Observed* find(RigidBodyId body) const;
  const BodyTuning& tuning() const { return tuning_; }
  const HitLog& log() const { return log_; }
  /// s: the sum of all steps.
  double time() const { return time_; }

 private:
  /// Two bodies that touch, or did within the contact gap.
  struct Touch {
    RigidBodyId body;
    RigidBodyId other;
    double began;
    double until;  ///< The end of the last step in which they touched.
    float running_impulse = 0.0F;
    bool has_played = false;
  };
  /// A patch of the step in hand.
  struct Blow {
    const Patch* patch;
    RigidBodyState other;
    float likely;   ///< m/s that it would take from the body if nothing else touched either.
    float to_come;  ///< m/s that it has yet to take, because the two still close.
  };

  Observed* find_changeable(RigidBodyId body);
  void forget_the_gone();
  /// Reads a body's state, once in a step. Null if it is not observed, is off or is gone.
  Observed* sampled(RigidBodyId id);
  void note_change(std::span<const Contact> pair, bool from_a);
  void gather(std::span<const Contact> pair, bool from_a);
  void judge_body(Observed& body, const RigidBodyState& own, std::span<const Patch> patches);
  void weigh(Observed& body, const RigidBodyState& own, const Blow& blow, float impulse);
  std::pmr::vector<Touch>::iterator place_of(RigidBodyId body, RigidBodyId other);
  /// Notes that two bodies still touch. False if they did not before.
  bool prolong(RigidBodyId body, RigidBodyId other);
  Touch& touch_of(const Patch& patch);
  void play(Observed& body, const JudgedHit& hit);
  void note_slide(Observed& body, const Contact& contact, bool from_a);
  MaterialId surface_at(RigidBodyId body, WorldPoint point, Vec3 push) const;

  FeedbackContext& context_;
  Physics* physics_;
  HitLog log_;
  BodyTuning tuning_;
  PatchMerger merger_;
  std::pmr::vector<Observed> observed_;
  BodyMap<std::size_t> places_;      ///< In `observed_`.
  std::pmr::vector<Touch> touches_;  ///< By body, then by the other.
  std::pmr::vector<Blow> blows_;
  std::pmr::vector<Verdict> verdicts_;
  std::size_t next_to_check_ = 0;
  double time_ = 0.0;
  float seconds_ = 0.0F;  ///< Of the step in hand, which began at `time_`.
};

}  // namespace crumple
