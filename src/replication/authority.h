#pragma once

#include "body/action_traits.h"
#include "replication/network_state.h"
#include "replication/wall_blows.h"

namespace crumple {

/// Validates what clients report, orders it, and keeps each of them in step.
class Authority final : public Network::State {
 public:
  explicit Authority(const NetworkView& view);
  Authority* authority() override { return this; }

  // The game's calls, and the world's, in authority.cpp.
  Result<void> add_peer(PeerId id);
  bool remove_peer(PeerId id);
  Result<void> set_limits(PeerId id, PeerLimits limits);
  Result<void> set_owner(BodyId body, PeerId owner);
  Result<void> set_relevant(PeerId id, BodyId body, bool is_relevant);
  Result<void> set_cells(PeerId id, std::optional<std::vector<SceneryCell>> cells);
  JoinState state() const override { return JoinState::joined; }
  PeerId self() const override { return {}; }
  PeerId owner(const WorldBody& body) const override;

  void decided(const WorldBody& body, const Command& command, RigidBodyId hitter) override;
  void removed(const WorldBody& body) override;
  void replaced(const WorldBody& body) override;
  void rescaled(const WorldBody& body) override;
  void washed(const WorldBody& body, std::optional<DirtChannel> filled, const Wash& wash) override;
  void rested(const WorldBody& body, const PartRest& rest) override;

  // In authority_trials.cpp.
  bool may_end(const WorldBody& body, std::uint32_t episode, RigidBodyId other) override;
  // In authority_receiving.cpp.
  void receive(PeerId from, ByteSpan message) override;
  // In authority_sending.cpp.
  void write_messages(float seconds) override;
  bool is_idle() const override;

 private:
  /// s for which metal folds in one blow.
  static constexpr double longest_blow = 0.25;

  /// An episode that has not ended.
  struct OpenEpisode {
    /// It stays open until the rulings, so that it can be taken back.
    bool waits() const { return is_on_trial || knock; }

    std::uint32_t episode = 0;
    Action action{};
    PeerId reporter{};
    std::uint32_t first = 0;  ///< The number of the reporter's first report of it.
    std::uint64_t other = 0;
    double heard_at = 0.0;
    std::uint16_t deepest = 0;  ///< Of all its versions, in length units.
    bool is_on_trial = false;
    bool is_over = false;  ///< Its reporter has sent its last version.
    wire::CollisionRef knock{};
    wire::CoarsePosition whereabouts{};  ///< Of its body, at its latest version.
  };

  /// What is known of one body, whoever looks at it.
  struct BodyLedger {
    explicit BodyLedger(Memory memory) : episodes(memory), wall_blows(memory) {}

    PeerId owner{};
    PeerId former_owner{};  ///< Its reports may still be on their way.
    double handed_at = 0.0;
    double stands_in_until = 0.0;    ///< See `stands_in`.
    std::uint32_t oldest_epoch = 0;  ///< The first since the last full repair or load.
    std::uint32_t rinses = 0;
    std::uint64_t dirt_version = 1;   ///< Grows when peers should be brought up to date.
    std::uint64_t dirt_revision = 0;  ///< The body's own, when that last grew.
    std::pmr::vector<OpenEpisode> episodes;
    WallBlows wall_blows;
    std::optional<wire::Teleport> teleport;  ///< The latest.
  };

  /// How one peer stands towards one body.
  struct PeerView {
    explicit PeerView(Memory memory) : dirt(memory) {}

    /// The `wire::BodyRequest` with the fingerprints of its definition. Null unless the peer has
    /// the body.
    std::shared_ptr<const KeptRecord> prints;
    bool is_relevant = true;
    bool is_in_step = false;  ///< It has had a snapshot, and all that has happened since.
    bool is_barred = false;   ///< Its definition differs.
    KnownDirt dirt;
    std::uint64_t dirt_version = 0;
    double dirt_sent_at = -1.0;
    std::uint32_t denied_dent = 0;        ///< The number of the peer's latest such report.
    std::optional<double> teleported_at;  ///< The date of the latest teleport that it knows of.
  };

  struct Peer {
    PeerView& view_of(std::uint64_t target) {
      return views.try_emplace(target, memory).first->second;
    }

