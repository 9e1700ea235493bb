#pragma once

#include <list>

#include "crush/solver.h"
#include "step/damage_log.h"

namespace crumple {

/// s. A whole crash fits in a longer step, which is left to the engine.
inline constexpr float longest_crash_step = 0.25F;
/// m. A body that the game moves further between two steps has left its crash.
inline constexpr float furthest_nudge = 0.25F;

/// The dent of one body that folds in a crash.
struct FoldingDent {
  DentHandle dent;
  Lattice before;  ///< What the dent's latest version is applied to.
};

/// Two bodies that Crumple keeps apart by the force of their metal, in place of the engine.
struct Crash {
  /// Whether the crash is of `body` against `other`, or against something that counts as `other`.
  bool is_against(RigidBodyId body, RigidBodyId other) const;
  /// The unit direction in which the first body is pushed, in world space.
  Vec3 push() const { return bodies[1]->state.pose.rotation * solver.impact_face().normal; }
  bool is_folding() const { return !solver.is_finished() && !is_abandoned; }

  std::array<SolverBody*, 2> bodies;  ///< The first folds. The second may too.
  /// Static bodies that count as the second: its flush neighbours, and what stands behind it.
  std::pmr::vector<RigidBodyId> alike;
  CrushSolver solver;
  std::pmr::vector<FoldingDent> folds;  ///< One for each side of the solver.
  float closing = 0.0F;                 ///< m/s at first contact.
  Vec3 widened_at{0.0F};      ///< Where the face was last measured, in the second body's space.
  float age = 0.0F;           ///< s since it began, or since the metal stopped folding.
  float shown_at = 0.0F;      ///< Its age when its dents were last revised.
  bool is_abandoned = false;  ///< The crash ends at once, with no wait for collision.
  bool has_reached_behind = false;
  bool is_over = false;  ///< The metal has stopped in this step.
};

/// The crashes that are under way, and the bodies that they move.
class CrashList {
 public:
  /// A body that crashes move, and the crashes that it is in, in the order of `all`.
  struct Entry {
    SolverBody body;
    std::pmr::vector<Crash*> crashes;
  };

  explicit CrashList(Memory memory) : crashes_(memory), entries_(memory), entry_of_(memory) {}

  auto all() { return std::ranges::subrange(crashes_); }
  auto entries() { return std::ranges::subrange(entries_); }

  /// Null if no crash moves the body.
  const SolverBody* find_body(RigidBodyId body) const {
    Entry* const* found = entry_of_.find(body);
    return found == nullptr ? nullptr : &(*found)->body;
  }
  /// The crashes that have the body as one of their two.
  std::span<Crash* const> of(RigidBodyId body) const {
    Entry* const* found = entry_of_.find(body);
    return found == nullptr ? std::span<Crash* const>() : (*found)->crashes;
  }
  bool is_squeezing(RigidBodyId body) const;
  /// Whether the patch's own body folds against its other one.
  bool is_folding_against(const Patch& patch) const;

  /// Adds the body, or replaces the one with its id.
  SolverBody& keep(const SolverBody& body);
  /// Both its bodies have been kept.
  Crash& add(Crash&& crash);
  void abandon_those_of(RigidBodyId body);
  void remove_if(const std::function<bool(Crash&)>& is_over);
  /// Forgets the bodies that are in no crash.
  void drop_idle_bodies();
  /// Returns the invariant that does not hold, or null.
  const char* fault() const;

 private:
  std::pmr::list<Crash> crashes_;
  std::pmr::list<Entry> entries_;
  BodyMap<Entry*> entry_of_;
};

}  // namespace crumple
