#pragma once

#include "net/channel.h"
#include "replication/dirt_sharing.h"
#include "replication/password.h"
#include "replication/remote_episodes.h"

namespace crumple {

/// A record that is kept for later, encoded, in the world's memory.
using KeptRecord = std::pmr::vector<std::uint8_t>;

template <typename Record>
Record kept_as(const KeptRecord& kept) {
  return std::get<Record>(wire::decode(kept).value_or(Record{}));
}

/// What an authority and a client have in common. It answers the world's questions from its report
/// locks, trials, passing bodies and remote episodes.
class Network::State : public Endpoint {
 public:
  using Endpoint::Endpoint;

  virtual void receive(PeerId from, ByteSpan message) = 0;
  std::span<const Message> send(float seconds);
  void flush();
  virtual bool is_idle() const = 0;
  virtual JoinState state() const = 0;

  void finish_step() final;
  const char* fault() const override { return trials_.fault(); }
  std::span<const YieldingPair> passing_pairs() final {
    return passing_.update(world, step_time());
  }
  bool is_certain(const WorldBody& body) const final { return trials_.is_certain(body); }
  bool defer(const Shock& shock) final { return trials_.defer(shock); }
  bool defer(const WorldBody& body, const Harm& harm) final { return trials_.defer(body, harm); }
  // In touches.cpp.
  bool may_dent(const WorldBody& body, const Patch& patch) final;
  bool is_already_reported(const WorldBody& body, RigidBodyId other, const DentAction& dent) final;
  bool judges_slides(const WorldBody& body) const final;
  bool may_scrape(const WorldBody& body, const WorldBody* other, float seconds) final;
  void part_hit_copy(const WorldBody& body, const WorldBody& copy, Vec3 point) final;
  void report_lean(const WorldBody& presser, const WorldBody& copy, float force) final;
  void close_trial(Trial& trial, bool is_upheld) final;
  // In teleports.cpp.
  void teleported(const WorldBody& body) final;

  Password password{world.memory()};
  std::pmr::string game{world.memory()};

 protected:
  /// Fills `messages_`. `is_dirt_due` says whether owners look for changes in their dirt now.
  virtual void write_messages(float seconds, bool is_dirt_due) = 0;
  /// Whether this world decides the dent, as far as owners and report locks go.
  virtual bool decides_dent(const WorldBody& body, const WorldBody* other) = 0;
  /// Whether the body's other owner has reported the blow from a wall that the body is taking here.
  /// `push` is in body space.
  virtual bool has_heard_of_wall(const WorldBody& /*body*/, Vec3 /*push*/) { return false; }
  /// Whether this world judges the collision of bodies that it has handed over, whose new owner
  /// cannot have heard of that yet.
  virtual bool stands_in(const WorldBody& /*body*/, const WorldBody* /*other*/) const {
    return false;
  }
  /// The game has marked a body that is not this world's, or not yet.
  virtual void copy_marked(const WorldBody& /*body*/) {}
  virtual void share(const wire::Teleport& teleport) = 0;
  virtual void share(const wire::PushMessage& lean) = 0;
  /// Each gets what this world has decided since the last call.
  virtual void share_scenery(std::span<const SceneryCommand> commands) = 0;
  virtual void share_impact(const wire::ImpactMessage& impact) = 0;

  /// Another peer's teleport.
  void notice(const WorldBody& body, const wire::Teleport& teleport);
  /// Another peer's body leans on one that may be this world's.
  void receive_lean(const WorldBody& body, const wire::PushMessage& lean);
  void take_scenery_commands();
  void play(const wire::ImpactMessage& impact);
  static WorldPoint point_of(const wire::ImpactMessage& impact);

  PeerLimits usual_limits() const {
    return {settings().max_message_size, settings().bytes_per_second};
  }
  void set_remote(const WorldBody& body, bool is_remote);
  KeptRecord keep(wire::Record record) const;
  /// What a hash check compares.
  std::uint32_t check_hash(const WorldBody& body, std::uint64_t damage, std::uint64_t dirt) const;

  /// Whether this `send` follows a `flush`.
  bool is_flushing() const { return is_flushing_; }

  std::pmr::vector<Message> messages_{world.memory()};
  ReportLocks locks_{*this};
  Passing passing_{world.memory()};
  Trials trials_{*this, locks_, passing_};
  RemoteEpisodes remote_{*this, locks_, trials_};

 private:
  std::size_t scenery_taken_ = 0;  ///< Of the world's pending commands.
  double dirt_looked_at_ = 0.0;
  bool is_flushing_ = false;
};

}  // namespace crumple
