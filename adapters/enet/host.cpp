#include <enet/enet.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "crumple/enet.h"

namespace crumple::enet {
namespace {

/// Each of the two has a channel for reliable messages, and after it one for the others.
constexpr enet_uint8 library_channel = 0;
constexpr enet_uint8 game_channel = 2;
constexpr std::size_t channel_count = 4;
constexpr std::size_t largest_packet = 65536;
/// Of one call of `receive`, so that a flood cannot hold up the game.
constexpr int most_events = 4096;
constexpr int most_ids_tried = 4096;

bool start_library() {
  static const bool is_started = enet_initialize() == 0;
  return is_started;
}

Result<ENetAddress> address_of(const std::string& host, std::uint16_t port) {
  ENetAddress address{ENET_HOST_ANY, port};
  if (!host.empty() && start_library() && enet_address_set_host(&address, host.c_str()) == 0)
    return address;
  return Error{"cannot find the host \"" + host + "\"; allowed: a name or an IPv4 address"};
}

Result<void> check_timeout(float timeout) {
  if (timeout >= 0.1F && timeout <= 3600.0F) return {};
  return Error{"the timeout is " + std::to_string(timeout) + "; allowed: 0.1 to 3600 s"};
}

Result<void> lend_cryptography(Network& network) {
  return network.has_cryptography() ? Result<void>() : network.set_cryptography(cryptography());
}

}  // namespace

struct Host::State {
  struct Link {
    ENetPeer* peer = nullptr;
    enet_uint32 opened_at = 0;
    bool has_joined = false;
  };

  State(Network& owner, float seconds, bool listens)
      : network(owner), timeout(static_cast<enet_uint32>(1000.0F * seconds)), is_server(listens) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    for (const auto& [id, link] : links) {
      enet_peer_disconnect_now(link.peer, 0);
      network.remove_peer(id);
    }
    if (host != nullptr) enet_host_destroy(host);
  }

  bool open(const ENetAddress* address, std::size_t peers) {
    host = enet_host_create(address, peers, channel_count, 0, 0);
    if (host == nullptr) return false;
    host->maximumPacketSize = largest_packet;
    host->maximumWaitingData = 64 * largest_packet;
    return true;
  }

  void add(PeerId id, ENetPeer* peer) {
    // A peer is dropped by the clock alone, however short its round trip.
    enet_peer_timeout(peer, 0, timeout, timeout);
    // Silence counts from the first ping that it leaves unanswered.
    enet_peer_ping_interval(peer, std::min<enet_uint32>(timeout / 16, ENET_PEER_PING_INTERVAL));
    links[id] = {peer, enet_time_get()};
  }

  void forget(PeerId id) {
    links.erase(id);
    network.remove_peer(id);
    arrivals.push_back({Arrival::Kind::disconnected, id});
  }

  /// ENet looks at the time only as it sends a packet again, and waits twice as long each time.
  void drop_silent_peers() {
    const enet_uint32 now = enet_time_get();
    for (auto next = links.begin(); next != links.end();) {
      const auto [id, link] = *next++;
      const bool is_connecting = link.peer->state == ENET_PEER_STATE_CONNECTING;
      // When the oldest packet was sent of those that are overdue, or 0.
      const enet_uint32 overdue = link.peer->earliestTimeout;
      if (is_connecting ? now - link.opened_at < timeout : overdue == 0 || now - overdue < timeout)
        continue;
      enet_peer_disconnect_now(link.peer, 0);
      forget(id);
    }
  }

  void on_connect(ENetPeer* peer) {
    // ENet would drop unreliable messages whenever the round trip varies.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 2, 0);
    if (is_server) {
      // The game may have given a few ids to peers of its own.
      for (int tries = 0; tries < most_ids_tried; ++tries) {
        if (network.add_peer({++last_id})) return add({last_id}, peer);
      }
      enet_peer_disconnect_now(peer, 0);
    } else {
      static_cast<void>(network.join());  // `connect` has tried it.
    }
  }

  void handle(const ENetEvent& event) {
    if (event.type == ENET_EVENT_TYPE_CONNECT) return on_connect(event.peer);
    const auto link = std::ranges::find_if(
        links, [&](const auto& entry) { return entry.second.peer == event.peer; });
    if (link == links.end()) return;
    const PeerId id = link->first;
    if (event.type == ENET_EVENT_TYPE_DISCONNECT) return forget(id);
    const ByteSpan bytes(event.packet->data, event.packet->dataLength);
    if (event.channelID < game_channel) {
      network.receive(id, bytes);
    } else if (!is_server || link->second.has_joined) {
      arrivals.push_back({Arrival::Kind::message, id, {bytes.begin(), bytes.end()}});
    }
  }

