#include <numeric>

#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace {

Network& network_in(WorldObject& object) { return object.world->network(); }

using NetworkCall = Changing<WorldObject, network_in>;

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

crumple_message message_to_c(const Message& message) {
  return {0, u32(message.is_reliable), message.peer.value, message.bytes.data(),
          message.bytes.size()};
}

crumple_network_event network_event_to_c(WorldObject& object, const NetworkEvent& event) {
  const bool has_reason =
      event.kind == NetworkEvent::Kind::turned_away || event.kind == NetworkEvent::Kind::refused;
  return {.kind = u32(event.kind),
          .peer = event.peer.value,
          .body = object.handle_of(event.body),
          .reason = has_reason ? object.texts.keep(refusal_names[u32(event.reason)]) : "",
          .text = event.text.c_str(),
          .impulse = to_c(event.impulse),
          .pose = to_c(event.pose),
          .linear_velocity = to_c(event.linear_velocity),
          .angular_velocity = to_c(event.angular_velocity),
          .age = event.age};
}

}  // namespace

crumple_status crumple_network_set_credentials(crumple_world world, const char* password,
                                               const char* game) {
  return NetworkCall(__func__, world).run([&](Network& network) {
    network.set_credentials({text_of(password), text_of(game)});
  });
}

crumple_status crumple_network_set_cryptography(crumple_world world,
                                                const crumple_cryptography* functions) {
  Changing<WorldObject> call(__func__, world);
  const crumple_cryptography given = call.in(functions, "functions");
  return call.run([&](WorldObject& object) {
    Result<void> done = object.world->network().set_cryptography(
        {given.keyed_hash != nullptr ? hash_in_c : nullptr,
         given.random_bytes != nullptr ? draw_in_c : nullptr, &object.cryptography});
    if (done) object.cryptography = given;
    return done;
  });
}

crumple_status crumple_network_add_peer(crumple_world world, uint64_t peer) {
  return NetworkCall(__func__, world).run([&](Network& own) { return own.add_peer({peer}); });
}

crumple_status crumple_network_remove_peer(crumple_world world, uint64_t peer) {
  return NetworkCall(__func__, world).run([&](Network& network) {
    return network.remove_peer({peer}) ? Result<void>() : error_of("there is no peer ", peer);
  });
}

crumple_status crumple_network_set_limits(crumple_world world, uint64_t peer,
                                          int32_t max_message_size, int32_t bytes_per_second) {
  return NetworkCall(__func__, world).run([&](Network& network) {
    return network.set_limits({peer}, {max_message_size, bytes_per_second});
  });
}

crumple_status crumple_network_set_owner(crumple_body body, uint64_t peer) {
  WorldBodyCall call(__func__, body);
  return call.run([&](BodyObject& own) { return own.world->network().set_owner(own.id, {peer}); });
}

crumple_status crumple_network_set_relevant(crumple_body body, uint64_t peer,
                                            crumple_bool is_relevant) {
  return WorldBodyCall(__func__, body).run([&](BodyObject& object) {
    return object.world->network().set_relevant({peer}, object.id, is_relevant != 0);
  });
}

crumple_status crumple_network_set_cells(crumple_world world, uint64_t peer,
                                         const crumple_cell* cells, uint32_t count) {
  NetworkCall call(__func__, world);
  auto list = call.in_all(cells, count, "cells",
                          [](crumple_cell cell) { return SceneryCell{cell.x, cell.z}; });
  return call.run([&](Network& network) { return network.set_cells({peer}, std::move(list)); });
}

crumple_status crumple_network_set_all_cells(crumple_world world, uint64_t peer) {
  NetworkCall call(__func__, world);
  return call.run([&](Network& network) { return network.set_cells({peer}, std::nullopt); });
}

crumple_status crumple_network_get_cells_around(crumple_world world, const crumple_point* centre,
                                                float radius, crumple_cell* cells,
                                                uint32_t capacity, uint32_t* count) {
  NetworkCall call(__func__, world);
  const WorldPoint point = call.finite(centre, "centre");
  auto out = call.out_all(cells, capacity, count, "cells");
  return call.run([&](const Network& network) {
    for (const SceneryCell cell : network.cells_around(point, radius)) out.add({cell.x, cell.z});
  });
}

crumple_status crumple_network_join(crumple_world world) {
  return NetworkCall(__func__, world).run(&Network::join);
}

crumple_status crumple_network_leave(crumple_world world) {
  return NetworkCall(__func__, world).run(&Network::leave);
}

crumple_status crumple_network_flush(crumple_world world) {
  return NetworkCall(__func__, world).run(&Network::flush);
}

crumple_status crumple_network_receive(crumple_world world, uint64_t peer, const uint8_t* bytes,
                                       uint64_t byte_count) {
  NetworkCall call(__func__, world);
  const ByteSpan message = call.bytes(bytes, byte_count, "bytes");
  return call.run([&](Network& network) { network.receive({peer}, message); });
}

crumple_status crumple_network_send(crumple_world world, float seconds) {
  Changing<WorldObject> call(__func__, world);
  return call.run([&](WorldObject& own) { own.messages = own.world->network().send(seconds); });
}

crumple_status crumple_network_get_messages(crumple_world world, crumple_message* messages,
                                            uint32_t capacity, uint32_t* count) {
  Changing<WorldObject> call(__func__, world);
  return call.list(messages, capacity, count, "the array", &WorldObject::messages, message_to_c);
}

crumple_status crumple_network_get_events(crumple_world world, crumple_network_event* events,
                                          uint32_t capacity, uint32_t* count) {
  NetworkCall call(__func__, world);
  return call.list(events, capacity, count, "the array", &Network::events,
                   [&](const auto& event) { return network_event_to_c(call.object(), event); });
}

crumple_status crumple_network_get_status(crumple_world world, crumple_network_status* status) {
  return NetworkCall(__func__, world).get(status, "status", [](const Network& network) {
    const NetworkCounters& totals = network.counters();
    return crumple_network_status{
        .state = u32(network.state()),
        .self = network.self().value,
        .bytes_sent = totals.bytes_sent,
        .bytes_received = totals.bytes_received,
        .snapshots = totals.snapshots,
        .replays = totals.replays,
        .heals = totals.heals,
        .refusals = std::reduce(totals.refusals.begin(), totals.refusals.end()),
        .sends_deferred = totals.sends_deferred,
        .updates_dropped = totals.updates_dropped,
        .is_idle = u32(network.is_idle())};
  });
}

crumple_status crumple_network_get_owner(crumple_body body, uint64_t* peer,
                                         crumple_bool* is_local) {
  WorldBodyCall call(__func__, body);
  auto peer_out = call.out(peer, "peer");
  auto local_out = call.out(is_local, "is_local");
  return call.run([&](const BodyObject& object) {
    peer_out.set(object.world->network().owner(object.id).value);
    local_out.set(u32(object.world->network().is_local(object.id)));
  });
}
