#pragma once
/// All that peers say to each other. Bodies go by their stable ids.

#include "crumple/network.h"
#include "net/course.h"
#include "net/fingerprint.h"
#include "net/state_coding.h"

namespace crumple::wire {

/// A challenge, or a keyed hash.
using Token = std::array<std::uint8_t, Cryptography::size>;

/// Names an `Encounter` whose blow, still on trial, threw a body into something. Or both are 0.
struct Knock {
  std::uint64_t own = 0;
  std::uint64_t other = 0;

  explicit operator bool() const { return own != 0; }
  bool operator==(const Knock&) const = default;
};

// From a client.

/// It has these bodies, of one definition, and needs their snapshots.
struct Want {
  std::vector<std::uint64_t> targets{};
  Fingerprint print{};
  Fingerprint judging{};
};

struct KindPrint {
  std::string name{};
  Fingerprint print{};
};

/// Its first byte and its version keep their places in every version.
struct Hello {
  std::uint16_t version = protocol_version;
  std::string game{};
  bool has_password = false;
  std::vector<Want> wants{};
  std::vector<KindPrint> kinds{};
  Fingerprint settings{};
};

/// The answer to a `Challenge`.
struct Proof {
  Token salt{};  ///< The client's own random bytes, so that a server cannot choose what is hashed.
  Token hash{};
};

/// It asks for the authority's time, and sends no other until that has come.
struct Ping {
  double round_trip = 0.0;  ///< s, as it has measured so far.
};

/// It no longer has the body.
struct Drop {
  std::uint64_t target = 0;
};

/// Its scenery failed a hash check.
struct Doubt {};

/// A whole action, or a later version of a dent of which only the speed and depth have changed.
struct Deed {
  /// The shorter of the two.
  static Deed after(const Action* earlier, const Action& action);
  /// Nothing if it revises what is not a dent.
  std::optional<Action> resolve(const Action* earlier) const;

  Action action{};
  bool is_revision = false;
  std::uint64_t other = 0;  ///< The body that dented it, in an episode's first version.
};

/// Where a body is, in whole metres that wrap round at 256.
using Whereabouts = std::array<std::uint8_t, 3>;

struct Report {
  std::uint64_t target = 0;
  std::uint32_t number = 0;  ///< Counts all of the client's reports, from 1.
  std::uint32_t first = 0;   ///< The number of the report that began the episode.
  std::uint32_t epoch = 0;   ///< In which it was made.
  bool last = true;
  Deed deed{};
  /// Of a part or a pane that dents have damaged: the first of them that had no answer yet, or 0.
  std::uint32_t follows = 0;
  Knock knock{};  ///< That a dent follows from.
  /// While a dent from no other body is growing.
  std::optional<Whereabouts> whereabouts{};
};

// From either. Times are s on the authority's clock, or 0 from a client that has yet to learn it.

/// Its owner has put a body somewhere.
struct Teleport {
  std::uint64_t target = 0;
  double time = 0.0;
  Course course{};
  double age = 0.0;  ///< s, when the authority sent it.
};

/// The sender's `presser` leans on its copy of `target`, whose owner can tell if that is trapped.
struct Lean {
  std::uint64_t target = 0;
  std::uint64_t presser = 0;
  std::uint32_t force = 0;  ///< N.
};

/// A peer's own body has touched its copy of another's. It comes before the dents.
struct Encounter {
  std::uint64_t own = 0;
  std::uint64_t other = 0;
  double time = 0.0;
  Course course{};           ///< Of `own`, just before.
  Course seen{};             ///< Of the copy, likewise.
  bool is_asked = false;     ///< The receiver simulated `other` then, and must give a `Ruling`.
  Knock knock{};             ///< That it follows from.
  Vec3 push{0.0F};           ///< The unit direction in which `own` is pushed. Zero for a scrape.
  bool is_in_touch = false;  ///< The two have just collided, so only its speed is in question.
  /// If only a swinging part of `own` has touched: where, in the body's space.
  std::optional<Vec3> part{};
};

/// Whether the true motion of `other` bears an `Encounter` out.
struct Ruling {
  std::uint64_t own = 0;
  std::uint64_t other = 0;
  bool is_upheld = true;
  Knock knock{};  ///< From a judge: `other` came there only by this, so it stands if that does.
  float share = 1.0F;  ///< The true closing speed over the one that was seen, if that is far less.
};

/// A client's are requests.
struct SceneryBatch {
  std::vector<SceneryNews> news{};
};

/// The shared levels of some channels of dirt, on a body or on a part that it has lost.
struct Coat {
  std::uint64_t target = 0;
  std::uint32_t rinses = 0;  ///< How many the sender knew of.
  std::uint8_t layer = 0;
  std::uint8_t channels = 0;  ///< A bit for each.
  Bytes planes{};
};

/// The one record that is sent unreliably.
struct Bang {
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

struct Terms {
  std::uint64_t target = 0;
  PeerId owner{};
  std::uint32_t epoch = 0;
  std::uint32_t rinses = 0;
  float damage_scale = 1.0F;
};

struct Snapshot {
  Terms terms{};
  std::uint32_t definition = 0;  ///< Its digest.
  Bytes profile{};               ///< If the authority has changed it.
  BodyRecord body{};
  Bytes fittings{};  ///< With `profile`: the settings of its hinges and glass.
};

struct Order {
  Command command{};  ///< All but its action.
  Deed deed{};
  std::uint32_t answers = 0;  ///< The receiver's report that it came from.
};

/// A report that led to no command.
struct Denial {
  std::uint64_t target = 0;
  std::uint32_t number = 0;
};

/// A wash or a fill, for the body's owner.
struct Rinse {
  std::uint64_t target = 0;
  std::uint32_t count = 0;
  std::optional<DirtChannel> filled{};  ///< To `wash.share`.
  Wash wash{};
};

struct Rest {
  std::uint64_t target = 0;
  PartRest rest{};
};

/// The settings of a prop or a species.
struct Retune {
  std::string name{};
  Bytes settings{};
};

struct Check {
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
using Record = std::variant<Hello, Refused, Want, Drop, Doubt, Report, SceneryBatch, Coat, Bang,
                            Proof, Ping, Teleport, Encounter, Ruling, Lean, Welcome, Terms,
                            Snapshot, Order, Denial, Rinse, Rest, Retune, Check, Challenge, Pong>;

inline constexpr std::size_t longest_credential = 1024;
inline constexpr std::size_t longest_tag = 256;
inline constexpr std::size_t most_in_batch = 256;
inline constexpr std::size_t most_bodies = 65536;

Bytes encode(Record record);
/// Whether it is of a kind that only the authority sends. That is known without decoding it.
bool is_from_authority(ByteSpan bytes);
std::optional<Record> decode(ByteSpan bytes);

}  // namespace crumple::wire
