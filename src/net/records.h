#pragma once
/// Every record that peers send each other. A record names a body by its stable id.

#include "crumple/network.h"
#include "net/fingerprint.h"
#include "net/state_coding.h"
#include "net/trajectory.h"

namespace crumple::wire {

/// A challenge, or a keyed hash.
using Token = std::array<std::uint8_t, Cryptography::size>;

/// Names an unconfirmed `CollisionClaim` that threw a body into something else. Both ids are 0 for
/// none.
struct CollisionRef {
  std::uint64_t own = 0;
  std::uint64_t other = 0;

  explicit operator bool() const { return own != 0; }
  bool operator==(const CollisionRef&) const = default;
};

// From a client.

/// The client has these bodies, which share one definition, and asks for their snapshots.
struct BodyRequest {
  std::vector<std::uint64_t> targets{};
  Fingerprint print{};
  Fingerprint judging{};
};

struct SceneryFingerprint {
  std::string name{};
  Fingerprint print{};
};

/// Asks to join. The record's kind and `version` keep their places in every protocol version.
struct Hello {
  std::uint16_t version = protocol_version;
  std::string game{};
  bool has_password = false;
  std::vector<BodyRequest> wants{};
  std::vector<SceneryFingerprint> kinds{};
  Fingerprint settings{};
};

/// The answer to a `Challenge`.
struct PasswordProof {
  Token salt{};  ///< The client's own random bytes, so that a server cannot choose what is hashed.
  Token hash{};
};

/// Asks for the authority's time. A client sends no second ping until the answer has come.
struct Ping {
  double round_trip = 0.0;  ///< s, as the client has measured it so far.
};

/// The client no longer has the body.
struct BodyRemoval {
  std::uint64_t target = 0;
};

/// The client's scenery failed a hash check, so it asks for all of it again.
struct ResyncRequest {};

/// A whole action, or a later version of a dent of which only the speed and depth have changed.
struct ActionPayload {
  /// Gives `action` as a revision of `earlier`, which may be null, or else whole.
  static ActionPayload after(const Action* earlier, const Action& action);
  /// The whole action, or nothing if this is a revision and `earlier` is not a dent.
  std::optional<Action> resolve(const Action* earlier) const;

