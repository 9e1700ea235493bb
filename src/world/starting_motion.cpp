// How each member is moving as the engine's step begins.

#include "world/crushes.h"

namespace crumple {
namespace {

/// m/s². Gravity, tyres and engines change a speed more gently than this.
constexpr float hardest_pull = 15.0F;

/// An adapter may know nothing of a body that is out of the simulation, and then takes no collision
/// for it, and no hinge.
void catch_up(World::State& world, Member& member) {
  if (member.blocks) {
    const Result<void> handed =
        world.physics.set_blocks(member.rigid_body, member.blocks->blocks());
    if (!handed) world.warn(member, handed.error());
  }
  move_wheels(world, member);
  member.shown_fittings = std::numeric_limits<std::uint64_t>::max();
  show_fittings(world, member, true);
}

}  // namespace

void note_starting_motion(World::State& world) {
  const Crushes& crushes = *world.crushes;
  world.for_each_member([&](Member& member) {
    const Vec3 earlier = member.stepped_from.linear_velocity;
    const std::optional<RigidBodyState> now = world.physics.state(member.rigid_body);
    member.stepped_from = now ? *now : RigidBodyState{};
    if (std::exchange(member.is_missing, !now) && now) catch_up(world, member);
    if (std::exchange(member.is_step_retaken, false) || crushes.last_step == 0.0F) return;
    const Vec3 gain = (member.stepped_from.linear_velocity - earlier) / crushes.last_step;
    if (glm::length(gain) < hardest_pull && crushes.find_mover(member.rigid_body) == nullptr)
      member.acceleration = gain;
  });
}

}  // namespace crumple
