#include "replication/wall_blows.h"

#include <algorithm>

namespace crumple {
namespace {

/// s. It is over the longest round trip and blow together.
constexpr double wall_blow_memory = 2.0;
/// Of one body, so that no peer can fill the authority's memory.
constexpr std::size_t most_wall_blows = 32;

/// Pushes are alike within 53°, since friction turns that of one wall, and two owners hit it a
/// little apart.
bool are_alike(const WallBlows::Blow& first, const WallBlows::Blow& second, float reach) {
  Vec3 apart(0.0F);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    apart[static_cast<int>(axis)] =
        static_cast<std::int8_t>(first.whereabouts[axis] - second.whereabouts[axis]);
  }
  return glm::dot(first.push, second.push) > 0.6F && glm::length(apart) <= reach;
}

}  // namespace

wire::CoarsePosition whereabouts_of(WorldPoint point) {
  const auto wrapped = [](double along) {
    return static_cast<std::uint8_t>(std::lround(std::isfinite(along) ? std::fmod(along, 256) : 0));
  };
  return {wrapped(point.x), wrapped(point.y), wrapped(point.z)};
}

float one_wall_blow(const Body& body) {
  return glm::length(body.definition().lattice_bounds().size());
}

void WallBlows::note(const Blow& blow, double now) {
  std::erase_if(heard_, [&](const Heard& each) {
    return now > each.time + wall_blow_memory ||
           (each.blow.reporter == blow.reporter && are_alike(each.blow, blow, 0.0F));
  });
  if (heard_.size() == most_wall_blows) heard_.erase(heard_.begin());
  heard_.push_back({blow, now});
}

bool WallBlows::repeats(const Blow& blow, float reach, double since) const {
  return std::ranges::any_of(heard_, [&](const Heard& each) {
    return each.blow.reporter != blow.reporter && each.time > since &&
           are_alike(each.blow, blow, reach);
  });
}

}  // namespace crumple
