#pragma once
/// Replication, as bytes that the game carries. docs/network.md gives the rules.

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "crumple/bytes.h"
#include "crumple/export.h"
#include "crumple/geometry.h"
#include "crumple/ids.h"
#include "crumple/result.h"

namespace crumple {

/// Peers of different versions cannot play together.
inline constexpr int protocol_version = 4;

/// A client, by any number that the authority's game gives it. Null is the authority itself.
using PeerId = Id<struct PeerTag>;

/// Reliable messages to one peer must all arrive, in order. The others may be lost or reordered.
/// Any may arrive twice.
struct Message {
  PeerId peer{};            ///< The peer to send the message to.
  bool is_reliable = true;  ///< The message must arrive, in order with the other reliable ones.
  Bytes bytes{};            ///< For that peer's `Network::receive`.
};

/// A client joins only if both fields are the same as the authority's. Each has up to 1024 bytes.
struct Credentials {
  std::string password{};  ///< Never sent. Unless it is empty, the network needs `Cryptography`.
  std::string game{};      ///< Such as the game's version and level. A refusal shows it.
};

/// The functions with which a client proves that it knows the password. Each returns false if it
/// fails, and is called inside `Network::receive`. `enet::Host` supplies libsodium's.
struct Cryptography {
  static constexpr std::size_t size = 32;  ///< Bytes in a hash, and in a challenge.

  /// Writes `size` bytes of a hash such as HMAC-SHA-256, the same on every peer. The key has from 1
  /// to 1024 bytes.
  bool (*keyed_hash)(void* user, ByteSpan key, ByteSpan message, std::uint8_t* hash) = nullptr;
  /// Writes `count` bytes that nobody can predict.
  bool (*random_bytes)(void* user, std::uint8_t* bytes, std::size_t count) = nullptr;
  void* user = nullptr;  ///< Passed to both functions.
};

/// Limits on what is sent to one peer.
struct PeerLimits {
  int max_message_size = 0;  ///< From 64 to 65536 bytes.
  int bytes_per_second = 0;  ///< At least 256.
};

/// A square of the ground, `network.cell_size` m across.
struct SceneryCell {
  std::int32_t x = 0;  ///< The cell's index along the world's X.
  std::int32_t z = 0;  ///< The cell's index along the world's Z.
  auto operator<=>(const SceneryCell&) const = default;
};

enum class Refusal : std::uint8_t {
  malformed,
  not_joined,
  version,
  password,
  game,
  definition,
  not_yours,  ///< The sender neither owns the body nor touches it.
  outside_lattice,
  too_fast,
  too_deep,
  too_far,  ///< A break or an impact was too far from the sender's vehicles.
  authority_only,
  too_often,
  /// This reason and the next two are not the sender's fault. `duplicate`: the other owner reported
  /// the collision first.
  duplicate,
  stale,         ///< A repair, a load or a respawn came first.
  contradicted,  ///< The other owner's body was not where the sender saw it.
};

inline constexpr std::array<std::string_view, 16> refusal_names{
    "malformed", "not_joined",      "version",  "password",    "game",    "definition",
    "not_yours", "outside_lattice", "too_fast", "too_deep",    "too_far", "authority_only",
    "too_often", "duplicate",       "stale",    "contradicted"};

enum class JoinState {
  alone,        ///< A client before `join`, or after `leave`.
  joining,      ///< It waits for the authority's answer.
  catching_up,  ///< It is let in, and the world's state is on its way.
  joined,       ///< As an authority always is.
  turned_away,
};

struct NetworkEvent {
  enum class Kind {
    joined,         ///< `peer` was let in.
    turned_away,    ///< For `reason`, in the words of `text`. Close the connection after sending.
    refused,        ///< Something that `peer` sent was refused, for `reason`.
    owner_changed,  ///< `peer` owns `body` now.
    healed,         ///< A hash check failed here, for `body` or else for the scenery.
    shoved,         ///< Another player hit `body`, which has been given `impulse`.
    teleported,  ///< `peer` has teleported `body`. Put its copy there at once, with no smoothing.
  };

