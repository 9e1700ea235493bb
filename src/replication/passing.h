#pragma once

#include "net/trajectory.h"
#include "step/network_view.h"

namespace crumple {

/// Bodies of different owners that pass through each other, because one of them is known to be in
/// the wrong place, or may be. A pair goes on passing until it has come apart. Times are s on this
/// world's own network clock.
class Passing {
 public:
  /// A body that passes through all bodies of other owners, in the next step and up to `until`.
  struct Ghost {
    BodyId body;
    double until = 0.0;
    /// A copy stops passing sooner, once the game has put it on this course.
    std::optional<Trajectory> awaited{};
    double awaited_from = 0.0;  ///< When the owner gave the body that course.
  };

  explicit Passing(Memory memory) : ghosts_(memory), pairs_(memory) {}

  /// Replaces any earlier ghost of the same body.
  void add(const Ghost& ghost);
  void add_pair(const WorldBody& first, const WorldBody& second);
  void remove_pair(const WorldBody& first, const WorldBody& second);

  /// Before each step.
  std::span<const YieldingPair> update(const NetworkView& world, double now);
  bool has(const WorldBody& first, const WorldBody& second) const;

 private:
  std::pmr::vector<Ghost> ghosts_;
  std::pmr::vector<YieldingPair> pairs_;
};

}  // namespace crumple
