#pragma once

#include <vector>

#include "crumple/body.h"
#include "crumple/network.h"
#include "net/records.h"

namespace crumple {

wire::CoarsePosition whereabouts_of(WorldPoint point);
/// m within which two blows on the body may be one. A copy that is a little off its course meets
/// the same wall further along.
float one_wall_blow(const Body& body);

/// One body's latest dents from what is no body of the world. Around a hand-over both its owners
/// may hit the same wall, and obstacles have no ids, so a blow is known by its time, its direction
/// and its place.
class WallBlows {
 public:
  struct Blow {
    PeerId reporter{};
    Vec3 push{0.0F};  ///< Unit, in the body's frame.
    wire::CoarsePosition whereabouts{};
  };

  explicit WallBlows(Memory memory) : heard_(memory) {}

  /// `now` is in s.
  void note(const Blow& blow, double now);
  /// Whether another peer has told of such a blow after `since`, within `reach` m of it.
  bool repeats(const Blow& blow, float reach, double since) const;
  void clear() { heard_.clear(); }

 private:
  struct Heard {
    Blow blow;
    double time = 0.0;
  };

  std::pmr::vector<Heard> heard_;
};

}  // namespace crumple
