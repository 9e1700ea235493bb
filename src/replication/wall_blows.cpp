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
bool are_alike(const WallBlow& first, const WallBlow& second, float reach) {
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

void note_wall_blow(std::pmr::vector<WallBlow>& heard, const WallBlow& blow) {
  std::erase_if(heard, [&](const WallBlow& each) {
    return blow.heard_at > each.heard_at + wall_blow_memory ||
           (each.reporter == blow.reporter && are_alike(each, blow, 0.0F));
  });
  if (heard.size() == most_wall_blows) heard.erase(heard.begin());
  heard.push_back(blow);
}

bool is_repeat(std::span<const WallBlow> heard, const WallBlow& blow, float reach, double since) {
  return std::ranges::any_of(heard, [&](const WallBlow& each) {
    return each.reporter != blow.reporter && each.heard_at > since && are_alike(each, blow, reach);
  });
}

}  // namespace crumple
