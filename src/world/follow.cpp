#include "world/world_state.h"

namespace crumple {
namespace {

void read_sensors(World::State& world, Member& member) {
  const std::vector<Sensor>& sensors = member.body.definition().profile().sensors;
  member.readings.resize(sensors.size());
  for (std::size_t index = 0; index < sensors.size(); ++index) {
    const float reading = member.body.sensor(index);
    const float before = std::exchange(member.readings[index], reading);
    for (const float threshold : sensors[index].thresholds) {
      if ((before >= threshold) == (reading >= threshold)) continue;
      const RigidBodyState state =
          world.physics.state(member.rigid_body).value_or(RigidBodyState{});
      world.coming.sensors.push_back(
          {world.party_of(member.rigid_body, state), index, threshold, reading, reading > before});
    }
  }
}

void notice_for_collision(const World::State& world, Member& member) {
  const BodyDefinition& definition = member.body.definition();
  const CollisionSettings& settings = world.options.settings.collision;
  if (!settings.deform || !definition.profile().deform_collision) return;
  if (!member.blocks) member.blocks.emplace(definition, settings, world.options.memory);
  member.blocks->notice(member.body);
}

float urgency_of(const Member* member) { return member->blocks ? member->blocks->urgency() : 0.0F; }

/// Spends the step's hulls on the worst errors of all the bodies in `world.rebuilding`.
void rebuild_collision(World::State& world) {
  const int budget = world.options.settings.collision.rebuilds_per_step;
  // A crowd needs the whole budget, but one crash alone is better spread over a few steps. So a
  // body's share starts small, and grows as it waits.
  const int share = std::max(budget / 6, std::min(budget, 6));
  for (Member* member : world.rebuilding)
    member->turn = {urgency_of(member), 0, member->turn.waited + 1};
  const auto claim_of = [](const Member* member) { return member->turn.urgency; };
  // A cut builds two hulls, so the last one of the budget is left unless it is the only one.
  int built = 0;
  while (!world.rebuilding.empty() && (built == 0 || built + 2 <= budget)) {
    Member& worst = **std::ranges::max_element(world.rebuilding, {}, claim_of);
    if (!worst.blocks || worst.turn.urgency == 0.0F) break;
    const int hulls = worst.blocks->work(worst.body);
    built += hulls;
    worst.turn.hulls += hulls;
    const bool may_go_on = worst.turn.hulls + 2 <= share + 2 * (worst.turn.waited - 1);
    worst.turn.urgency = may_go_on || worst.turn.hulls == 0 ? urgency_of(&worst) : 0.0F;
  }
  world.counters.hulls_built += static_cast<std::uint64_t>(built);
}

void hand_over_collision(World::State& world, Member& member) {
  if (!member.blocks || member.handed_revision == member.blocks->revision()) return;
  member.handed_revision = member.blocks->revision();
  const Result<void> handed = world.physics.set_blocks(member.rigid_body, member.blocks->blocks());
  if (!handed) world.warn(member, handed.error());
}

}  // namespace

void move_wheels(World::State& world, const Member& member) {
  const std::size_t count = member.body.definition().description().wheels.size();
  for (std::size_t wheel = 0; wheel < count; ++wheel) {
    const WheelMount mount = member.body.wheel_mount(wheel);
    world.physics.move_wheel(member.rigid_body, wheel, mount.offset, mount.tilt);
  }
}

bool is_mid_blow(const World::State& world, const Member& member) {
  if (member.is_folding) return true;
  return std::ranges::any_of(member.open_dents, [&](const OpenDent& dent) {
    return dent.command && dent.episode.is_under_way(world.judged_at) &&
           world.time < dent.episode.began() + 0.05;
  });
}

void follow_dents(World::State& world) {
  // A crash is measured against the collision that it met, which stays until it is over.
  std::erase_if(world.rebuilding, [](const Member* member) { return member->is_folding; });
  world.for_each_member([&](Member& member) {
    if (member.followed_revision == member.shape_revision() || is_mid_blow(world, member)) return;
    member.followed_revision = member.shape_revision();
    read_sensors(world, member);
    move_wheels(world, member);
    notice_for_collision(world, member);
    if (std::ranges::count(world.rebuilding, &member) != 0) return;
    world.rebuilding.push_back(&member);
    member.turn = {};
  });
  rebuild_collision(world);
  for (Member* member : world.rebuilding) hand_over_collision(world, *member);
  std::erase_if(world.rebuilding, [](const Member* member) { return urgency_of(member) == 0.0F; });
  world.counters.collision_waits += world.rebuilding.size();
}

}  // namespace crumple
