// The glass of a world's bodies.

#include "vehicle/fitting_damage.h"
#include "world/world_state.h"

namespace crumple {
namespace {

void worsen(World::State& world, Member& member, std::size_t pane, const PaneDamage& damage) {
  const Result<void> done = publish(world, member, member.body.set_pane(pane, damage));
  if (!done) world.warn(member, done.error());
}

/// Calls `use` with each whole pane, and the loose part that carries it, if any.
template <typename Use>
void for_each_pane(const Body& body, const Use& use) {
  const std::vector<PaneDescription>& glass = body.definition().description().panes;
  if (!body.definition().profile().dents) return;
  for (std::size_t pane = 0; pane < glass.size(); ++pane) {
    if (body.pane(pane).state != GlassState::broken)
      use(pane, carrier_of(body, glass[pane].parent));
  }
}

void throw_shards(World::State& world, const Member& member, const PaneDescription& pane,
                  const RigidBodyState& carrier) {
  std::array<WorldPoint, 64> points{};
  std::ranges::transform(pane.points, points.begin(), [&](Vec3 point) {
    return carrier.pose.to_world(point + member.body.displacement_at(point));
  });
  const Vec3 facing =
      carrier.pose.rotation * facing_of(pane, member.body.definition().lattice_bounds());
  world.scenery.debris.throw_shards(std::span(points).first(pane.points.size()),
                                    pane.glazing.shards, facing,
                                    carrier.velocity_at(points.front()));
}

}  // namespace

void hit_glass(World::State& world, Member& member, std::optional<std::size_t> carrier, Vec3 point,
               float speed, std::uint64_t intact_panes) {
  if (!world.commands(member)) return;
  for_each_pane(member.body, [&](std::size_t pane, std::optional<std::size_t> carried_by) {
    if (carried_by != carrier) return;
    const bool was_intact = (intact_panes >> pane & 1U) != 0;
    worsen(world, member, pane, damage_for_hit(member.body, pane, point, speed, was_intact));
  });
}

void carry_shocks(World::State& world, const Member& member, std::uint32_t epoch) {
  for (Shock& shock : world.shocks) {
    if (shock.body == member.id && shock.epoch == epoch) shock.epoch = member.body.epoch();
  }
}

void blast_glass(World::State& world, Member& member,
                 const std::function<float(WorldPoint)>& speed_at) {
  const BodyDescription& description = member.body.definition().description();
  if (!world.commands(member) || !description.profile.dents) return;
  for (std::size_t pane = 0; pane < description.panes.size(); ++pane) {
    const Vec3 middle = middle_of(description.panes[pane]);
    const Pose pose = carried_state(world, member, description.panes[pane].parent).pose;
    worsen(world, member, pane,
           damage_for_hit(member.body, pane, middle, speed_at(pose.to_world(middle))));
  }
}

void bend_glass(World::State& world, Member& member) {
  for_each_pane(member.body, [&](std::size_t pane, std::optional<std::size_t> carrier) {
    // A part that swings still takes the body's dents, and so does its window.
    if (carrier && member.body.part(*carrier) == PartState::off) return;
    worsen(world, member, pane, damage_for_bend(member.body, pane));
  });
}

void show_glass(World::State& world, Member& member, bool is_quiet) {
  const std::vector<PaneDescription>& glass = member.body.definition().description().panes;
  member.panes.resize(glass.size());
  for (std::size_t pane = 0; pane < glass.size(); ++pane) {
    const PaneDamage damage = member.body.pane(pane);
    if (std::exchange(member.panes[pane], damage.state) == damage.state || is_quiet) continue;
    const RigidBodyState carrier = carried_state(world, member, glass[pane].parent);
    const Vec3 point = damage.state == GlassState::cracked ? damage.origin : middle_of(glass[pane]);
    world.coming.glass.push_back({member.party(carried_state(world, member, {}).kind), pane,
                                  damage.state, world.time, carrier.pose.to_world(point)});
    if (damage.state == GlassState::broken) throw_shards(world, member, glass[pane], carrier);
  }
}

}  // namespace crumple
