#pragma once

#include <functional>

#include "crumple/body_settings.h"
#include "crumple/feedback_settings.h"
#include "crumple/memory.h"
#include "crumple/physics.h"

namespace crumple {

struct DebugDrawing;

struct FeedbackOptions {
  FeedbackSettings settings{};
  /// Only observing needs it. It must outlive the feedback.
  Physics* physics = nullptr;
  Memory memory = default_memory();
  /// Receives warnings and the hit log, on the calling thread.
  std::function<void(std::string_view)> log{};
  std::uint32_t seed = 0;            ///< Varies the choice of sounds and pitches.
  Vec3 gravity{0, -9.81F, 0};        ///< m/s². It tells a body's weight from a blow.
  bool is_dedicated_server = false;  ///< It judges and relays, and plays nothing.
};

/// A rigid body whose hits are judged.
struct Observation {
  RigidBodyId body{};
  std::string_view tag = tags::hit;  ///< Empty: silent.
  bool relay = false;                ///< Its hits are also listed for other players.
  bool scrapes = false;              ///< It is metal, and plays `scrape.tag` while it slides.
  ImpactSource source{};             ///< Null: that of `body`.
  std::string_view name{};           ///< Of the body, part or bone, for the log.
  /// kg. Counts only while the engine has no mass for the body, as for a kinematic one.
  float mass = 1500.0F;
  /// `vehicle.impact_feedback` and `vehicle.impact_tag` stand in for `tag`.
  bool is_vehicle = false;
  /// The physics reports its contacts anyway, or something else will have it do so.
  bool is_watched = false;
  /// That of which it is a part, if any. It takes that one's `judge.*`, and is silent with it.
  RigidBodyId vehicle{};

  static Observation of_vehicle(RigidBodyId body, std::string_view name = {}) {
    return {.body = body, .relay = true, .scrapes = true, .name = name, .is_vehicle = true};
  }
};

/// A hinged part reached an end of its travel.
struct Slam {
  enum class Stop { closed, open };

  Stop stop = Stop::closed;
  float speed = 0.0F;  ///< m/s of its edge, of either sign.
  WorldPoint point{0.0};
  Vec3 normal{0, 1, 0};
  ImpactSource source{};
  RigidBodyId vehicle{};  ///< If any, the slam takes its `slam.*`, and is silent with it.
};

/// A hit that the judge has weighed.
struct JudgedHit {
  enum class Outcome { played, too_weak, steady_contact };

  Outcome outcome = Outcome::played;
  RigidBodyId body{};
  RigidBodyId other{};
  WorldPoint point{0.0};
  Vec3 normal{0.0F};     ///< The direction in which `body` was pushed.
  float impulse = 0.0F;  ///< m/s: over the body's mass, and with `support` taken off.
  float support = 0.0F;  ///< m/s that merely held its weight up for the step.
  float intensity = 0.0F;
  double time = 0.0;  ///< s: the sum of all earlier steps.
};

/// Totals since it was made.
struct FeedbackCounters {
  std::uint64_t sounds_delayed = 0;  ///< By `impact.max_sounds_per_frame`.
  std::uint64_t sounds_dropped = 0;  ///< They found no voice, or waited too long.
};

/// Decides what plays, where and how loud. Call `judge` after each physics step and `update` once a
/// frame, then read `events`. Make every call from one thread at a time, outside the engine's step.
class CRUMPLE_API Feedback {
 public:
  static Result<Feedback> create(const FeedbackOptions& options);
  Feedback(Feedback&&) noexcept;
  Feedback& operator=(Feedback&&) noexcept;
  ~Feedback();

  const FeedbackSettings& settings() const;
  /// Takes effect at once, also for sounds that wait. On an error nothing changes.
  Result<void> set_settings(const FeedbackSettings& settings);
  /// With none, as at first, nothing is too far off.
  void set_view_point(std::optional<WorldPoint> point);

  /// Starts judging a body's hits, or changes how. False, with a warning, if it has no physics
  /// body. Unless `is_watched`, it has the physics watch the body, if nothing does yet. A
  /// `World` refuses a body that another feedback than its own watches, so add it there first.
  bool observe(const Observation& observation);
  /// False if it was not observed. A body that leaves the engine is forgotten without this.
  bool forget(RigidBodyId body);
  bool is_observed(RigidBodyId body) const;
  /// Gives an observed body settings of its own, in place of any that it had, on this machine and
  /// until it is forgotten. `wheels.*` count only in a definition. On an error nothing changes.
  Result<void> set_body_settings(RigidBodyId body, const BodySettings& settings);
  /// Another player relays this body's hits, so its own contacts here play only their scrapes.
  void set_remote(RigidBodyId body, bool is_remote);
  /// Takes what `Physics::after_step` gave for a step of `seconds`, before anything else changes
  /// the bodies' velocities. Contacts of bodies that are not observed are passed over.
  void judge(std::span<const Contact> contacts, float seconds);
  /// Reads the velocities of the bodies in `contacts` now, for the next `judge`. That may then come
  /// after the velocities have changed, and be given only some of the contacts.
  void sample(std::span<const Contact> contacts);

  /// Plays in the next `update`, on this machine only. It refuses only numbers that are not finite.
  Result<void> play(const Impact& impact);
  Result<void> play(const Slam& slam);

  /// Makes the events of the last `seconds`. It begins a frame, unless it `continues_frame`: then
  /// the sounds of that frame's earlier updates count against `impact.max_sounds_per_frame`.
  void update(float seconds, bool continues_frame = false);
  FeedbackEvents events() const;
  const FeedbackCounters& counters() const;

  /// Those of the last 5 s, oldest first, while `impact.log_hits` is on. Valid until `judge`.
  std::span<const JudgedHit> recent_hits() const;
  /// Adds their points and normals: green if played, red if too weak, yellow if steady. A null
  /// `body` stands for all.
  void draw_debug(DebugDrawing& drawing, RigidBodyId body = {}) const;

  struct State;

 private:
  explicit Feedback(Owned<State> state);
  Owned<State> state_;
};

}  // namespace crumple
