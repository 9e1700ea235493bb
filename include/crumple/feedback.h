#pragma once

#include <functional>

#include "crumple/body_settings.h"
#include "crumple/feedback_settings.h"
#include "crumple/memory.h"
#include "crumple/physics.h"

namespace crumple {

struct DebugDrawing;

struct FeedbackOptions {
  FeedbackSettings settings{};  ///< `Feedback::set_settings` changes them later.
  /// Needed only to observe rigid bodies. Must outlive the `Feedback`.
  Physics* physics = nullptr;
  Memory memory = default_memory();  ///< Must outlive the `Feedback`.
  /// Receives warnings and the hit log, on the calling thread.
  std::function<void(std::string_view)> log{};
  std::uint32_t seed = 0;      ///< Varies the choice of sounds and pitches.
  Vec3 gravity{0, -9.81F, 0};  ///< m/s², in world space. Used to tell a body's weight from a blow.
  bool is_dedicated_server = false;  ///< Hits are judged and relayed, and nothing plays.
};

/// A rigid body whose hits are judged.
struct Observation {
  RigidBodyId body{};                ///< The rigid body to observe.
  std::string_view tag = tags::hit;  ///< The impact that the body's hits play. Empty: silent.
  /// The body's hits are also listed in `FeedbackEvents::relays`, for other players.
  bool relay = false;
  bool scrapes = false;     ///< The body is metal, and plays `scrape.tag` while it slides.
  ImpactSource source{};    ///< Whose cooldowns the hits count against. Null: the rigid body's own.
  std::string_view name{};  ///< Of the body, part or bone, for the log.
  /// kg. Counts only while the engine has no mass for the body, as for a kinematic one.
  float mass = 1500.0F;
  /// The settings `vehicle.impact_feedback` and `vehicle.impact_tag` replace `tag`.
  bool is_vehicle = false;
  /// The physics adapter reports the body's contacts already, or other code will ask it to.
  /// `observe` then does not call `Physics::watch`.
  bool is_watched = false;
  /// The vehicle that the body is a part of, if any. The body takes that vehicle's `judge.*`
  /// settings, and is silent when the vehicle is.
  RigidBodyId vehicle{};

  static Observation of_vehicle(RigidBodyId body, std::string_view name = {}) {
    return {.body = body, .relay = true, .scrapes = true, .name = name, .is_vehicle = true};
  }
};

/// A hinged part reached an end of its travel.
struct Slam {
  enum class Stop { closed, open };

  Stop stop = Stop::closed;  ///< Which end of its travel the part reached.
  float speed = 0.0F;        ///< m/s of the part's edge, of either sign.
  WorldPoint point{0.0};     ///< Where the slam plays: m, in world space.
  Vec3 normal{0, 1, 0};      ///< Passed on as the impact's normal, in world space.
  ImpactSource source{};     ///< Whose cooldowns the slam counts against. Null: no cooldown.
  /// The part's vehicle, if any. The slam takes that vehicle's `slam.*` settings, and is silent
  /// when the vehicle is.
  RigidBodyId vehicle{};
};

/// A hit that `Feedback::judge` has measured, for the log and the debug view.
struct JudgedHit {
  enum class Outcome { played, too_weak, steady_contact };

  Outcome outcome = Outcome::played;  ///< Whether the hit was passed on to its row, or why not.
  RigidBodyId body{};                 ///< The observed body.
  RigidBodyId other{};                ///< The body that it hit.
  WorldPoint point{0.0};              ///< m, in world space.
  Vec3 normal{0.0F};     ///< The unit direction in which `body` was pushed, in world space.
  float impulse = 0.0F;  ///< m/s: the impulse over the body's mass, less `support`.
  /// m/s: the part of the impulse that only held up the body's weight in that step.
  float support = 0.0F;
  float intensity = 0.0F;  ///< 0 to 1.
  double time = 0.0;       ///< s: the sum of all earlier steps.
};

/// Totals since the `Feedback` was made.
struct FeedbackCounters {
  std::uint64_t sounds_delayed = 0;  ///< Sounds that `impact.max_sounds_per_frame` made wait.
  std::uint64_t sounds_dropped = 0;  ///< Sounds that found no voice, or waited too long.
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
  /// Sets where the player is, for the distance limits. With no view point, as at first, nothing is
  /// too far away to play.
  void set_view_point(std::optional<WorldPoint> point);

  /// Starts judging a body's hits, or changes how they are judged. Returns false, with a warning,
  /// if the engine has no such body. Unless `is_watched` is set, this asks the adapter to report
  /// the body's contacts. A `World` refuses a body that another `Feedback` already watches, so add
  /// the body to the world first.
  bool observe(const Observation& observation);
  /// Stops judging a body's hits. Returns false if the body was not observed. A body that leaves
  /// the engine is forgotten without this call.
  bool forget(RigidBodyId body);
  bool is_observed(RigidBodyId body) const;
  /// Replaces an observed body's own settings, on this machine, until the body is forgotten. The
  /// `wheels.*` members have no effect here: set those in a definition. On an error nothing
  /// changes.
  Result<void> set_body_settings(RigidBodyId body, const BodySettings& settings);
  /// Marks a body whose hits another player relays. Its contacts here then play only scrapes.
  void set_remote(RigidBodyId body, bool is_remote);
  /// Judges the contacts that `Physics::after_step` gave for a step of `seconds`. Call it before
  /// anything else changes the bodies' velocities. Contacts of bodies that are not observed are
  /// skipped.
  void judge(std::span<const Contact> contacts, float seconds);
  /// Records the velocities of the bodies in `contacts` now, for the next `judge`. That `judge` may
  /// then come after the velocities have changed, and be given only some of the contacts.
  void sample(std::span<const Contact> contacts);

  /// Plays in the next `update`, on this machine only. It refuses only numbers that are not finite.
  Result<void> play(const Impact& impact);
  Result<void> play(const Slam& slam);

  /// Makes the events of the last `seconds`, and begins a new frame. With `continues_frame` it
  /// stays in the same frame, whose earlier sounds count against `impact.max_sounds_per_frame`.
  void update(float seconds, bool continues_frame = false);
  FeedbackEvents events() const;
  const FeedbackCounters& counters() const;

  /// The hits of the last 5 s, oldest first, while `impact.log_hits` is on. Valid until `judge`.
  std::span<const JudgedHit> recent_hits() const;
  /// Draws the points and normals of `recent_hits`: green if played, red if too weak, yellow if
  /// part of a steady contact. A null `body` draws the hits of all bodies.
  void draw_debug(DebugDrawing& drawing, RigidBodyId body = {}) const;

  struct State;

 private:
  explicit Feedback(Owned<State> state);
  Owned<State> state_;
};

}  // namespace crumple
