// The calls on a save that need no world.

#include "crumple/saves.h"

#include <unordered_map>

#include "base/message.h"
#include "net/load_losses.h"
#include "net/save_format.h"

namespace crumple {

Bytes save(const Body& body) {
  return write_save(
      {.bodies = {{body.stable_id(), BodySerializer::capture(body, DirtDetail::exact, false)}}});
}

Result<void> load(Body& body, ByteSpan saved) {
  const Result<SaveContents> read = read_save(saved, false);
  if (!read) return read.error();
  BodySerializer::restore(body, read->bodies.front().image);
  return {};
}

Result<std::vector<LoadLoss>> preview_load(const Body& body, ByteSpan saved) {
  const Result<SaveContents> read = read_save(saved, false);
  if (!read) return read.error();
  std::vector<LoadLoss> losses;
  add_load_losses(body, read->bodies.front().image, losses);
  return losses;
}

Result<SaveSummary> inspect_save(ByteSpan saved) {
  Result<SaveContents> read = read_save(saved, {});
  if (!read) return read.error();
  SaveSummary summary{read->version, read->is_world, read->bodies.size(), read->scenery.size(),
                      std::move(read->game_data)};
  for (const BodyRecord& body : read->bodies)
    summary.saved_bodies.push_back({body.target, body.image.skin.bounds, is_untouched(body.image)});
  for (const SceneryUpdate& news : read->scenery)
    summary.scenery_ids.push_back(news.command.target);
  return summary;
}

Result<Bytes> renumber_save(ByteSpan saved, std::span<const StableIdChange> changes) {
  Result<SaveContents> read = read_save(saved, true);
  if (!read) return read.error();
  std::vector<BodyRecord>& bodies = read->bodies;
  std::unordered_map<std::uint64_t, std::uint64_t> pending;
  for (const auto& [from, to] : changes) {
    if (!pending.emplace(from, to).second) return error_of("body ", from, " is changed twice");
  }
  for (BodyRecord& body : bodies) {
    if (const auto change = pending.extract(body.target)) body.target = change.mapped();
  }
  for (const StableIdChange& change : changes) {
    if (pending.contains(change.from)) return error_of("the save has no body ", change.from);
  }
  std::erase_if(bodies, [](const BodyRecord& body) { return body.target == 0; });
  std::ranges::sort(bodies, {}, &BodyRecord::target);
  if (const auto twin = std::ranges::adjacent_find(bodies, {}, &BodyRecord::target);
      twin != bodies.end())
    return error_of("two bodies would have the stable id ", twin->target);
  return write_save(std::move(read).value());
}

}  // namespace crumple
