#pragma once

#include <map>

#include "base/message.h"
#include "net/channel.h"
#include "world/world_state.h"

namespace crumple {

class Authority;
class Client;

/// The hashes of the dirt that another peer has, by layer. It may have anything on any other layer.
using KnownDirt = std::map<std::uint8_t, std::array<std::uint32_t, 4>>;

/// What an authority and a client have in common.
class Network::State : public Replication {
 public:
  explicit State(World::State& owner);

  /// One of the two is null.
  virtual Authority* authority() { return nullptr; }
  virtual Client* client() { return nullptr; }

  virtual void receive(PeerId from, ByteSpan message) = 0;
  /// Fills `messages`.
  virtual void send(float seconds) = 0;
  virtual bool is_idle() const = 0;
  virtual JoinState state() const = 0;
  virtual PeerId self() const = 0;
  virtual PeerId owner(const Member& member) const = 0;

  void finish_step() override;
  /// Begins a `send` of the game's.
  void advance(float seconds);
  void flush();

  World::State& world;
  Credentials credentials;
  NetworkCounters counters;
  std::vector<Message> messages;
  std::vector<NetworkEvent> coming_events;
  std::vector<NetworkEvent> events;

 protected:
  const NetworkSettings& settings() const { return world.options.settings.network; }
  PeerLimits usual_limits() const {
    return {settings().max_message_size, settings().bytes_per_second};
  }
  Member* member_called(std::uint64_t target) const;
  void set_remote(Member& member, bool is_remote);
  void refuse(PeerId peer, Refusal reason, std::string_view why, const Member* member = nullptr);
  /// Whether a point is as near to a body as `share` of `network.reach` and its speed allow.
  bool is_near(const Member& member, WorldPoint point, float radius, float share = 1.0F) const;

  /// Each gets what this world has decided since the last call.
  virtual void share_scenery(std::span<const SceneryCommand> commands) = 0;
  virtual void share_impact(const wire::Bang& bang) = 0;
  void take_scenery_commands();
  void play(const wire::Bang& bang);
  static WorldPoint point_of(const wire::Bang& bang);

  // Collisions of two owners, in collisions.cpp.
  /// Whether `reporter` may report the collision of the pair, since no other is doing so.
  bool is_unclaimed(std::uint64_t first, std::uint64_t second, PeerId reporter) const;
  void claim(std::uint64_t first, std::uint64_t second, PeerId reporter);
  /// This world has dented one of the pair itself, so it needs no event and no push from another.
  void feel(std::uint64_t first, std::uint64_t second);
  /// Follows a command that another peer has decided, and that has been applied here.
  void witness(Member& member, const Command& command, std::uint64_t other);
  /// Other peers' blows that have yet to be told are void: the body is repaired or replaced.
  void forget_blows(const Member& member);

  // Dirt, in dirt_sharing.cpp.
  /// Calls `use` with what the other peer lacks, and notes that it has it.
  void share_dirt(Member& member, std::uint32_t rinses, KnownDirt& known,
                  const std::function<void(wire::Coat)>& use);
  /// Changes with the dirt of the body, or of a part that it has lost.
  static std::uint64_t dirt_revision_of(Member& member);
  static KnownDirt dirt_hashes(Member& member);
  static std::uint64_t sum_of(const KnownDirt& known);
  /// False if it is malformed. One for a part that is not off here is passed over.
  static bool take_coat(Member& member, const wire::Coat& coat);
  /// The layer that a command makes anew, if it does.
  static std::optional<std::uint8_t> layer_lost_by(const Command& command);

  /// What a hash check compares.
  static std::uint32_t check_hash(const Member& member, std::uint64_t damage, std::uint64_t dirt);

  double now_ = 0.0;  ///< s: the sum of all that `send` has been given.
  /// Owners look at their dirt in this `send`.
  bool is_dirt_due_ = false;
  bool is_flushing_ = false;

 private:
  struct Claim {
    std::pair<std::uint64_t, std::uint64_t> pair;
    PeerId reporter{};
    double until = 0.0;
    double felt_until = 0.0;
    /// The latest dents that another peer has reported, in the pair's order.
    std::array<DentAction, 2> dents{};
    float impulse = 0.0F;  ///< N s that they have been worth so far.
  };
  /// An episode that another peer is deciding.
  struct Sighting {
    BodyId body;
    std::uint32_t episode = 0;
    std::uint64_t other = 0;
    DentAction dent{};
    double began = 0.0;  ///< On the world's clock.
    double heard_at = 0.0;
    std::uint64_t intact_panes = 0;  ///< When it began.
    bool is_told = false;
    bool is_felt = false;
  };

  Claim& open_claim(std::uint64_t first, std::uint64_t second);
  const Claim* find_claim(std::uint64_t first, std::uint64_t second) const;
  void tell(Sighting& sighting);
  void pass_on_impulse(const Sighting& sighting, bool is_first);
  void shove(Member& member, const Member& hitter, Claim& claim);
  void age_collisions();

  std::pmr::vector<Claim> claims_;
  std::pmr::vector<Sighting> sightings_;
  std::size_t scenery_taken_ = 0;  ///< Of the world's coming commands.
  std::size_t refusals_listed_ = 0;
  double dirt_looked_at_ = 0.0;
  bool is_flush_asked_ = false;
};

inline bool is_full_repair(const Action& action) {
  const auto* repair = std::get_if<RepairAction>(&action);
  return repair != nullptr && repair->is_full();
}

}  // namespace crumple
