#include <numeric>

#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace {

/// All of a function that only passes its arguments on: `work(network)`.
template <typename Work>
crumple_status with_network(Call&& call, crumple_world handle, const Work& work) {
  World* world = world_in(call, handle);
  return call.run([&] { return work(world->network()); });
}

static_assert(u32(NetworkEvent::Kind::teleported) == CRUMPLE_NETWORK_EVENT_TELEPORTED);

bool hash_in_c(void* table, ByteSpan key, ByteSpan message, std::uint8_t* hash) {
  const auto& given = *static_cast<const crumple_cryptography*>(table);
  return given.keyed_hash(given.user, key.data(), key.size(), message.data(), message.size(),
                          hash) != 0;
}

bool draw_in_c(void* table, std::uint8_t* bytes, std::size_t count) {
  const auto& given = *static_cast<const crumple_cryptography*>(table);
  return given.random_bytes(given.user, bytes, count) != 0;
}

}  // namespace

crumple_status crumple_network_set_credentials(crumple_world world, const char* password,
                                               const char* game) {
  return with_network(Call(__func__), world, [&](Network& network) {
    network.set_credentials({text_of(password), text_of(game)});
  });
}

crumple_status crumple_network_set_cryptography(crumple_world world,
                                                const crumple_cryptography* functions) {
  Call call(__func__);
  auto* object = call.change<WorldObject>(world);
  const crumple_cryptography given = call.in(functions, "functions");
  return call.run([&] {
    Result<void> done = object->world->network().set_cryptography(
        {given.keyed_hash != nullptr ? hash_in_c : nullptr,
         given.random_bytes != nullptr ? draw_in_c : nullptr, &object->cryptography});
    if (done) object->cryptography = given;
    return done;
  });
}

crumple_status crumple_network_add_peer(crumple_world world, uint64_t peer) {
  return with_network(Call(__func__), world,
                      [&](Network& network) { return network.add_peer({peer}); });
}

crumple_status crumple_network_remove_peer(crumple_world world, uint64_t peer) {
  return with_network(Call(__func__), world, [&](Network& network) {
    return network.remove_peer({peer}) ? Result<void>() : Error{words("there is no peer ", peer)};
  });
}

crumple_status crumple_network_set_limits(crumple_world world, uint64_t peer,
                                          int32_t max_message_size, int32_t bytes_per_second) {
  return with_network(Call(__func__), world, [&](Network& network) {
    return network.set_limits({peer}, {max_message_size, bytes_per_second});
  });
}

crumple_status crumple_network_set_owner(crumple_body body, uint64_t peer) {
  Call call(__func__);
  const BodyObject* object = body_in_world(call, body);
  return call.run([&] { return object->world->network().set_owner(object->id, {peer}); });
}

crumple_status crumple_network_set_relevant(crumple_body body, uint64_t peer,
                                            crumple_bool is_relevant) {
  Call call(__func__);
  const BodyObject* object = body_in_world(call, body);
  return call.run(
      [&] { return object->world->network().set_relevant({peer}, object->id, is_relevant != 0); });
}

crumple_status crumple_network_set_cells(crumple_world world, uint64_t peer,
                                         const crumple_cell* cells, uint32_t count) {
  Call call(__func__);
  World* own = world_in(call, world);
  auto list = call.in_all(cells, count, "cells",
                          [](crumple_cell cell) { return SceneryCell{cell.x, cell.z}; });
  return call.run([&] { return own->network().set_cells({peer}, std::move(list)); });
}

crumple_status crumple_network_set_all_cells(crumple_world world, uint64_t peer) {
  return with_network(Call(__func__), world,
                      [&](Network& network) { return network.set_cells({peer}, std::nullopt); });
}