    PeerId id;
    Memory memory;
    Channel channel{memory};
    JoinState state = JoinState::joining;
    std::optional<PeerLimits> limits;
    std::pmr::map<std::uint64_t, PeerView> views{memory};
    float allowance = 0.0F;  ///< Reports that it may still make.
    std::uint32_t last_report = 0;
    std::optional<double> checked_at;
    /// Its request to join, while it has yet to prove that it knows the password.
    std::optional<std::pair<KeptRecord, wire::Challenge>> challenged;
    std::optional<double> pinged_at;  ///< Until it is answered.
    double round_trip = 0.0;          ///< s.

    std::optional<std::pmr::vector<SceneryCell>> cells;  ///< In order. Nothing stands for all.
    /// The hash of each change that it has been sent, and their sum.
    std::pmr::unordered_map<std::uint64_t, std::uint64_t> scenery{memory};
    std::uint64_t scenery_sum = 0;
    /// Ids to send: what has just happened, and what it has yet to catch up on.
    std::pmr::deque<std::uint64_t> news{memory};
    std::pmr::deque<std::uint64_t> old{memory};
    bool needs_survey = true;  ///< `old` must be made again.
    std::pmr::vector<std::uint32_t> tunings{
        memory};  ///< Of each kind of scenery, as it has been told.
  };

  /// Why something is refused.
  struct Fault {
    Refusal reason;
    std::string why;
  };
  using Verdict = std::optional<Fault>;

  Result<Peer*> find_peer(PeerId id);
  BodyLedger& ledger_of(const WorldBody& body) {
    return ledgers_.try_emplace(body.stable_id(), world.memory()).first->second;
  }
  wire::BodyStatus status_of(const WorldBody& body);
  PeerLimits limits_of(const Peer& peer) const { return peer.limits.value_or(usual_limits()); }
  /// Calls `use` with each peer that is in step with a body, and its view.
  template <typename Use>
  void for_each_viewer(std::uint64_t target, const Use& use) {
    for (auto& [id, peer] : peers_) {
      const auto view = peer.views.find(target);
      if (view != peer.views.end() && view->second.is_in_step) use(peer, view->second);
    }
  }
  void broadcast(std::uint64_t target, wire::Record record);
  /// Sends on a command that has been applied. `source` says who began its episode.
  void relay(const WorldBody& body, const Command& command, const OpenEpisode& source,
             std::uint32_t answers);
  /// Applies a version of another peer's episode, or with none in `source` its first.
  void enact(const WorldBody& body, const Action& action, bool last, const OpenEpisode& source,
             std::uint32_t answers);
  /// Ends the episodes whose reporters have gone, or gone quiet.
  void end_abandoned_episodes();
  void hand_over(const WorldBody& body, PeerId owner);
  void turn_away(Peer& peer, Refusal reason, const std::string& why);
  /// Whether the peer owns the body, or did until so lately that its reports still count.
  bool may_report_for(PeerId peer, const WorldBody& body);
  void share_scenery(std::span<const SceneryCommand> commands) override;
  void share_impact(const wire::ImpactMessage& impact) override;
  void pass_on(const wire::ImpactMessage& impact, PeerId sender);

  // In authority_hand_overs.cpp.
  bool decides_dent(const WorldBody& body, const WorldBody* other, Vec3 push) override;
  bool has_heard_of_wall(const WorldBody& body, Vec3 push) override;
  /// The authority's own body has just gone to `owner`.
  void stand_in_for(const Peer& owner, BodyLedger& ledger) const;
  bool stands_in(const WorldBody& body, const WorldBody* other) const override;
  /// Whether a report is a former owner's, of the place that the body has since been taken from.
  static bool is_before_teleport(const BodyLedger& ledger, PeerId reporter);
  /// Whether the body's other owner has just told of this blow.
  bool repeats_wall_blow(const WorldBody& body, const WallBlows::Blow& blow);
  /// The collision is its reporter's to tell of for a while.
  void lock_blow(const WorldBody& body, const OpenEpisode& source, const Action& action);

