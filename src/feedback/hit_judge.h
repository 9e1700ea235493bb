#pragma once

#include "contact/patch.h"
#include "feedback/observed_bodies.h"
#include "feedback/player.h"

namespace crumple {

/// Tells the hits of observed bodies from their resting, pushing and sliding.
class HitJudge {
 public:
  /// Hits that play go to `player`, and those for other players are also added to `relays`.
  HitJudge(FeedbackContext& context, ObservedBodies& bodies, ImpactPlayer& player,
           std::pmr::vector<Impact>& relays)
      : context_(context), bodies_(bodies), player_(player), relays_(relays) {}

  void sample(std::span<const Contact> contacts);
  void step(std::span<const Contact> contacts, float seconds);

  std::span<const JudgedHit> recent_hits() const { return recent_hits_; }
  /// s: the sum of all steps.
  double time() const { return time_; }

 private:
  /// Two bodies that touch, or did within the contact gap.
  struct Touch {
    std::pair<RigidBodyId, RigidBodyId> bodies;  ///< The observed body, and the other.
    double began;
    double until = 0.0;  ///< The end of the last step in which they touched.
    float running_impulse = 0.0F;
    bool has_played = false;
  };
  /// A patch of the current step.
  struct Blow {
    const Patch* patch;
    RigidBodyState other;
    float likely;   ///< m/s that the patch would take from the body, with no other contact.
    float to_come;  ///< m/s that the patch has yet to take, because the bodies still close.
  };

  /// Calls `use(observed, state, pair, from_a)` for each side of a pair whose body is observed, is
  /// on and exists. Each body's state is read only once in a step.
  template <typename Use>
  void for_each_side(std::span<const Contact> contacts, const Use& use);
  /// Gives the merger the contacts of a pair that may be hits, and notes the slides.
  void gather(Observed& observed, const RigidBodyState& own, std::span<const Contact> pair,
              bool from_a);
  void judge_body(Observed& observed, const RigidBodyState& own, std::span<const Patch> patches);
  /// Decides whether an impulse, in m/s, is a hit that plays.
  void weigh(Observed& observed, const RigidBodyState& own, const Blow& blow, float impulse);
  /// Notes that two bodies still touch. False if they did not before.
  bool prolong(RigidBodyId body, RigidBodyId other);
  void play(Observed& observed, const JudgedHit& hit);
  void note_slide(Observed& observed, const RigidBodyState& own, const Contact& contact,
                  bool from_a);
  MaterialId surface_at(RigidBodyId body, WorldPoint point, Vec3 push) const;

  FeedbackContext& context_;
  ObservedBodies& bodies_;
  ImpactPlayer& player_;
  std::pmr::vector<Impact>& relays_;
  Physics* physics_ = context_.options.physics;
  PatchMerger merger_{context_.options.memory, 2 * initial_capacity};
  std::pmr::vector<Touch> touches_ = context_.make_list<Touch>();  ///< In order of `bodies`.
  std::pmr::vector<Blow> blows_ = context_.make_list<Blow>();
  std::pmr::vector<JudgedHit> recent_hits_{context_.options.memory};
  double time_ = 0.0;
  float seconds_ = 0.0F;  ///< Of the current step, which began at `time_`.
};

}  // namespace crumple
