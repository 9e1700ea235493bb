// Saving and loading a world, or one of its bodies.

#include <unordered_set>

#include "base/message.h"
#include "breakable/changes.h"
#include "net/load_losses.h"
#include "net/save_format.h"
#include "world/world_state.h"

namespace crumple {
namespace {

BodyRecord saved_record(const Member& member) {
  return {member.body.stable_id(),
          Imaging::take(member.body, DirtDetail::exact, false),
          {member.rests.begin(), member.rests.end()}};
}

void load_member(World::State& world, Member& member, const BodyRecord& record) {
  restore_member(world, member, record);
  if (world.replication) world.replication->replaced(member);
}

Result<void> check_fits(World::State& world, const SaveContents& contents) {
  std::unordered_set<std::uint64_t> seen;
  for (const BodyRecord& body : contents.bodies) {
    if (!world.by_stable_id.contains(body.target))
      return error_of("the save has body ", body.target, ", which this world lacks; add it first");
    if (!seen.insert(body.target).second)
      return error_of("the save has body ", body.target, " twice");
  }
  for (const SceneryNews& news : contents.scenery) {
    if (auto checked = check_suits(world.scenery, news.command); !checked)
      return error_of("the save is of other scenery: ", checked.error().message);
  }
  return {};
}

/// A world's save, if this world can load it.
Result<SaveContents> read_for(World::State& world, ByteSpan saved) {
  if (world.surroundings.is_guest) return not_the_authority("load a save");
  Result<SaveContents> read = read_save(saved, true);
  if (!read) return read;
  if (auto checked = check_fits(world, read.value()); !checked) return checked.error();
  return read;
}

void load_scenery(Scenery::State& scenery, std::span<const SceneryNews> saved) {
  std::unordered_set<std::uint64_t> kept;
  for (const SceneryNews& news : saved) kept.insert(news.command.target);
  std::vector<std::uint64_t> others;
  for (const auto& [id, change] : scenery.changes) {
    if (!kept.contains(id)) others.push_back(id);
  }
  std::ranges::sort(others);
  for (const std::uint64_t id : others) overwrite(scenery, {id});
  for (const SceneryNews& news : saved) overwrite(scenery, news.command);
}

}  // namespace

void restore_member(World::State& world, Member& member, const BodyRecord& record) {
  drop_parts(world, member);
  member.open_scrapes.clear();
  member.wheels.clear_sprays();
  member.unjudged_blow.reset();
  Imaging::restore(member.body, record.image);
  member.readings.resize(member.body.definition().profile().sensors.size());
  for (std::size_t sensor = 0; sensor < member.readings.size(); ++sensor)
    member.readings[sensor] = member.body.sensor(sensor);

  member.rests.clear();
  show_fittings(world, member, true);
  for (PartRest rest : record.rests) {
    const auto saved = std::ranges::find(record.image.parts, rest.part, &PartImage::index);
    if (saved == record.image.parts.end()) continue;
    const std::optional<std::size_t> index = part_in(member.body.definition(), *saved);
    const auto part = std::ranges::find(member.loose, index, &LoosePart::index);
    if (part == member.loose.end() || part->state() != PartState::off) continue;
    rest.part = static_cast<std::uint8_t>(part->index());
    set_rest(member, rest);
    part->lying().hold = LoosePart::Lying::Hold::held;
    world.physics.set_pose(part->rigid_body(), rest.pose());
    world.physics.set_velocity(part->rigid_body(), Vec3(0.0F), Vec3(0.0F));
  }
}

Result<Bytes> World::save(ByteSpan game_data) const {
  SaveContents contents{.is_world = true, .game_data = {game_data.begin(), game_data.end()}};
  state_->for_each_member(
      [&](const Member& member) { contents.bodies.push_back(saved_record(member)); });
  std::ranges::sort(contents.bodies, {}, &BodyRecord::target);
  for (const SceneryCommand& change : scenery().changes()) contents.scenery.push_back({change});
  if (auto checked = check_size(contents); !checked) return checked.error();
  return write_save(std::move(contents));
}

Result<Bytes> World::save(BodyId id) const {
  const Member* member = state_->find(id);
  if (member == nullptr) return no_such_body(id);
  return write_save({.bodies = {saved_record(*member)}});
}

Result<Bytes> World::load(ByteSpan saved) {
  State& world = *state_;
  Result<SaveContents> read = read_for(world, saved);
  if (!read) return read.error();

  std::ranges::sort(read->bodies, {}, &BodyRecord::target);
  world.for_each_member([&](Member& member) {
    const std::uint64_t target = member.body.stable_id();
    const auto found = std::ranges::lower_bound(read->bodies, target, {}, &BodyRecord::target);
    if (found != read->bodies.end() && found->target == target)
      return load_member(world, member, *found);
    const Body untouched(member.body.definition());
    load_member(world, member, {target, Imaging::take(untouched, DirtDetail::exact, false)});
  });
  load_scenery(world.scenery, read->scenery);
  world.scenery.debris.clear();
  return std::move(read->game_data);
}

Result<std::vector<LoadLoss>> World::preview_load(ByteSpan saved) const {
  const Result<SaveContents> read = read_for(*state_, saved);
  if (!read) return read.error();
  std::vector<LoadLoss> losses;
  for (const BodyRecord& record : read->bodies)
    add_load_losses(*body(state_->by_stable_id.at(record.target)), record.image, losses);
  return losses;
}

Result<void> World::load(BodyId id, ByteSpan saved) {
  const Result<Member*> member = governed(*state_, id, "load a save");
  if (!member) return member.error();
  const Result<SaveContents> read = read_save(saved, false);
  if (!read) return read.error();
  load_member(*state_, *member.value(), read->bodies.front());
  return {};
}

}  // namespace crumple
