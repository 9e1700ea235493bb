#pragma once

#include "systems/loose_parts.h"

namespace crumple {

/// Owns the world's `Feedback`. It has the feedback observe the bodies and their parts, and turns
/// the step's breaks, slams and debris hits into sounds and effects.
class Impacts final : public System {
 public:
  /// The world's settings have been validated.
  Impacts(const WorldView& world, const LooseParts& parts)
      : world_(world), parts_(parts), feedback_(create_feedback(world).value()) {}

  Feedback& feedback() { return feedback_; }

  // In the order of a step.
  /// Has the feedback read the velocities that the engine's step left.
  void sample();
  void decide() { feedback_.judge(world_.frame.contacts(), world_.seconds()); }
  void play(std::optional<WorldPoint> view_point);
  void end_frame();

  void added(const WorldBody& body) override;
  void removed(const WorldBody& body) override { feedback_.forget(body.rigid_body); }
  void before_reset(const WorldBody& body, const Reset& reset) override;

 private:
  static Result<Feedback> create_feedback(const WorldView& world);
  void observe_part(RigidBodyId rigid_body);
  void play_events();

  WorldView world_;
  const LooseParts& parts_;
  Feedback feedback_;
  /// When the current frame began. Nothing from `end_frame` until the next step.
  std::optional<double> frame_began_;
  bool has_frames_ = false;  ///< The game calls `end_frame`.
};

}  // namespace crumple
