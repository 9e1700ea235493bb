#pragma once

#include <map>

#include "base/message.h"
#include "net/channel.h"
#include "replication/passing.h"
#include "replication/password.h"
#include "replication/track.h"
#include "replication/trial.h"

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
  // In teleports.cpp.
  void teleported(Member& member) final;
  std::span<const YieldingPair> passing_pairs() final {
    return passing_.update(world, step_time());
  }
  // In trials.cpp.
  bool may_dent(Member& member, const Patch& patch) final;
  bool judges_slides(const Member& member) const final;
  bool may_scrape(Member& member, const Member* other, float seconds) final;
  void clips(const Member& member, const Member& copy, Vec3 point) final;
  bool is_certain(const Member& member) const final;
  // In knock_ons.cpp.
  bool holds(const Shock& shock) final;
  bool is_reeling(const Member& member) const final;
  bool is_off_course(const Member& member) const final;
  void hold(const Member& member, Harm harm) final;
  // In collisions.cpp.
  bool is_forestalled(const Member& member, RigidBodyId other, const DentAction& dent) final;
  void leans(const Member& presser, const Member& copy, float force) final;

  /// Begins a `send` of the game's.
  void advance(float seconds);
  void flush();

  World::State& world;
  Password password;
  std::string game;
  NetworkCounters counters;
  std::vector<Message> messages;
  std::vector<NetworkEvent> coming_events;
  std::vector<NetworkEvent> events;

 protected:
  /// Whether this world decides the dent, as far as owners and claims go. `push` is in body space.
  virtual bool decides_dent(Member& member, const Member* other, Vec3 push) = 0;
  /// Whether the body's other owner has told of the blow from a wall that it is taking here.
  virtual bool has_heard_of_wall(const Member& /*member*/, Vec3 /*push*/) { return false; }
  /// Whether it judges the collision of bodies that it has handed over, whose new owner cannot have
  /// heard of that yet.
  virtual bool stands_in(const Member& /*member*/, const Member* /*other*/) const { return false; }
  /// The game has marked a body that is not this world's, or not yet.
  virtual void copy_marked(const Member& /*member*/) {}
  /// Whether there is another peer to hear of it.
  virtual bool has_company() const = 0;
  /// s by which the authority's clock is ahead of `now_`, if that is known.
  virtual std::optional<double> clock_lead() const = 0;
  virtual void share(const wire::Teleport& teleport) = 0;
  /// Its trial is open here.
  virtual void share(const wire::Encounter& encounter) = 0;
  virtual void share(const wire::Lean& lean) = 0;

  /// `now_`, and the steps that the world has taken since.
  double step_time() const { return now_ + world.time - world_time_at_send_; }
  /// One of this world's times, for a record.
  double shared_time(double time) const;

  // True motion and teleports, in teleports.cpp.
  Track& track_of(const Member& member);
  void record_tracks();
  /// Another peer's.
  void notice(Member& member, const wire::Teleport& teleport);
  /// Forgets all tracks, trials and passing bodies.
  void forget_motion();

  // Collisions that wait for the other owner's word, in trials.cpp.
  Trial* find_trial(std::uint64_t own, std::uint64_t other);
  /// The one that a peer has reported for a pair, either way round.
  Trial* trial_by(PeerId reporter, std::uint64_t first, std::uint64_t second);
  /// In place of any earlier one.
  Trial& open_trial(const wire::Encounter& encounter, PeerId reporter);
  /// Whether the true motion of its other body, as simulated here, bears it out.
  wire::Ruling ruling_on(const wire::Encounter& encounter);
  /// Does here what the ruling means, but for the dents, which the authority ends or takes back.
  void close_trial(Trial& trial, bool is_upheld);

  // What waits for a ruling, in knock_ons.cpp.
  /// The blow, still on trial, that threw one of the two into the other.
  wire::Knock knock_behind(RigidBodyId first, RigidBodyId second) const;
  /// Whether this world's dents between the two may yet be taken back.
  bool is_provisional(RigidBodyId first, RigidBodyId second) const;
  /// A hand-over has ended `epoch`. What waits for a ruling goes on into the body's new one.
  void carry_trials(const Member& member, std::uint32_t epoch);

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
  /// Another peer's body leans on one that may be this world's.
  void bear(const Member& member, const wire::Lean& lean);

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
  bool has_moved_ = false;  ///< One of this world's own bodies has, in the last step.
  std::pmr::vector<Trial> trials_;

 private:
  struct Claim {
    std::pair<std::uint64_t, std::uint64_t> pair;
    PeerId reporter{};
    double until = 0.0;
    double felt_until = 0.0;
    double others_until = 0.0;     ///< See `is_left_to_others`.
    WorldPoint others_place{0.0};  ///< Of the body, when that was last put off.
    double leans_until = 0.0;      ///< One is known to be leaning on the other.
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
    float told_depth = 0.0F;         ///< m.
    bool is_told = false;
    bool is_felt = false;
    bool has_shoved = false;
  };

  Claim& open_claim(std::uint64_t first, std::uint64_t second);
  const Claim* find_claim(std::uint64_t first, std::uint64_t second) const;
  /// Whether this world's engine has lately had the body hit one of its own, near the point.
  bool has_felt(const Member& member, WorldPoint point) const;
  void tell(Sighting& sighting);
  void pass_on_impulse(Sighting& sighting);
  void shove(Member& member, const Member& hitter, Claim& claim);
  void age_collisions();
  /// Whether only copies are in the collision, or were when it began. In a body that has changed
  /// hands since, what is left of the blow must not go before its owner's report of the whole.
  bool is_left_to_others(const Member& member, const Member* other);
  /// The body's next blow on a wall is not the one that its copy was in.
  void forget_wall(const Member& member);
  /// What a ruling means for the claim on its pair, and for the blows that have waited for it.
  void resume_collisions(const Trial& trial);

  bool is_on_trial(std::uint64_t first, std::uint64_t second) const;
  /// Whether the episode may be, or follow from, a collision that is.
  bool is_in_doubt(const Sighting& sighting) const;
  /// How one of this world's bodies touches another's copy. See `wire::Encounter`.
  struct Touch {
    float seconds = 0.0F;  ///< For which it has been sliding along that.
    Vec3 push{0.0F};
    std::optional<Vec3> part{};
  };
  void touch(const Member& own, const Member& copy, const Touch& how);
  /// The next touch of the body is a new collision, whatever has been upheld.
  void end_trust(const Member& member);
  void age_trials();
  void take_back_blow(const Member& own, const Track::Blow& blow);
  void take_back_blows(const Trial& trial);

  /// Whether the trial is this world's, and what it threw may still be off its course for it.
  bool is_unsettled(const Trial& trial) const;
  bool is_off_course(const Trial& trial, const Member& member) const;
  bool is_reeling(const Trial& trial, const Member& member) const;
  /// Whether only the blow has brought the patch's own body to it.
  bool has_thrown(const Track::Blow& blow, const Patch& patch);
  /// Another blow that the body is reeling from, as it slides along the copy.
  wire::Knock knock_under_way(const Member& own, const Member& copy) const;
  /// Notes the patch in each trial that it follows from. False if one of those was contradicted.
  bool note_knock_on(const Patch& patch);
  void hold_events(Trial& trial);
  void soften(Trial& trial);
  void release(Trial& trial);
  void discard(Trial& trial);

  std::pmr::vector<Claim> claims_;
  std::pmr::vector<Sighting> sightings_;
  std::pmr::map<std::uint64_t, Track> tracks_;
  Passing passing_;
  double world_time_at_send_ = 0.0;
  std::size_t scenery_taken_ = 0;  ///< Of the world's coming commands.
  std::size_t refusals_listed_ = 0;
  double dirt_looked_at_ = 0.0;
  bool is_flush_asked_ = false;
};

/// Where the blow that made a dent acts on the body.
WorldPoint centre_of_push(const RigidBodyState& state, const DentAction& dent);

inline bool is_full_repair(const Action& action) {
  const auto* repair = std::get_if<RepairAction>(&action);
  return repair != nullptr && repair->is_full();
}

}  // namespace crumple
