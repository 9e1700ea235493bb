#pragma once

#include <functional>

#include "contact/patch.h"
#include "step/cached_physics.h"
#include "step/system.h"

namespace crumple {

/// How one body was moving as the engine's step began.
struct StartingMotion {
  explicit StartingMotion(Memory /*memory*/) {}

  RigidBodyState state;
  Vec3 acceleration{0.0F};  ///< m/s² in the step before, unless that step had a blow.
  bool is_retaken = false;  ///< The engine caught the body on a seam in the last step.
  bool is_missing = false;  ///< The engine had no state for the body.
};

/// Owns what a step has gathered from the engine: the clock, the rigid states, the contacts and
/// their patches. It also holds the step's one budget of presses.
class StepFrame final : public SystemWithRecords<StartingMotion> {
 public:
  StepFrame(Physics& engine, const BodyTable& bodies, Memory memory)
      : SystemWithRecords(memory), physics_(engine, memory), bodies_(bodies) {}

  /// The core reaches the engine only through this.
  Physics& physics() { return physics_; }
  /// s on the world's clock, at the start of the step.
  const double& time() const { return time_; }
  /// s that the step takes. 0 between two steps.
  const float& seconds() const { return seconds_; }
  /// `time`, in the last step whose contacts were judged.
  double judged_at() const { return judged_at_; }
  bool is_resimulating() const { return is_resimulating_; }
  /// False if a frame was too short for the engine to step. Such a frame ends no blow or slide.
  bool has_stepped() const { return has_stepped_; }

  const StartingMotion& start(const WorldBody& body) const { return of(body); }
  /// The state now, or a blank one for a body that has gone.
  RigidBodyState state_of(RigidBodyId body) const {
    return physics_.state(body).value_or(RigidBodyState{});
  }
  std::span<const Contact> contacts() const { return contacts_; }
  std::span<const Patch> patches() const { return patches_; }
  bool has_presses_left() const { return presses_left_ > 0; }

  // In the order of a step.
  void begin(float seconds, StepKind kind);
  /// The acceleration of a body that `is_in_crash` is not estimated, since the crash hides it.
  /// `on_return` gets each body that the engine had no state for, and has again.
  void gather_starting_motion(const std::function<bool(RigidBodyId)>& is_in_crash,
                              const std::function<void(const WorldBody&)>& on_return);
  /// Runs `work` with `seconds` increased by the engine's largest overrun so far.
  void look_ahead(const std::function<void()>& work);
  void start_engine();
  void gather_contacts();
  /// Merges the contacts of the world's bodies into patches, which may cost so many presses.
  void gather_patches(int presses);
  void advance_clock();
  /// The game may move bodies from now on.
  void end() { physics_.close(); }

  // Corrections to what the engine has reported.
  /// Swaps `contacts` with the frame's own buffer.
  void replace_contacts(std::pmr::vector<Contact>& contacts);
  void add_contact(const Contact& contact);
  void set_starting_velocity(const WorldBody& body, Vec3 linear, Vec3 angular);
  void mark_retaken(const WorldBody& body) { of(body).is_retaken = true; }
  void mark_teleported(const WorldBody& body) { of(body).acceleration = Vec3(0.0F); }
  void spend_presses(int count) { presses_left_ -= count; }

  const char* fault() const override;

 private:
  Vec3 velocity_lost_by(const Contact::Side& pushed, Vec3 push) const;
  /// How much faster the point moves for the body's owner than it does in the engine here.
  Vec3 unseen_velocity(const WorldBody* body, const Contact::Side& side) const;

  CachedPhysics physics_;
  const BodyTable& bodies_;
  double time_ = 0.0;
  double judged_at_ = -1.0;
  float seconds_ = 0.0F;
  float last_seconds_ = 0.0F;  ///< s that the engine took in the last step.
  float overrun_ = 0.0F;  ///< s by which the engine has ever stepped further than it was asked.
  bool is_resimulating_ = false;
  bool has_stepped_ = false;
  int presses_left_ = 0;
  std::span<const Contact> contacts_;  ///< The engine's own, or `corrected_`.
  std::pmr::vector<Contact> corrected_{memory()};
  PatchMerger merger_{memory()};
  std::span<const Patch> patches_;
};

}  // namespace crumple