  /// False if the peer is not connected, or the message is too long.
  bool queue(PeerId id, ByteSpan bytes, enet_uint8 channel, bool is_reliable) {
    const auto link = links.find(id);
    if (link == links.end()) return false;
    ENetPacket* packet = enet_packet_create(
        bytes.data(), bytes.size(),
        is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    const auto lane = static_cast<enet_uint8>(channel + (is_reliable ? 0 : 1));
    if (packet != nullptr && enet_peer_send(link->second.peer, lane, packet) == 0) return true;
    enet_packet_destroy(packet);
    return false;
  }

  Network& network;
  enet_uint32 timeout;  ///< ms.
  bool is_server;
  ENetHost* host = nullptr;
  std::map<PeerId, Link> links;
  std::uint64_t last_id = 0;
  std::vector<Arrival> arrivals;
};

Host::Host(std::unique_ptr<State> state) : state_(std::move(state)) {}
Host::Host(Host&&) noexcept = default;
Host& Host::operator=(Host&&) noexcept = default;
Host::~Host() = default;

Result<Host> Host::listen(Network& network, const ListenOptions& options) {
  if (network.state() != JoinState::joined || network.self())
    return Error{"only an authority may listen"};
  if (options.max_peers < 1 || options.max_peers > ENET_PROTOCOL_MAXIMUM_PEER_ID)
    return Error{"max_peers is " + std::to_string(options.max_peers) + "; allowed: 1 to 4095"};
  if (auto checked = check_timeout(options.timeout); !checked) return checked.error();
  if (auto lent = lend_cryptography(network); !lent) return lent.error();
  const Result<ENetAddress> address = address_of(options.address, options.port);
  if (!address) return address.error();
  auto state = std::make_unique<State>(network, options.timeout, true);
  if (!state->open(&address.value(), static_cast<std::size_t>(options.max_peers))) {
    return Error{"cannot listen on " + options.address + ":" + std::to_string(options.port) +
                 ": the port is in use, or the address is not one of this machine's"};
  }
  return Host(std::move(state));
}

Result<Host> Host::connect(Network& network, std::string_view address, float timeout) {
  if (auto checked = check_timeout(timeout); !checked) return checked.error();
  const std::size_t colon = address.find(':');
  std::uint16_t port = default_port;
  if (colon != std::string_view::npos) {
    const char* end = address.data() + address.size();
    const std::from_chars_result read = std::from_chars(&address[colon] + 1, end, port);
    if (read.ec != std::errc() || read.ptr != end || port == 0) {
      return Error{"the address is \"" + std::string(address) +
                   "\"; allowed: such as 127.0.0.1:7447, with a port from 1 to 65535"};
    }
  }
  const Result<ENetAddress> place = address_of(std::string(address.substr(0, colon)), port);
  if (!place) return place.error();
  auto state = std::make_unique<State>(network, timeout, false);
  ENetPeer* peer = state->open(nullptr, 1)
                       ? enet_host_connect(state->host, &place.value(), channel_count, 0)
                       : nullptr;
  if (peer == nullptr) return Error{"cannot open a UDP socket"};
  if (auto lent = lend_cryptography(network); !lent) return lent.error();
  // From now on the world waits for the authority. It asks again once there is a connection.
  if (auto joined = network.join(); !joined) return joined.error();
  state->add({}, peer);
  return Host(std::move(state));
}

std::span<const Arrival> Host::receive() {
  State& state = *state_;
  state.arrivals.clear();
  ENetEvent event{};
  for (int count = 0; count < most_events && enet_host_service(state.host, &event, 0) > 0;
       ++count) {
    state.handle(event);
    if (event.type == ENET_EVENT_TYPE_RECEIVE) enet_packet_destroy(event.packet);
  }
  state.drop_silent_peers();
  return state.arrivals;
}

void Host::send(float seconds) {
  State& state = *state_;
  for (const Message& message : state.network.send(seconds))
    state.queue(message.peer, message.bytes, library_channel, message.is_reliable);
  if (state.is_server) {
    for (const NetworkEvent& event : state.network.events()) {
      const auto link = state.links.find(event.peer);
      if (link != state.links.end() && event.kind == NetworkEvent::Kind::joined)
        link->second.has_joined = true;
      if (link != state.links.end() && event.kind == NetworkEvent::Kind::turned_away)
        link->second = {link->second.peer, enet_time_get() + 500 - state.timeout};
    }
    // One that is turned away has half a second in which to learn why.
    for (const auto& [id, link] : state.links) {
      if (!link.has_joined && enet_time_get() - link.opened_at > state.timeout) disconnect(id);
    }
  }
  enet_host_flush(state.host);
}

Result<void> Host::post(PeerId peer, ByteSpan bytes, bool is_reliable) {
  if (bytes.size() > state_->host->maximumPacketSize) {
    return Error{"the message has " + std::to_string(bytes.size()) + " bytes; allowed: up to " +
                 std::to_string(state_->host->maximumPacketSize)};
  }
  if (!state_->is_server && !state_->network.self())
    return Error{"this client has not been let in"};
  if (state_->queue(peer, bytes, game_channel, is_reliable)) return {};
  return Error{"peer " + std::to_string(peer.value) + " is not connected"};
}

void Host::disconnect(PeerId peer) {
  const auto link = state_->links.find(peer);
  if (link != state_->links.end() && link->second.peer->state == ENET_PEER_STATE_CONNECTED)
    enet_peer_disconnect_later(link->second.peer, 0);
}

float Host::round_trip(PeerId peer) const {
  const auto link = state_->links.find(peer);
  return link == state_->links.end() ? 0.0F
                                     : static_cast<float>(link->second.peer->roundTripTime) / 1000;
}

std::uint16_t Host::port() const { return state_->host->address.port; }

}  // namespace crumple::enet