crumple_status crumple_network_get_cells_around(crumple_world world, const crumple_point* centre,
                                                float radius, crumple_cell* cells,
                                                uint32_t capacity, uint32_t* count) {
  Call call(__func__);
  World* own = world_in(call, world);
  const WorldPoint point = call.finite(centre, "centre");
  auto out = call.out_all(cells, capacity, count, "cells");
  return call.run([&] {
    for (const SceneryCell cell : own->network().cells_around(point, radius))
      out.add({cell.x, cell.z});
  });
}

crumple_status crumple_network_join(crumple_world world) {
  return with_network(Call(__func__), world, std::mem_fn(&Network::join));
}

crumple_status crumple_network_leave(crumple_world world) {
  return with_network(Call(__func__), world, std::mem_fn(&Network::leave));
}

crumple_status crumple_network_flush(crumple_world world) {
  return with_network(Call(__func__), world, std::mem_fn(&Network::flush));
}

crumple_status crumple_network_receive(crumple_world world, uint64_t peer, const uint8_t* bytes,
                                       uint64_t byte_count) {
  Call call(__func__);
  World* own = world_in(call, world);
  const ByteSpan message = call.bytes(bytes, byte_count, "bytes");
  return call.run([&] { own->network().receive({peer}, message); });
}

crumple_status crumple_network_send(crumple_world world, float seconds) {
  Call call(__func__);
  auto* object = call.change<WorldObject>(world);
  return call.run([&] { object->messages = object->world->network().send(seconds); });
}

crumple_status crumple_network_get_messages(crumple_world world, crumple_message* messages,
                                            uint32_t capacity, uint32_t* count) {
  return list_of_world(__func__, world, messages, capacity, count,
                       [](WorldObject& object, auto& out) {
                         for (const Message& message : object.messages)
                           out.add({0, u32(message.is_reliable), message.peer.value,
                                    message.bytes.data(), message.bytes.size()});
                       });
}

crumple_status crumple_network_get_events(crumple_world world, crumple_network_event* events,
                                          uint32_t capacity, uint32_t* count) {
  return list_of_world(
      __func__, world, events, capacity, count, [](WorldObject& object, auto& out) {
        for (const NetworkEvent& event : object.world->network().events()) {
          const bool has_reason = event.kind == NetworkEvent::Kind::turned_away ||
                                  event.kind == NetworkEvent::Kind::refused;
          out.add({.kind = u32(event.kind),
                   .peer = event.peer.value,
                   .body = object.handle_of(event.body),
                   .reason = has_reason ? object.texts.keep(refusal_names[u32(event.reason)]) : "",
                   .text = event.text.c_str(),
                   .impulse = to_c(event.impulse),
                   .pose = to_c(event.pose),
                   .linear_velocity = to_c(event.linear_velocity),
                   .angular_velocity = to_c(event.angular_velocity),
                   .age = event.age});
        }
      });
}

crumple_status crumple_network_get_status(crumple_world world, crumple_network_status* status) {
  Call call(__func__);
  World* own = world_in(call, world);
  auto out = call.out(status, "status");
  return call.run([&] {
    const Network& network = own->network();
    const NetworkCounters& totals = network.counters();
    out.set({.state = u32(network.state()),
             .self = network.self().value,
             .bytes_sent = totals.bytes_sent,
             .bytes_received = totals.bytes_received,
             .snapshots = totals.snapshots,
             .replays = totals.replays,
             .heals = totals.heals,
             .refusals = std::reduce(totals.refusals.begin(), totals.refusals.end()),
             .sends_deferred = totals.sends_deferred,
             .updates_dropped = totals.updates_dropped,
             .is_idle = u32(network.is_idle())});
  });
}

crumple_status crumple_network_get_owner(crumple_body body, uint64_t* peer,
                                         crumple_bool* is_local) {
  Call call(__func__);
  const BodyObject* object = body_in_world(call, body);
  auto peer_out = call.out(peer, "peer");
  auto local_out = call.out(is_local, "is_local");
  return call.run([&] {
    peer_out.set(object->world->network().owner(object->id).value);
    local_out.set(u32(object->world->network().is_local(object->id)));
  });
}
