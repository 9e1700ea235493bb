#include "replication/wall_blows.h"

#include <algorithm>

namespace crumple {
namespace {

/// s. It is over the longest round trip and blow together.
constexpr double wall_blow_memory = 2.0;

/// Within 53°, since friction turns the push of one wall, and two owners hit it a little apart.
bool is_like_push(Vec3 first, Vec3 second) { return glm::dot(first, second) > 0.6F; }

}  // namespace

void WallBlows::note(PeerId reporter, Vec3 push, double now) {
  std::erase_if(blows_, [&](const Blow& each) {
    return now > each.heard_at + wall_blow_memory ||
           (each.reporter == reporter && is_like_push(each.push, push));
  });
  blows_.push_back({reporter, push, now});
}

bool WallBlows::repeats(PeerId reporter, Vec3 push, double since) const {
  return std::ranges::any_of(blows_, [&](const Blow& each) {
    return each.reporter != reporter && each.heard_at > since && is_like_push(each.push, push);
  });
}

}  // namespace crumple
