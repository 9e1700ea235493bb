#pragma once

#include "net/course.h"
#include "world/world_state.h"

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
  void await(BodyId copy, const Course& course, double time, double now);
  void add_pair(const Member& first, const Member& second);
  void remove_pair(const Member& first, const Member& second);
  void clear();

  /// Before each step.
  std::span<const YieldingPair> update(World::State& world, double now);
  bool has(const Member& first, const Member& second) const;

 private:
  struct Ghost {
    BodyId body;
    double until = 0.0;
    std::optional<Course> awaited{};
    double awaited_from = 0.0;
  };

  void replace(const Ghost& ghost);

  std::pmr::vector<Ghost> ghosts_;
  std::pmr::vector<YieldingPair> pairs_;
  std::pmr::vector<YieldingPair> earlier_;
};

}  // namespace crumple
