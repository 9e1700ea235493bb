// Saving and loading a world, or one of its bodies.

#include <set>

#include "breakable/changes.h"
#include "net/load_losses.h"
#include "net/save_format.h"
#include "world/world_state.h"

namespace crumple {
namespace {

BodyRecord saved_record(const World::State& world, const WorldBody& body) {
  const std::span<const PartRest> rests = world.rests(body);
  return {body.stable_id(),
          BodySerializer::capture(body.damage, DirtDetail::exact, false),
          {rests.begin(), rests.end()}};
}

void load_body(World::State& world, const WorldBody& body, const BodyRecord& record) {
  world.restore(body, record);
  world.log.network().replaced(body);
}

/// A world's save, if this world can load it.
Result<SaveContents> read_for(World::State& world, ByteSpan saved) {
  if (world.bodies.is_guest()) return not_the_authority("load a save");
  Result<SaveContents> read = read_save(saved, true);
  if (!read) return read;
  std::set<std::uint64_t> seen;
  for (const BodyRecord& body : read->bodies) {
    if (world.bodies.find_stable(body.target) == nullptr)
      return error_of("the save has body ", body.target, ", which this world lacks; add it first");
    if (!seen.insert(body.target).second)
      return error_of("the save has body ", body.target, " twice");
  }
  for (const SceneryUpdate& news : read->scenery) {
    if (auto checked = check_suits(world.scenery, news.command); !checked)
      return error_of("the save is of other scenery: ", checked.error().message);
  }
  return read;
}

void load_scenery(Scenery::State& scenery, std::span<const SceneryUpdate> saved) {
  std::set<std::uint64_t> others;
  for (const auto& [id, change] : scenery.changes) others.insert(id);
  for (const SceneryUpdate& news : saved) others.erase(news.command.target);
  for (const std::uint64_t id : others) overwrite(scenery, {id});
  for (const SceneryUpdate& news : saved) overwrite(scenery, news.command);
}

}  // namespace

Result<Bytes> World::save(ByteSpan game_data) const {
  SaveContents contents{.is_world = true, .game_data = {game_data.begin(), game_data.end()}};
  state_->bodies.for_each(
      [&](const WorldBody& body) { contents.bodies.push_back(saved_record(*state_, body)); });
  std::ranges::sort(contents.bodies, {}, &BodyRecord::target);
  for (const SceneryCommand& change : scenery().changes()) contents.scenery.push_back({change});
  if (auto checked = check_size(contents); !checked) return checked.error();
  return write_save(std::move(contents));
}

Result<Bytes> World::save(BodyId id) const {
  const Result<const WorldBody*> found = state_->bodies.require(id);
  if (!found) return found.error();
  return write_save({.bodies = {saved_record(*state_, *found.value())}});
}

Result<Bytes> World::load(ByteSpan saved) {
  State& world = *state_;
  Result<SaveContents> read = read_for(world, saved);
  if (!read) return read.error();

  std::ranges::sort(read->bodies, {}, &BodyRecord::target);
  world.bodies.for_each([&](const WorldBody& body) {
    const std::uint64_t target = body.stable_id();
    const auto found = std::ranges::lower_bound(read->bodies, target, {}, &BodyRecord::target);
    if (found != read->bodies.end() && found->target == target)
      return load_body(world, body, *found);
    const Body untouched(body.definition());
    load_body(world, body, {target, BodySerializer::capture(untouched, DirtDetail::exact, false)});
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
    add_load_losses(state_->bodies.find_stable(record.target)->damage, record.image, losses);
  return losses;
}

Result<void> World::load(BodyId id, ByteSpan saved) {
  const Result<const WorldBody*> found = state_->bodies.require_authority(id, "load a save");
  if (!found) return found.error();
  const Result<SaveContents> read = read_save(saved, false);
  if (!read) return read.error();
  load_body(*state_, *found.value(), read->bodies.front());
  return {};
}

}  // namespace crumple
