#pragma once

#include "crashes/rehit_cooldowns.h"
#include "crashes/rewinder.h"
#include "crashes/seams.h"
#include "crashes/squeezes.h"
#include "crashes/steering_limits.h"
#include "crush/islands.h"

namespace crumple {

/// Owns the crashes that bodies absorb under `CrushModel::force`.
///
/// The engine finds the first contact, and stops the bodies dead as it would any others. That step
/// is then done again here, in sub-steps. From the next on the engine lets the pair pass, and each
/// of its steps is corrected by the force of the metal. Once the metal stops, the dents are
/// finished in the damage log, collision follows them, and the pair is the engine's again.
class CrashSystem final : public System {
 public:
  CrashSystem(const WorldView& world, StepFrame& frame, DamageLog& log, const Collision& collision,
              const Scenery::State& scenery)
      : frame_(frame), crashes_(world.memory()), world_{world, log, collision, scenery, crashes_} {}

  bool moves(RigidBodyId body) const { return crashes_.find_body(body) != nullptr; }
  Squeezes& squeezes() { return squeezes_; }

  // In the order of a step.
  /// Ends the crashes that are over, and returns the pairs that the engine must let pass.
  std::span<const YieldingPair> before_step();
  /// Corrects the engine's step for seams, and reads the forces of squeezes.
  void gather();
  /// Adds a sliding contact for each crash, since the engine reports none, for paint and sound.
  void add_slides();
  /// Takes over the blows that metal will absorb. It moves no body.
  void begin_crashes();
  /// Whether the patch's own body is folding against its other, or falling back into it.
  bool absorbs(const Patch& patch) const;
  /// Moves the bodies through the step, and commits the dents.
  void solve();
  void note_motion() { steering_.note_motion(); }

  /// Ends the body's crashes, with the dents that they have made so far.
  void end_crashes(const WorldBody& body);
  /// A collision of the two that began at `since`, on the world's clock, never happened. Its
  /// crashes end, and their dents get no further version and no event.
  void call_off(RigidBodyId first, RigidBodyId second, double since);

  const char* fault() const override { return crashes_.fault(); }
  const char* fault_of(const WorldBody& body) const override;

 private:
  // In crash_start.cpp.
  void weigh(const Patch& patch);
  void begin_squeeze(const Squeeze& squeeze);
  void reach_behind(Crash& crash);
  bool joins_a_crash(const Patch& patch);

  // In crash_laying.cpp.
  /// Sets a crash up between the two bodies of a patch, which `bodies` has as the step began. With
  /// a `squeeze_speed`, in m/s, the crash is a squeeze. Null if neither body folds.
  Crash* begin(Patch patch, std::array<SolverBody, 2> bodies, std::optional<float> squeeze_speed);

  // In crash_dents.cpp.
  /// Commits the next version of each of the crash's dents. The last also reports them.
  void commit_folds(Crash& crash, bool last) const;

  // In crash_step.cpp.
  void renew_bodies();
  void follow_barrier(Crash& crash) const;
  bool follow_engine(SolverBody& body) const;
  void step_islands();
  void commit_dents();

  // In crash_end.cpp.
  void drop_abandoned();
  /// Whether the metal folds no further.
  bool has_finished_folding(const Crash& crash);
  /// Whether the engine can keep the pair apart again.
  bool can_hand_back(Crash& crash) const;

  StepFrame& frame_;
  CrashList crashes_;
  CrashView world_;
  Rewinder rewinder_{world_};
  Seams seams_{world_, frame_};
  Squeezes squeezes_{world_};
  SteeringLimits steering_{world_, frame_};
  RehitCooldowns cooldowns_{world_.memory()};
  IslandSolver islands_{world_.memory()};
  std::pmr::vector<IslandSolver::Link> links_{world_.memory()};
  std::pmr::vector<Crash*> linked_{world_.memory()};  ///< The crash of each link.
  std::pmr::vector<YieldingPair> pairs_{world_.memory()};
};

}  // namespace crumple
