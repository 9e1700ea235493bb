#pragma once

#include "breakable/scenery_state.h"
#include "step/replication.h"
#include "step/world_view.h"

namespace crumple {

class DamageLog;

/// A dent that may still grow: one episode of one body. Whoever measures the collision holds it and
/// fills in the event. Only the log numbers and applies its versions.
class OpenDent {
 public:
  /// The speed that the engine took from the body, or metal that is folding in a crash.
  enum class Source { contact, fold };

  OpenDent(const WorldBody& body, Source source)
      : body_(body.id), epoch_(body.damage.epoch()), source_(source) {}

  BodyId body() const { return body_; }
  /// The body's epoch, when the dent was opened or last renumbered.
  std::uint32_t epoch() const { return epoch_; }
  /// The latest version. Nothing until the collision is hard enough to dent.
  const std::optional<Command>& command() const { return command_; }
  /// That version's action, or null.
  const DentAction* action() const;
  /// The dent gets no further version: another peer reports the collision, or the body refused it.
  bool is_void() const { return is_void_; }

  DentEvent event;
  /// The start of the last step at whose end the two bodies were still driving together.
  std::optional<double> closing_at;

 private:
  friend class DamageLog;

  BodyId body_;
  std::uint32_t epoch_;
  Source source_;
  std::optional<Command> command_;
  bool is_void_ = false;
  bool is_reported_ = false;
  bool is_finished_ = false;
};

struct DentCloser {
  void operator()(OpenDent* dent) const;
  DamageLog* log = nullptr;
};
/// Destroying the handle removes the dent from the log.
using DentHandle = std::unique_ptr<OpenDent, DentCloser>;

struct BodyEpisodes {
  explicit BodyEpisodes(Memory memory) : open(memory) {}

  std::pmr::vector<OpenDent*> open;  ///< In the order in which they were opened.
  /// m/s of the hardest dent since parts and glass were last judged.
  std::optional<float> unjudged_blow;
};

/// The only way in which a step changes dents, paint, parts or glass. It owns the open episodes and
/// their numbers, applies each command, queues it with its event, and tells the network.
class DamageLog final : public SystemOf<BodyEpisodes> {
 public:
  /// Calls one of `Body`'s functions that make and apply a command.
  using Change = std::function<Result<std::optional<Command>>(Body&)>;
  enum class Glass { feels_dent, feels_nothing };

  DamageLog(const WorldView& world, BodyTable& bodies, const Scenery::State& scenery)
      : SystemOf(world), bodies_(bodies), scenery_(scenery) {}

  Replication& network() const { return *network_; }
  void set_network(Replication& network) { network_ = &network; }
  /// Of any rigid body: one of the world's, a loose part, scenery, or one of the game's.
  Party party_of(RigidBodyId rigid_body) const;

  // Commands that have one version.
  /// False if the change made no command. `other` is what caused it.
  Result<bool> commit(const WorldBody& body, const Change& change, const Party& other = {},
                      Glass glass = Glass::feels_dent);
  /// The same for a change that should not fail. An error goes to the world's log.
  void commit_or_warn(const WorldBody& body, const Change& change, Glass glass = Glass::feels_dent);
  /// For dirt, which no command changes. Layer 0 is the body, and the rest are its lost parts.
  DirtGrid* dirt_of(const WorldBody& body, std::size_t layer);

  // Episodes.
  /// Whether this world decides the dent of a collision that is beginning.
  bool may_dent(const WorldBody& body, const Patch& patch) const;
  DentHandle open(const WorldBody& body, OpenDent::Source source);
  /// Commits the dent's next version. False if the body did not take it.
  bool commit(OpenDent& dent, const DentAction& action, bool last);
  /// Queues the dent's event and shock, once.
  void report(OpenDent& dent);
  /// Reports a fold that has had its last version. Its holder may keep the handle.
  void finish(OpenDent& dent);
  /// The dent gets no further version, and no event.
  static void cancel(OpenDent& dent);
  /// The body's open dents go on in its present epoch, under the numbers that `next` gives for
  /// their latest commands. At 0 they are over.
  void renumber(const WorldBody& body, const std::function<std::uint32_t(const Command&)>& next);
  /// Whether the body's metal is absorbing a crash.
  bool is_folding(const WorldBody& body) const;
  /// An engine may take two steps to stop a body. Collision that gave way after the first would let
  /// the rest of the blow run into the dent, and arrive too late for its event.
  bool is_mid_blow(const WorldBody& body) const;

  // What parts and glass have yet to feel.
  /// The event of a dent that no contact of this world has made.
  DentEvent event_of(const WorldBody& body, const DentAction& dent, const Party& other) const;
  /// Queues the event of a dent that was made in `epoch`, and its shock.
  void report(const DentEvent& event, const DentAction& dent, std::uint32_t epoch,
              std::uint64_t intact_panes = 0);
  void add_shock(const Shock& shock);
  std::span<const Shock> shocks() const { return shocks_; }
  void clear_shocks() { shocks_.clear(); }
  /// Keeps the body's shocks of `epoch`, which has ended with no repair or load.
  void carry_shocks(const WorldBody& body, std::uint32_t epoch);
  void note_blow(const WorldBody& body, const Action& action);
  void scale_blow(const WorldBody& body, float share);
  bool has_blow(const WorldBody& body) const { return of(body).unjudged_blow.has_value(); }
  /// Returns the m/s of the unjudged blow, and forgets the blow.
  float take_blow(const WorldBody& body);

  void after_reset(const WorldBody& body, const Reset& reset) override;
  const char* fault_of(const WorldBody& body) const override;

 private:
  friend struct DentCloser;

  void announce(const WorldBody& body, const Command& command, RigidBodyId other);

  BodyTable& bodies_;
  const Scenery::State& scenery_;
  Replication alone_;
  Replication* network_ = &alone_;
  std::pmr::vector<Shock> shocks_{world_.memory()};
};

}  // namespace crumple