  Kind kind = Kind::joined;  ///< What happened. Each kind says which other fields it uses.
  PeerId peer{};             ///< Null for the authority.
  BodyId body{};             ///< Null if the event is not about a body.
  Refusal reason = Refusal::malformed;  ///< For `turned_away` and `refused`.
  std::string text{};                   ///< The reason, in words.
  Vec3 impulse{0.0F};                   ///< For `shoved`: N s, in world space.
  Pose pose{};                  ///< For `teleported`: the body's pose just after the teleport.
  Vec3 linear_velocity{0.0F};   ///< For `teleported`: m/s, in world space.
  Vec3 angular_velocity{0.0F};  ///< For `teleported`: rad/s, in world space.
  float age = 0.0F;             ///< For `teleported`: s since the teleport.
};

/// Totals since the world was made.
struct NetworkCounters {
  std::uint64_t bytes_sent = 0;      ///< In all the messages that `send` has given.
  std::uint64_t bytes_received = 0;  ///< In all the messages given to `receive`.
  std::uint64_t snapshots = 0;       ///< Whole states of a body, sent or received.
  /// Times that a client applied its predictions again, on top of the confirmed state.
  std::uint64_t replays = 0;
  std::uint64_t heals = 0;  ///< Failed hash checks, each of which asks for the state again.
  std::uint64_t sends_deferred = 0;  ///< One for each peer that a `send` left waiting for budget.
  /// Unreliable updates that were not sent. A later update replaces each.
  std::uint64_t updates_dropped = 0;
  std::array<std::uint64_t, refusal_names.size()> refusals{};  ///< Indexed by `Refusal`.

  std::uint64_t refused(Refusal reason) const { return refusals[static_cast<std::size_t>(reason)]; }
};

/// A world's part in a networked game. `World::network` gives it, and the world's rules for threads
/// hold. Give it each message as it arrives, and after each step or frame carry what `send` gives.
/// A body is the same on every peer by its stable id.
class CRUMPLE_API Network {
 public:
  void set_credentials(const Credentials& credentials);
  /// Both functions are needed. With a password and without them, `add_peer` and `join` fail.
  Result<void> set_cryptography(const Cryptography& functions);
  bool has_cryptography() const;

  /// Only an authority makes the calls from here to `set_cells`. Add a peer as its connection
  /// opens. When a peer is removed, its bodies go back to the authority.
  Result<void> add_peer(PeerId peer);
  bool remove_peer(PeerId peer);
  /// Overrides `network.max_message_size` and `network.bytes_per_second` for one peer.
  Result<void> set_limits(PeerId peer, PeerLimits limits);
  /// The owner simulates a body, and reports its damage and dirt. At first the authority owns all.
  Result<void> set_owner(BodyId body, PeerId owner);
  /// These two choose the bodies, and the cells of scenery, that a peer hears about. At first a
  /// peer hears about all of them, and it always hears about its own bodies.
  Result<void> set_relevant(PeerId peer, BodyId body, bool is_relevant);
  Result<void> set_cells(PeerId peer, std::optional<std::vector<SceneryCell>> cells);
  /// The cells within `radius` m of `centre`, up to 64 cells away.
  std::vector<SceneryCell> cells_around(WorldPoint centre, float radius) const;

  /// Only a client calls `join` and `leave`. Call `join` as the connection opens, and again on each
  /// new connection.
  Result<void> join();
  /// Leaves the game. The world keeps what the authority has confirmed, and plays on alone.
  void leave();

  /// On a client, `from` is ignored. Whatever is refused is counted, and changes nothing.
  void receive(PeerId from, ByteSpan message);
  /// Returns the messages to send, given the `seconds` since the last call. They are valid until
  /// the next call.
  std::span<const Message> send(float seconds);
  /// What happened between the last two calls of `send`. At most 64 refusals are listed.
  std::span<const NetworkEvent> events() const;
  /// Makes the next `send` include changed dirt, and rounds this world's own dirt to the precision
  /// that is sent. Call it before comparing `World::state_hash` between peers.
  void flush();
  /// Whether nothing waits to be sent, and no report waits for an answer.
  bool is_idle() const;

  JoinState state() const;
  /// This world's peer id, once the authority has let it in.
  PeerId self() const;
  PeerId owner(BodyId body) const;
  /// Whether this world owns the body, or is playing alone.
  bool is_local(BodyId body) const;
  const NetworkCounters& counters() const;

  class State;

 private:
  friend struct Inside;
  explicit Network(State& state) : state_(&state) {}
  State* state_;
};

}  // namespace crumple