  // In authority_receiving.cpp.
  void take_record(Peer& peer, ByteSpan bytes);
  Verdict check_hello(const wire::Hello& hello);
  Verdict check_definition(const WorldBody& body, const wire::BodyRequest& prints) const;
  void take(Peer& peer, const wire::Hello& hello);
  void take(Peer& peer, const wire::PasswordProof& proof);
  /// The peer needs no password, or has proved it.
  void admit(Peer& peer, const wire::Hello& hello);
  void take(Peer& peer, const wire::BodyRequest& request);
  void take(Peer& peer, const wire::BodyRemoval& drop);
  void take(Peer& peer, const wire::ResyncRequest& resync);
  void take(Peer& peer, const wire::DirtUpdate& update);
  void take(Peer& peer, const wire::ImpactMessage& impact);
  /// False, with a refusal, if the peer is over its rate.
  bool charge(Peer& peer, float cost);

  // In authority_reports.cpp.
  void take(Peer& peer, const wire::DamageReport& report);
  void take(Peer& peer, const wire::SceneryBatch& batch);
  Verdict check_right(const Peer& peer, const WorldBody& body, const wire::DamageReport& report);
  Verdict check_action(const WorldBody& body, const Action& action, bool last) const;
  Verdict check_break(const Peer& peer, const SceneryCommand& command);
  /// True if the report has been answered.
  bool follow(Peer& peer, const WorldBody& body, const wire::DamageReport& report);
  /// One of the peer's bodies that is near a point, or null.
  const WorldBody* vehicle_near(const Peer& peer, WorldPoint point, float radius);

  // In authority_motion.cpp.
  bool has_peers() const override { return !peers_.empty(); }
  std::optional<double> clock_lead() const override { return 0.0; }
  double longest_latency() const override;
  void share(const wire::Teleport& teleport) override;
  void share(const wire::PushMessage& lean) override;
  void take(Peer& peer, const wire::PushMessage& lean);
  /// Writes the body's latest teleport, if that is fresh and news to the peer.
  void write_teleport(Peer& peer, const BodyLedger& ledger, PeerView& view) const;
  void take(Peer& peer, const wire::Ping& ping);
  void take(Peer& peer, const wire::Teleport& teleport);
  /// Whether the two are close enough here to have touched for their owners.
  bool may_have_met(const WorldBody& body, const WorldBody& other) const;

  // In authority_trials.cpp.
  void share(const wire::CollisionClaim& encounter) override;
  void take(Peer& peer, const wire::CollisionClaim& encounter);
  void take(Peer& peer, const wire::CollisionRuling& ruling);
  static bool watches(const Peer& peer, const wire::CollisionClaim& encounter);
  /// Asks the peer that simulated the other body.
  void ask_for_ruling(Trial& trial);
  /// Upheld, if it is none or has been forgotten.
  Trial::Outcome outcome_of(const wire::CollisionRef& knock);
  /// Rules as its judge has, unless that must wait for the blow that it follows from.
  void weigh(Trial& trial, const wire::CollisionRuling& ruling);
  void rule_if_ready(Trial& trial);
  void rule(Trial& trial, bool is_upheld);
  /// Ends the episodes that have waited for the ruling, with this share of their depths.
  void settle_episodes(const Trial& trial, float share);
  void rule_on_unanswered();
  /// Its reporter is leaving. If that is half-way through the blow, the dents are deepened until
  /// they hold the energy of the encounter, and spring back.
  void finish_blow(const Trial& trial, const Peer& reporter);

  // In authority_sending.cpp.
  /// Writes the next piece of what the peer lacks. False if it lacks nothing that can go now.
  bool write_next(Peer& peer);
  bool write_tunings(Peer& peer);
  bool write_scenery(Peer& peer, bool is_news);
  bool needs_snapshot(const Peer& peer, std::uint64_t target, const PeerView& view) const;
  bool needs_dirt(const Peer& peer, std::uint64_t target, const PeerView& view) const;
  void write_snapshot(Peer& peer, const WorldBody& body, PeerView& view);
  void write_dirt(Peer& peer, const WorldBody& body, PeerView& view);
  void write_check(Peer& peer);
  void survey_scenery(Peer& peer);
  bool cares_about(const Peer& peer, std::uint64_t scenery) const;

  std::pmr::map<PeerId, Peer> peers_{world.memory()};
  std::pmr::map<std::uint64_t, BodyLedger> ledgers_{world.memory()};
  bool is_end_withheld_ = false;  ///< From the command that the world is about to announce.
};

SceneryCell cell_at(WorldPoint point, float size);

}  // namespace crumple
