#include "crumple/saves.h"

#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace {

/// The caller's room for a pointer to bytes and their count.
struct BytesOutput {
  void lend(Call& call, Bytes& keeper, Result<Bytes> made) {
    if (!call.take(made)) return;
    keeper = std::move(made).value();
    first.set(keeper.data());
    count.set(keeper.size());
  }

  Output<const std::uint8_t*> first;
  Output<std::uint64_t> count;
};

/// `keeper` holds the texts.
void list_losses(Call& call, Result<std::vector<LoadLoss>> found, std::vector<LoadLoss>& keeper,
                 Output<crumple_load_loss>& out) {
  if (!call.take(found)) return;
  keeper = std::move(found).value();
  out.add_all(keeper, [](const LoadLoss& loss) {
    return crumple_load_loss{.kind = u32(loss.kind),
                             .change = u32(loss.change),
                             .stable_id = loss.stable_id,
                             .name = loss.name.c_str(),
                             .message = loss.message.c_str()};
  });
}

/// The whole body of a C function that lists one member of a save's summary.
template <typename Record, typename List, typename Convert = std::identity>
crumple_status list_of_save(const char* function, const uint8_t* bytes, uint64_t byte_count,
                            Record* records, uint32_t capacity, uint32_t* count,
                            List SaveSummary::* list, const Convert& convert = {}) {
  Call call(function);
  const ByteSpan saved = call.bytes(bytes, byte_count, "bytes");
  auto out = call.out_all(records, capacity, count, "the array");
  return call.deliver([&] { return inspect_save(saved); },
                      [&](const SaveSummary& summary) { out.add_all(summary.*list, convert); });
}

}  // namespace

crumple_status crumple_body_save(crumple_body body, const uint8_t** bytes, uint64_t* byte_count) {
  Changing<BodyObject> call(__func__, body);
  BytesOutput out{call.out(bytes, "bytes"), call.out(byte_count, "byte_count")};
  return call.run([&](BodyObject& own) {
    out.lend(call, own.saved, own.world != nullptr ? own.world->save(own.id) : save(*own.alone));
  });
}

crumple_status crumple_body_load(crumple_body body, const uint8_t* bytes, uint64_t byte_count) {
  Changing<BodyObject> call(__func__, body);
  const ByteSpan saved = call.bytes(bytes, byte_count, "bytes");
  return call.run([&](BodyObject& own) {
    own.command.reset();
    return own.world != nullptr ? own.world->load(own.id, saved) : load(*own.alone, saved);
  });
}

crumple_status crumple_world_save(crumple_world world, const uint8_t* game_bytes,
                                  uint64_t game_byte_count, const uint8_t** bytes,
                                  uint64_t* byte_count) {
  Changing<WorldObject> call(__func__, world);
  const ByteSpan game = call.bytes(game_bytes, game_byte_count, "game_bytes");
  BytesOutput out{call.out(bytes, "bytes"), call.out(byte_count, "byte_count")};
  return call.run([&](WorldObject& own) { out.lend(call, own.saved, own.world->save(game)); });
}

crumple_status crumple_world_load(crumple_world world, const uint8_t* bytes, uint64_t byte_count,
                                  const uint8_t** game_bytes, uint64_t* game_byte_count) {
  Changing<WorldObject> call(__func__, world);
  const ByteSpan saved = call.bytes(bytes, byte_count, "bytes");
  BytesOutput out{call.out_if_given(game_bytes, "game_bytes"),
                  call.out_if_given(game_byte_count, "game_byte_count")};
  return call.run([&](WorldObject& own) { out.lend(call, own.loaded, own.world->load(saved)); });
}

crumple_status crumple_body_preview_load(crumple_body body, const uint8_t* bytes,
                                         uint64_t byte_count, crumple_load_loss* losses,
                                         uint32_t capacity, uint32_t* count) {
  Changing<BodyObject> call(__func__, body);
  const ByteSpan saved = call.bytes(bytes, byte_count, "bytes");
  auto out = call.out_all(losses, capacity, count, "losses");
  return call.run([&](BodyObject& own) {
    list_losses(call, preview_load(own.body(), saved), own.losses, out);
  });
}

crumple_status crumple_world_preview_load(crumple_world world, const uint8_t* bytes,
                                          uint64_t byte_count, crumple_load_loss* losses,
                                          uint32_t capacity, uint32_t* count) {
  Changing<WorldObject> call(__func__, world);
  const ByteSpan saved = call.bytes(bytes, byte_count, "bytes");
  auto out = call.out_all(losses, capacity, count, "losses");
  return call.run([&](WorldObject& own) {
    list_losses(call, own.world->preview_load(saved), own.losses, out);
  });
}

crumple_status crumple_inspect_save(const uint8_t* bytes, uint64_t byte_count,
                                    crumple_save_summary* summary) {
  Call call(__func__);
  const ByteSpan saved = call.bytes(bytes, byte_count, "bytes");
  const auto summary_to_c = [](const SaveSummary& read) -> crumple_save_summary {
    return {0, u32(read.version), u32(read.is_world), u32(read.bodies), read.scenery_changes};
  };
  return call.get(summary, "summary", [&] { return inspect_save(saved); }, summary_to_c);
}

crumple_status crumple_inspect_save_bodies(const uint8_t* bytes, uint64_t byte_count,
                                           crumple_saved_body* bodies, uint32_t capacity,
                                           uint32_t* count) {
  return list_of_save(__func__, bytes, byte_count, bodies, capacity, count,
                      &SaveSummary::saved_bodies, [](const SavedBody& body) {
                        return crumple_saved_body{0, u32(body.is_untouched), body.stable_id,
                                                  to_c(body.lattice_bounds)};
                      });
}

crumple_status crumple_inspect_save_scenery(const uint8_t* bytes, uint64_t byte_count,
                                            uint64_t* ids, uint32_t capacity, uint32_t* count) {
  return list_of_save(__func__, bytes, byte_count, ids, capacity, count, &SaveSummary::scenery_ids);
}

crumple_status crumple_inspect_save_game_bytes(const uint8_t* bytes, uint64_t byte_count,
                                               uint8_t* game_bytes, uint32_t capacity,
                                               uint32_t* count) {
  return list_of_save(__func__, bytes, byte_count, game_bytes, capacity, count,
                      &SaveSummary::own_bytes);
}

crumple_status crumple_renumber_save(const uint8_t* bytes, uint64_t byte_count,
                                     const crumple_stable_id_change* changes, uint32_t change_count,
                                     uint8_t* renumbered, uint32_t capacity, uint32_t* count) {
  Call call(__func__);
  const ByteSpan saved = call.bytes(bytes, byte_count, "bytes");
  const auto given = call.in_all(changes, change_count, "changes", [](const auto& change) {
    return StableIdChange{change.from, change.to};
  });
  return call.list(renumbered, capacity, count, "renumbered",
                   [&] { return renumber_save(saved, given); });
}
