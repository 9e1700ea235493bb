// Gives a world's bodies, and the parts that they have lost, their slots.

#include "world/world_state.h"

namespace crumple {
namespace {

template <typename Use>
void for_each_lost_part(World::State& world, const Use& use) {
  world.for_each_member([&](const Member& member) {
    for (const LoosePart& part : member.loose) {
      if (const Body* lost = member.body.lost_part(part.index()))
        use(atlas_key_of(member.id, part.index()), *lost);
    }
  });
}

/// Frees a lost part's slot for a vehicle. False if no part has one.
bool evict_part(World::State& world) {
  const int before = world.atlas.slots_in_use();
  for_each_lost_part(world, [&](std::uint64_t key, const Body& /*lost*/) {
    if (world.atlas.slots_in_use() == before) world.atlas.release(key);
  });
  return world.atlas.slots_in_use() < before;
}

}  // namespace

void pack_atlas(World::State& world) {
  world.atlas.begin_frame();
  world.for_each_member([&](Member& member) {
    Result<void> updated = world.atlas.update(member.id.value, member.body);
    if (!updated && evict_part(world)) updated = world.atlas.update(member.id.value, member.body);
    if (!updated && !member.refused_by_atlas) {
      ++world.counters.atlas_refusals;
      world.warn(member, updated.error());
    }
    member.refused_by_atlas = !updated;
  });
  // One that gets no slot is drawn through its vehicle's.
  for_each_lost_part(world, [&](std::uint64_t key, const Body& lost) {
    static_cast<void>(world.atlas.update(key, lost));
  });
  world.counters.atlas_uploads += world.atlas.uploads().size();
}

}  // namespace crumple