  Action action{};
  bool is_revision = false;
  std::uint64_t other = 0;  ///< The body that made the dent, in an episode's first version.
};

/// Where a body is, in whole metres that wrap round at 256.
using CoarsePosition = std::array<std::uint8_t, 3>;

/// Damage that a client has predicted, for the authority to check and make into a command.
struct DamageReport {
  std::uint64_t target = 0;
  std::uint32_t number = 0;  ///< Counts all of the client's reports, from 1.
  std::uint32_t first = 0;   ///< The number of the report that began the episode.
  std::uint32_t epoch = 0;   ///< The body's epoch when the damage was done.
  bool last = true;
  ActionPayload payload{};
  /// For a part or pane that dents have damaged: the number of the first unanswered dent, or 0.
  std::uint32_t follows = 0;
  CollisionRef knock{};  ///< The collision that led to this dent.
  /// Sent while a dent that no other body made is still growing.
  std::optional<CoarsePosition> whereabouts{};
};

// From either. Times are s on the authority's clock, or 0 from a client that has yet to learn it.

/// A body's owner has moved it to a new place.
struct Teleport {
  std::uint64_t target = 0;
  double time = 0.0;
  Trajectory course{};
  double age = 0.0;  ///< s, when the authority sent it.
};

/// The sender's `presser` is pushing against its copy of `target`. The owner of `target` uses this
/// to tell whether its body is being squeezed.
struct PushMessage {
  std::uint64_t target = 0;
  std::uint64_t presser = 0;
  std::uint32_t force = 0;  ///< N.
};

/// A peer's own body has touched its copy of another peer's body. Sent before the dents.
struct CollisionClaim {
  std::uint64_t own = 0;
  std::uint64_t other = 0;
  double time = 0.0;
  Trajectory course{};       ///< The motion of `own`, just before the contact.
  Trajectory seen{};         ///< The motion of the copy of `other`, at the same time.
  bool is_asked = false;     ///< The receiver simulated `other` then, and must rule on it.
  CollisionRef knock{};      ///< The earlier collision that led to this one.
  Vec3 push{0.0F};           ///< The unit direction in which `own` is pushed. Zero for a scrape.
  bool is_in_touch = false;  ///< The two have just collided, so only the speed needs checking.
  /// If only a swinging part of `own` has touched: where, in the body's space.
  std::optional<Vec3> part{};
};

/// Says whether the true motion of `other` confirms a `CollisionClaim`.
struct CollisionRuling {
  std::uint64_t own = 0;
  std::uint64_t other = 0;
  bool is_upheld = true;
  CollisionRef knock{};  ///< If set, `other` was only there because of this collision, and the
                         ///< ruling depends on it.
  float share = 1.0F;  ///< The true closing speed over the one that was seen, if that is far less.
};

/// Changes of scenery. From a client they are only requests.
struct SceneryBatch {
  std::vector<SceneryUpdate> news{};
};

/// The shared levels of some channels of dirt, on a body or on a part that it has lost.
struct DirtUpdate {
  std::uint64_t target = 0;
  std::uint32_t rinses = 0;  ///< How many washes and fills the sender knew of.
  std::uint8_t layer = 0;
  std::uint8_t channels = 0;  ///< A bit for each.
  Bytes planes{};
};

/// An impact for other peers to play. It is the only record that is sent unreliably.
struct ImpactMessage {
  std::uint64_t target = 0;  ///< 0 if its source is not a body of the world.
  std::string tag{};
  std::array<std::int64_t, 3> point{};  ///< In sixteenths of a metre.
  std::array<std::int8_t, 3> normal{};
  std::uint8_t intensity = 0;
  std::uint8_t gain = 0;  ///< In sixteenths.
  MaterialId surface{};
};

// From the authority.

struct Welcome {
  PeerId peer{};
};

struct Challenge {
  Token token{};
};

struct Pong {
  double received = 0.0;
  double sent = 0.0;
  double slowest_round_trip = 0.0;  ///< s, of all clients.
};

/// Its layout is the same in every version.
struct Refused {
  bool is_final = false;  ///< The client is turned away.
  Refusal reason = Refusal::malformed;
  std::string text{};
};

/// Who owns a body, and the counters and damage scale that go with it.
struct BodyStatus {
  std::uint64_t target = 0;
  PeerId owner{};
  std::uint32_t epoch = 0;
  std::uint32_t rinses = 0;
  float damage_scale = 1.0F;
};

/// A body's whole state, for a client that joins or has diverged.
struct Snapshot {
  BodyStatus terms{};
  std::uint32_t definition = 0;  ///< The digest of the definition's fingerprint.
  Bytes profile{};               ///< Empty unless the authority has changed the profile.
  BodyRecord body{};
  Bytes fittings{};  ///< With `profile`: the settings of its hinges and glass.
};

/// A command for the client to apply.
struct CommandMessage {
  Command command{};  ///< Its action is unused: the next field carries it.
  ActionPayload payload{};
  std::uint32_t answers = 0;  ///< The number of the receiver's report that led to it, or 0.
};

/// A report that led to no command.
struct ReportDenial {
  std::uint64_t target = 0;
  std::uint32_t number = 0;
};

/// A wash or a fill, for the body's owner.
struct WashRequest {
  std::uint64_t target = 0;
  std::uint32_t count = 0;
  std::optional<DirtChannel> filled{};  ///< For a fill: the channel to set to `wash.share`.
  Wash wash{};
};

/// Where a lost part has come to rest.
struct PartRestMessage {
  std::uint64_t target = 0;
  PartRest rest{};
};

/// The settings of a prop or a species.
struct SceneryTuning {
  std::string name{};
  Bytes settings{};
};

/// Hashes by which a client finds out that its state has diverged.
struct HashCheck {
  struct Item {
    std::uint64_t target = 0;
    bool has_dirt = false;
    std::uint32_t hash = 0;
  };
  std::vector<Item> bodies{};
  std::uint32_t scenery = 0;
};

/// A record's first five bits are its index here, and the first two keep theirs in every version.
/// Only the authority sends those from `Welcome` on.
using Record = std::variant<Hello, Refused, BodyRequest, BodyRemoval, ResyncRequest, DamageReport,
                            SceneryBatch, DirtUpdate, ImpactMessage, PasswordProof, Ping, Teleport,
                            CollisionClaim, CollisionRuling, PushMessage, Welcome, BodyStatus,
                            Snapshot, CommandMessage, ReportDenial, WashRequest, PartRestMessage,
                            SceneryTuning, HashCheck, Challenge, Pong>;

inline constexpr std::size_t longest_credential = 1024;
inline constexpr std::size_t longest_tag = 256;
inline constexpr std::size_t most_in_batch = 256;
inline constexpr std::size_t most_bodies = 65536;

Bytes encode(Record record);
/// Whether an encoded record is of a kind that only the authority sends. Reads only its kind.
bool is_from_authority(ByteSpan bytes);
std::optional<Record> decode(ByteSpan bytes);

}  // namespace crumple::wire
