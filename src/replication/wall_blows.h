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

/// A dent from something that is no body of the world. Around a hand-over both owners of a body may
/// hit the same wall, and obstacles have no ids, so a blow is known by its time, direction and
/// place.
struct WallBlow {
  PeerId reporter{};
  Vec3 push{0.0F};  ///< Unit, in the body's frame.
  wire::CoarsePosition whereabouts{};
  double heard_at = 0.0;  ///< s on the network clock.
};

/// Adds the blow to one body's list, and drops old blows.
void note_wall_blow(std::pmr::vector<WallBlow>& heard, const WallBlow& blow);
/// Whether another peer has reported such a blow after `since`, within `reach` m of this blow.
bool is_repeat(std::span<const WallBlow> heard, const WallBlow& blow, float reach, double since);

}  // namespace crumple
