#pragma once

#include <vector>

#include "crumple/network.h"

namespace crumple {

/// One body's latest dents from what is no body of the world. Around a hand-over both its owners
/// may hit the same wall, and obstacles have no ids, so a blow is known by its time and direction.
class WallBlows {
 public:
  /// `push` is a unit vector in the body's frame, and `now` is in s.
  void note(PeerId reporter, Vec3 push, double now);
  /// Whether another peer has told of such a blow after `since`.
  bool repeats(PeerId reporter, Vec3 push, double since) const;
  void clear() { blows_.clear(); }

 private:
  struct Blow {
    PeerId reporter{};
    Vec3 push{0.0F};
    double heard_at = 0.0;
  };

  std::vector<Blow> blows_;
};

}  // namespace crumple
