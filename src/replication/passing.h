#pragma once

#include "net/trajectory.h"
#include "step/network_view.h"

namespace crumple {

/// Bodies of different owners that pass through each other, because one of them is known to be in
/// the wrong place, or may be. A pair goes on passing until it has come apart. Times are s on this
/// world's own network clock.
class Passing {
 public:
  explicit Passing(Memory memory) : ghosts_(memory), pairs_(memory), earlier_(memory) {}

  /// The body passes through all of other owners, in the next step and until then.
  void add(BodyId body, double until) { replace({body, until}); }
  /// Likewise a copy, until the game has put it on the course that its owner gave it at `time`.
  void await(BodyId copy, const Trajectory& course, double time, double now);
  void add_pair(const WorldBody& first, const WorldBody& second);
  void remove_pair(const WorldBody& first, const WorldBody& second);
  void clear();

  /// Before each step.
  std::span<const YieldingPair> update(const NetworkView& world, double now);
  bool has(const WorldBody& first, const WorldBody& second) const;

 private:
  struct Ghost {
    BodyId body;
    double until = 0.0;
    std::optional<Trajectory> awaited{};
    double awaited_from = 0.0;
  };

  void replace(const Ghost& ghost);

  std::pmr::vector<Ghost> ghosts_;
  std::pmr::vector<YieldingPair> pairs_;
  std::pmr::vector<YieldingPair> earlier_;
};

}  // namespace crumple
