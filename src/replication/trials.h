#pragma once

#include <map>

#include "replication/passing.h"
#include "replication/report_locks.h"
#include "replication/track.h"

namespace crumple {

/// s within which a blow that never was can be undone whole, and in which it does its work.
inline constexpr double fresh_blow = 0.3;
/// s that a car takes to settle on its wheels again, once such a blow has been taken back.
inline constexpr double settling_after = 0.5;

/// An encounter, from when it is reported until a while after the other owner's ruling.
struct Trial {
  enum class Outcome { open, upheld, contradicted };
  using Pair = std::array<RigidBodyId, 2>;
  struct Thrown {
    RigidBodyId body;
    Track::Blow blow;
  };
  struct HeldHarm {
    BodyId body;
    std::uint32_t epoch = 0;
    Harm harm;
  };

  bool is_open() const { return outcome == Outcome::open; }
  bool is_of(std::uint64_t first, std::uint64_t second) const {
    return std::minmax(first, second) == std::minmax(encounter.own, encounter.other);
  }
  bool involves(std::uint64_t body) const {
    return encounter.own == body || encounter.other == body;
  }
  wire::CollisionRef name() const { return {encounter.own, encounter.other}; }
  /// Whether this world's dents between the two stand or fall with the trial.
  bool covers(RigidBodyId first, RigidBodyId second) const {
    return std::ranges::any_of(pairs, [&](const Pair& each) {
      return each == Pair{first, second} || each == Pair{second, first};
    });
  }
  /// Null unless the blow has thrown that body of this world's.
  const Thrown* find_thrown(RigidBodyId body) const {
    const auto found = std::ranges::find(thrown, body, &Thrown::body);
    return found == thrown.end() ? nullptr : &*found;
  }

  Memory memory;
  wire::CollisionClaim encounter;
  PeerId reporter{};  ///< A client knows only whether it is the reporter.
  PeerId judge{};     ///< The peer that has been asked. Only the authority knows.
  Outcome outcome = Outcome::open;
  double active_at = 0.0;  ///< When it was opened, ruled on, or last followed by a touch.
  double ruled_at = 0.0;
  float share = 1.0F;  ///< Of its blow, that stands.
  bool is_unsent = false;
  bool is_confirmed = false;  ///< By its judge, while the ruling still waits.

  // What its reporter keeps.
  double began = 0.0;        ///< On the reporter's network clock.
  double reels_until = 0.0;  ///< Likewise. Set if the trial is contradicted.
  double world_began = 0.0;  ///< On the world's clock.
  /// The first of each is of the encounter itself, and the rest follow from its blow.
  std::pmr::vector<Thrown> thrown{memory};
  std::pmr::vector<Pair> pairs{memory};
  std::pmr::vector<DentEvent> events{memory};
  std::pmr::vector<Shock> shocks{memory};
  std::pmr::vector<HeldHarm> harms{memory};
};

/// Owns the trials, and the tracks of this world's bodies by which it rules on others' claims.
class Trials {
 public:
  /// How one of this world's bodies touches another's copy. See `wire::CollisionClaim`.
  struct Touch {
    float seconds = 0.0F;  ///< For which the body has been sliding along the copy.
    Vec3 push{0.0F};
    std::optional<Vec3> part{};
  };

  Trials(Endpoint& peer, const ReportLocks& locks, Passing& passing)
      : peer_(peer), world_(peer.world), locks_(locks), passing_(passing) {}

  std::span<Trial> all() { return trials_; }
  bool is_any_open() const { return std::ranges::any_of(trials_, &Trial::is_open); }
  Trial* find(std::uint64_t own, std::uint64_t other);
  /// Gives `upheld` if there is no such trial, or it has been forgotten.
  Trial::Outcome outcome_of(const wire::CollisionRef& name) const;
  /// Likewise for the trial that a peer has reported for a pair, either way round.
  Trial::Outcome outcome_of(PeerId reporter, std::uint64_t first, std::uint64_t second) const;
  bool is_on_trial(std::uint64_t first, std::uint64_t second) const;
  /// Whether the body is in no open trial, and has been thrown by none.
  bool is_certain(const WorldBody& body) const;

  /// Reports the encounter, unless the pair is known to be in touch.
  void touch(const WorldBody& own, const WorldBody& copy, const Touch& how);
  /// In place of any earlier trial of the encounter.
  Trial& open(const wire::CollisionClaim& encounter, PeerId reporter);
  /// Whether the true motion of its other body, as simulated here, confirms the encounter.
  wire::CollisionRuling ruling_on(const wire::CollisionClaim& encounter);
  void close(Trial& trial, bool is_upheld);
  /// Gives the bodies that the trial's blow threw their motion back.
  void take_back_blows(const Trial& trial);
  /// The next touch of the body is a new collision, whatever has been upheld.
  void end_trust(const WorldBody& body);
  void forget_ruling(const wire::CollisionRef& name);
  void age();
  void clear();
  /// Returns the invariant that does not hold, or null.
  const char* fault() const;

  Track& track_of(const WorldBody& body);
  void record_tracks();
  /// Whether one of this world's own bodies moved in the last step, and this has not been cleared.
  bool has_moved() const { return has_moved_; }
  void clear_moved() { has_moved_ = false; }

  // What waits for a ruling, in knock_ons.cpp.
  /// Notes the patch in each trial that it follows from. False if one of those was contradicted.
  bool note_knock_on(const Patch& patch);
  /// The blow, still on trial, that threw one of the two into the other.
  wire::CollisionRef knock_behind(RigidBodyId first, RigidBodyId second) const;
  /// Whether this world's dents between the two may yet be taken back.
  bool is_provisional(RigidBodyId first, RigidBodyId second) const;
  /// Each is true if a trial has taken the damage, to apply later or never.
  bool defer(const Shock& shock);
  bool defer(const WorldBody& body, const Harm& harm);
  /// Takes the dent events of the open trials out of the world's queue.
  void hold_events() {
    for (Trial& trial : trials_) hold_events(trial);
  }
  /// A hand-over has ended `epoch`. What waits for a ruling goes on into the body's new one.
  void carry(const WorldBody& body, std::uint32_t epoch);

 private:
  void take_back_blow(const WorldBody& own, const Track::Blow& blow);
  /// Whether the trial is this world's, and what it threw may still be off its course for it.
  bool is_unsettled(const Trial& trial) const;
  /// Whether the body may be moving as it is because it has hit a copy that was in the wrong place.
  bool is_reeling(const Trial& trial, const WorldBody& body) const;
  /// Whether that blow has also taken the body where it would not have gone, or far faster.
  bool is_off_course(const Trial& trial, const WorldBody& body) const;
  /// Whether only the blow has brought the patch's own body into this contact.
  bool has_thrown(const Track::Blow& blow, const Patch& patch);
  /// Another blow that the body is reeling from, as it slides along the copy.
  wire::CollisionRef knock_under_way(const WorldBody& own, const WorldBody& copy) const;
  void hold_events(Trial& trial);
  void soften(Trial& trial);
  void release(Trial& trial);
  void discard(Trial& trial);

  Endpoint& peer_;
  const NetworkView& world_;
  const ReportLocks& locks_;
  Passing& passing_;
  std::pmr::vector<Trial> trials_{world_.memory()};
  std::pmr::map<std::uint64_t, Track> tracks_{world_.memory()};
  bool has_moved_ = false;
};

/// How the body is moving for its owner now. Nothing if it has gone, or its numbers are not sound.
std::optional<Trajectory> present_course(const NetworkView& world, const WorldBody& body);

}  // namespace crumple
