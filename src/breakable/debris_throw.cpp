// How pieces are thrown.

#include <glm/gtc/quaternion.hpp>

#include "base/hash.h"
#include "base/poses.h"
#include "breakable/debris_pool.h"

namespace crumple {
namespace {

/// What is left of the throw at `impact_falloff`.
constexpr float weakest_throw = 0.1F;

}  // namespace

float DebrisPool::random() {
  const std::uint32_t bits = scramble(++random_draws_ + scramble(world_.options.seed));
  return static_cast<float>(bits >> 8U) / 8388608.0F - 1.0F;
}

bool DebrisPool::is_in_view(WorldPoint point) const {
  return !world_.view_point || glm::distance(*world_.view_point, point) <=
                                   world_.options.settings.debris.max_spawn_distance;
}

void DebrisPool::throw_all(const PieceSet& set, const Pose& pose, WorldPoint point, Vec3 velocity,
                           std::uint64_t unit) {
  if (!is_in_view(point)) return;
  const DebrisProfile& profile = set.profile;
  const Vec3 hit = pose.to_body(point);
  const Vec3 onwards = unit_or(across(velocity, upwards), pose.rotation * Vec3(0, 0, 1));
  for (std::size_t index = 0; index < set.pieces.size(); ++index) {
    const PieceSet::Piece& piece = set.pieces[index];
    const float share =
        glm::mix(1.0F, weakest_throw,
                 std::min(distance_to(piece.bounds, hit) / profile.impact_falloff, 1.0F));
    const Vec3 away =
        across(pose.rotation * (piece.centre_of_mass - hit) + 0.4F * random_vector(), upwards);
    const Vec3 scatter =
        glm::normalize(unit_or(away, onwards) + upwards * (1.2F + 0.6F * random()));
    const Vec3 axis =
        unit_or(glm::cross(upwards, onwards) + (0.3F + share) * random_vector(), upwards);
    launch(set, index, pose,
           share * (profile.inherit_velocity * velocity + profile.scatter_speed * scatter),
           axis * (profile.max_spin.radians * share * (0.75F + 0.25F * random())), unit);
  }
}

void DebrisPool::throw_shards(std::span<const WorldPoint> points, int count, Vec3 facing,
                              Vec3 velocity) {
  assert(!points.empty() && count >= 0);
  if (slots_.empty() || !is_in_view(points.front())) return;
  const Quat flat(Vec3(0, 0, 1), facing);
  for (std::size_t shard = 0; shard < static_cast<std::size_t>(count); ++shard) {
    const WorldPoint towards = points[scramble(++random_draws_) % points.size()];
    const Pose pose{glm::mix(points[shard % points.size()], towards, 0.25 + 0.25 * random()),
                    flat * glm::angleAxis(3.0F * random(), Vec3(0, 0, 1))};
    const Vec3 flight = velocity + facing * (1.8F + random()) + 0.8F * random_vector();
    launch(shards_, shard % shards_.pieces.size(), pose, flight,
           at_most(random_vector(), 1.0F) * shards_.profile.max_spin.radians, 0);
  }
}

void DebrisPool::blast(WorldPoint centre, float radius, float speed) {
  for (Slot* slot : live_) {
    const std::optional<RigidBodyState> state = world_.physics.state(slot->body);
    if (!state || slot->sinking_since) continue;
    const Vec3 away(state->centre_of_mass - centre);
    if (glm::length(away) >= radius) continue;
    const Vec3 kick = blast_kick(away, radius, speed);
    world_.physics.set_velocity(slot->body, state->linear_velocity + kick,
                                state->angular_velocity + 4.0F * random_vector());
  }
}

}  // namespace crumple
