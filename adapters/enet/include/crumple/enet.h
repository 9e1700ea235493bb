#pragma once
/// Carries a world's messages over UDP, with the game's own beside them.

#include <memory>

#include "crumple/network.h"

namespace crumple::enet {

inline constexpr std::uint16_t default_port = 7447;

struct ListenOptions {
  std::string address = "127.0.0.1";  ///< "0.0.0.0" lets other machines in. IPv4 only.
  std::uint16_t port = default_port;  ///< The UDP port. 0 takes any that is free.
  int max_peers = 32;                 ///< Connections at once, 1 to 4095.
  float timeout = 15.0F;  ///< s after which a silent peer, or one that has not joined, is dropped.
};

/// A message of the game's own, or news of a closed connection. On a client, `peer` is null.
struct Arrival {
  enum class Kind { message, disconnected };

  Kind kind = Kind::message;  ///< What arrived.
  PeerId peer{};              ///< Who sent the message, or disconnected.
  Bytes bytes{};              ///< A message of the game's own.
};

/// libsodium's HMAC-SHA-256 and random bytes. A `Host` gives them to a network that has none.
Cryptography cryptography();

/// A server or a client. A server adds and removes the network's peers, and a client makes the
/// network join. The network must outlive the host. A host starts no thread: call `receive` and
/// `send` at least a few times a second.
class Host {
 public:
  static Result<Host> listen(Network& network, const ListenOptions& options = {});
  /// `address` is "host:port", or a host alone. It returns at once; if there is no answer within
  /// `timeout` s, a `disconnected` arrives.
  static Result<Host> connect(Network& network, std::string_view address, float timeout = 15.0F);
  Host(Host&&) noexcept;
  Host& operator=(Host&&) noexcept;
  /// Tells its peers that it is disconnecting.
  ~Host();

  /// Passes Crumple's incoming messages to the network, and returns the rest: the game's own
  /// messages from peers that have joined, and disconnections. Valid until the next call.
  std::span<const Arrival> receive();
  /// Sends what `Network::send` gives, and the game's messages since the last call.
  void send(float seconds);
  /// A message of the game's own, of up to 64 KiB, to a peer that is connected. A client may post
  /// once the authority has let it in.
  Result<void> post(PeerId peer, ByteSpan bytes, bool is_reliable);
  /// Disconnects a peer, once the messages posted to it have been sent.
  void disconnect(PeerId peer);

  /// The round-trip time in s, or 0 if there is no such peer.
  float round_trip(PeerId peer) const;
  std::uint16_t port() const;

 private:
  struct State;
  explicit Host(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace crumple::enet
