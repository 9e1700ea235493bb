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

}  // namespace

crumple_status crumple_body_save(crumple_body body, const uint8_t** bytes, uint64_t* byte_count) {
  Call call(__func__);
  auto* object = call.change<BodyObject>(body);
  BytesOutput out{call.out(bytes, "bytes"), call.out(byte_count, "byte_count")};
  return call.run([&] {
    out.lend(call, object->saved,
             object->world != nullptr ? object->world->save(object->id) : save(*object->alone));
  });
}

crumple_status crumple_body_load(crumple_body body, const uint8_t* bytes, uint64_t byte_count) {
  Call call(__func__);
  auto* object = call.change<BodyObject>(body);
  const ByteSpan saved = call.bytes(bytes, byte_count, "bytes");
  return call.run([&] {
    object->command.reset();
    return object->world != nullptr ? object->world->load(object->id, saved)
                                    : load(*object->alone, saved);
  });
}

crumple_status crumple_world_save(crumple_world world, const uint8_t* game_bytes,
                                  uint64_t game_byte_count, const uint8_t** bytes,
                                  uint64_t* byte_count) {
  Call call(__func__);
  auto* object = call.change<WorldObject>(world);
  const ByteSpan game = call.bytes(game_bytes, game_byte_count, "game_bytes");
  BytesOutput out{call.out(bytes, "bytes"), call.out(byte_count, "byte_count")};
  return call.run([&] { out.lend(call, object->saved, object->world->save(game)); });
}

crumple_status crumple_world_load(crumple_world world, const uint8_t* bytes, uint64_t byte_count,
                                  const uint8_t** game_bytes, uint64_t* game_byte_count) {
  Call call(__func__);
  auto* object = call.change<WorldObject>(world);
  const ByteSpan saved = call.bytes(bytes, byte_count, "bytes");
  BytesOutput out{call.out_if_given(game_bytes, "game_bytes"),
                  call.out_if_given(game_byte_count, "game_byte_count")};
  return call.run([&] { out.lend(call, object->loaded, object->world->load(saved)); });
}

crumple_status crumple_inspect_save(const uint8_t* bytes, uint64_t byte_count,
                                    crumple_save_summary* summary) {
  Call call(__func__);
  const ByteSpan saved = call.bytes(bytes, byte_count, "bytes");
  auto out = call.out(summary, "summary");
  return call.run([&] {
    const Result<SaveSummary> read = inspect_save(saved);
    if (call.take(read))
      out.set(
          {0, u32(read->version), u32(read->is_world), u32(read->bodies), read->scenery_changes});
  });
}
