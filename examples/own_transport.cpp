// Replication over the game's own transport: here, a queue with 100 ms of delay. A client dents its
// car, and the server and a second client get the same dent.

#include <cstdio>
#include <deque>

#include "crumple/world.h"
#include "sliding_box.h"

namespace {

using crumple::NetworkRole;

struct Packet {
  int due;
  crumple::PeerId from;
  crumple::Message message;
};

/// One machine. The car has the same stable id on each.
struct Peer {
  explicit Peer(NetworkRole role)
      : world(crumple::World::create(game.physics, {.role = role}).value()),
        car(world.add_body({.rigid_body = game.physics.wrap(game.chassis), .stable_id = 7})
                .value()) {}

  SlidingBox game{0};
  crumple::World world;
  crumple::BodyId car;
};

}  // namespace

int main() {
  // A peer's id is its index here. The server's is 0.
  std::deque<Peer> peers;
  crumple::Network& server = peers.emplace_back(NetworkRole::dedicated_server).world.network();
  for (const crumple::PeerId id : {crumple::PeerId{1}, crumple::PeerId{2}}) {
    if (!server.add_peer(id) || !peers.emplace_back(NetworkRole::client).world.network().join())
      return 1;
  }

  constexpr float step = 1.0F / 60;
  std::deque<Packet> wire;
  for (int frame = 0; frame < 120; ++frame) {
    for (; !wire.empty() && wire.front().due <= frame; wire.pop_front()) {
      const Packet& packet = wire.front();
      peers[packet.message.peer.value].world.network().receive(packet.from, packet.message.bytes);
    }
    if (frame == 60 && !peers[1].world.hit(peers[1].car, {{0, 0, 2}, {0, 0, -1}, 10})) return 1;

    for (std::uint64_t id = 0; id < peers.size(); ++id) {
      Peer& peer = peers[id];
      peer.world.before_step(step);
      peer.game.dynamics.stepSimulation(step, 0);
      peer.world.after_step();
      // A real transport must deliver, in order, each message that `is_reliable`.
      for (const crumple::Message& message : peer.world.network().send(step))
        wire.push_back({frame + 6, {id}, message});
    }
    for (const crumple::NetworkEvent& event : server.events()) {
      const bool is_driver =
          event.kind == crumple::NetworkEvent::Kind::joined && event.peer.value == 1;
      if (is_driver && !server.set_owner(peers[0].car, event.peer)) return 1;
    }
  }

  std::printf("the server sent %d bytes\n", static_cast<int>(server.counters().bytes_sent));
  const bool all_agree = peers[0].world.state_hash() == peers[1].world.state_hash() &&
                         peers[0].world.state_hash() == peers[2].world.state_hash();
  return all_agree && peers[2].world.body(peers[2].car)->is_dented() ? 0 : 1;
}
