// Changing a world's settings and definitions while it runs.

#include "base/message.h"
#include "body/inside.h"
#include "crumple/settings.h"
#include "world/world_state.h"

namespace crumple {
namespace {

/// Drops all that was built from the body's old dents, for the next step to build again.
void rebuild_from_scratch(World::State& world, Member& member) {
  member.followed_revision = std::numeric_limits<std::uint64_t>::max();
  if (!member.blocks) return;
  member.blocks.reset();
  member.handed_revision = 0;
  const Result<void> restored = world.physics.set_blocks(member.rigid_body, {});
  if (!restored) world.warn(member, restored.error());
}

}  // namespace

const WorldSettings& World::settings() const { return state_->options.settings; }

Result<void> World::set_settings(const WorldSettings& settings) {
  State& world = *state_;
  if (auto checked = validate(settings); !checked) return checked;
  Result<void> fits;
  world.for_each_member([&](const Member& member) {
    if (fits) fits = check_fits(member.body.definition().profile(), settings.atlas);
  });
  if (!fits) return fits;
  if (settings.atlas != world.options.settings.atlas) {
    Result<Atlas> atlas = Atlas::create(settings.atlas, world.options.memory);
    if (!atlas) return atlas.error();
    world.atlas = std::move(atlas).value();
  }

  if (auto tuned = world.feedback.set_settings(settings.feedback); !tuned) return tuned;
  const WorldSettings before = world.options.settings;  // A copy, since `settings` may be these.
  world.options.settings = settings;
  const WheelSettings& wheels = world.options.settings.wheels;
  world.scenery.debris.retune(before.debris);
  if (before.collision != world.options.settings.collision) {
    world.for_each_member([&](Member& member) { rebuild_from_scratch(world, member); });
  }
  if (before.wheels.surfaces != wheels.surfaces ||
      before.wheels.intensity_parameter != wheels.intensity_parameter) {
    world.for_each_member([&](Member& member) { world.stop_loops(member); });
    index_surfaces(world);
  }
  return {};
}

Result<void> change_definition(World::State& world, Member& member, BodyDefinition definition) {
  if (auto fits = check_fits(definition.profile(), world.options.settings.atlas); !fits)
    return fits;
  const std::size_t old_wheels = member.body.definition().description().wheels.size();
  for (std::size_t wheel = 0; wheel < old_wheels; ++wheel) {
    world.physics.move_wheel(member.rigid_body, wheel, WheelMount{}.offset, WheelMount{}.tilt);
  }
  rebuild_from_scratch(world, member);
  if (definition.profile().sensors.size() != member.readings.size()) member.readings.clear();
  const auto name_of = [](const PartDescription& part) { return part.name; };
  if (!std::ranges::equal(definition.description().parts,
                          member.body.definition().description().parts, {}, name_of, name_of))
    drop_parts(world, member);
  if (!definition.description().panes.empty()) world.scenery.debris.warm_up();
  if (const BodySettings& own = definition.description().settings;
      own != member.body.definition().description().settings)
    static_cast<void>(world.feedback.set_body_settings(member.rigid_body, own));
  const std::uint32_t epoch = member.body.epoch();
  member.body.redefine(std::move(definition));
  carry_shocks(world, member, epoch);
  show_fittings(world, member, true);
  reserve_for_driving(world, member, member.body.definition().description().wheels.size());
  return {};
}

Result<void> World::redefine(BodyId id, BodyDefinition definition) {
  const Result<Member*> found = governed(*state_, id, "change a definition");
  if (!found) return found.error();
  Member& member = *found.value();
  if (auto changed = change_definition(*state_, member, std::move(definition)); !changed)
    return changed;
  member.is_retuned = true;
  if (state_->replication) state_->replication->replaced(member);
  return {};
}

Result<void> World::copy_from(BodyId id, const Body& other) {
  const Result<Member*> found = governed(*state_, id, "copy a body's state");
  if (!found) return found.error();
  Member& member = *found.value();
  if (&other == &member.body) return {};
  drop_parts(*state_, member);
  member.rests.clear();
  member.body.copy_from(other);
  show_fittings(*state_, member, true);
  if (state_->replication) state_->replication->replaced(member);
  return {};
}

}  // namespace crumple
