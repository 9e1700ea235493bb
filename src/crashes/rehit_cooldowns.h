#pragma once

#include "crashes/crash_list.h"

namespace crumple {

/// A body that rolls or falls back into what it has just hit does not dent again. Otherwise each
/// dent would leave a gap that causes the next.
class RehitCooldowns {
 public:
  explicit RehitCooldowns(Memory memory) : cooldowns_(memory) {}

  /// The crash's metal has stopped folding at `time`. `has_copy`: one body is another peer's.
  void start(const Crash& crash, double time, bool has_copy);
  void expire(double time);
  /// Whether the patch is only a fall back into an earlier crash.
  bool covers(const Patch& patch) const;

 private:
  struct Cooldown {
    RigidBodyId body;
    RigidBodyId other;
    Vec3 push;      ///< In the body's space.
    float closing;  ///< m/s beyond which it is another blow.
    double until;
    bool has_copy;  ///< A copy's corrections may nudge the other body from any side.
  };

  /// By the sum of the two ids, which is the same either way round.
  std::pmr::unordered_multimap<std::uint64_t, Cooldown> cooldowns_;
};

}  // namespace crumple
