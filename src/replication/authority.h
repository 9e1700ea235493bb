#pragma once

#include "body/action_traits.h"
#include "replication/network_state.h"
#include "replication/wall_blows.h"

namespace crumple {

/// Validates and orders the clients' reports, and keeps each client in step.
class Authority final : public Network::State {
 public:
  explicit Authority(const NetworkView& view);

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
  void rescaled(const WorldBody& body) override { broadcast(body.stable_id(), status_of(body)); }
  void washed(const WorldBody& body, std::optional<DirtChannel> filled, const Wash& wash) override;
  void rested(const WorldBody& body, const PartRest& rest) override;

  // In authority_trials.cpp.
  bool may_end(const WorldBody& body, std::uint32_t episode, RigidBodyId other) override;
  // In authority_receiving.cpp.
  void receive(PeerId from, ByteSpan message) override;
  // In authority_sending.cpp.
  void write_messages(float seconds, bool is_dirt_due) override;
  bool is_idle() const override;

 private:
  /// s for which metal folds in one blow.
  static constexpr double longest_blow = 0.25;

  /// An episode that has not ended.
  struct OpenEpisode {
    /// Whether the episode stays open until a ruling, so that its dent can be taken back.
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
    /// Whether a report is a former owner's, of the place that the body has since been taken from.
    bool is_before_teleport(PeerId reporter) const {
      return reporter != owner && teleport && teleport->time >= handed_at;
    }

    PeerId owner{};
    PeerId former_owner{};  ///< This peer's reports may still be on their way.
    double handed_at = 0.0;
    double stands_in_until = 0.0;    ///< See `stands_in`.
    std::uint32_t oldest_epoch = 0;  ///< The first since the last full repair or load.
    std::uint32_t rinses = 0;
    std::uint64_t dirt_version = 1;   ///< Grows when peers should be brought up to date.
    std::uint64_t dirt_revision = 0;  ///< The body's, when its dirt was last checked.
    std::pmr::vector<OpenEpisode> episodes;
    std::pmr::vector<WallBlow> wall_blows;   ///< The latest.
    std::optional<wire::Teleport> teleport;  ///< The latest.
  };

  /// How one peer stands towards one body.
  struct PeerView {
    explicit PeerView(Memory memory) : dirt(memory) {}

    /// The `wire::BodyRequest` with the fingerprints of its definition. Null unless the peer has
    /// the body.
    std::shared_ptr<const KeptRecord> prints;
    bool is_relevant = true;
    bool is_in_step = false;  ///< The peer has had a snapshot, and all changes since.
    bool is_barred = false;   ///< The peer's definition of the body differs.
    KnownDirt dirt;
    std::uint64_t dirt_version = 0;
    double dirt_sent_at = -1.0;
    std::uint32_t denied_dent = 0;        ///< The number of the peer's latest denied dent.
    std::optional<double> teleported_at;  ///< Of the latest teleport that the peer knows of.
  };

  struct Peer {
    PeerView& view_of(std::uint64_t target) {
      return views.try_emplace(target, memory).first->second;
    }
    bool is_in_step(std::uint64_t target) const {
      const PeerView* view = find_in(views, target);
      return view != nullptr && view->is_in_step;
    }
    bool watches(const wire::CollisionClaim& encounter) const {
      return is_in_step(encounter.own) || is_in_step(encounter.other);
    }

    PeerId id;
    Memory memory;
    Channel channel{memory};
    JoinState state = JoinState::joining;
    std::optional<PeerLimits> limits;
    std::pmr::map<std::uint64_t, PeerView> views{memory};
    float allowance = 0.0F;  ///< Reports that the peer may still make.
    std::uint32_t last_report = 0;
    std::optional<double> checked_at;
    /// The peer's request to join and its challenge, until the peer has proved the password.
    std::optional<std::pair<KeptRecord, wire::Challenge>> challenged;
    std::optional<double> pinged_at;  ///< Until the ping is answered.
    double round_trip = 0.0;          ///< s.

    std::optional<std::pmr::vector<SceneryCell>> cells;  ///< In order. Nothing stands for all.
    /// The hash of each change of scenery that the peer has been sent, and their sum.
    std::pmr::unordered_map<std::uint64_t, std::uint64_t> scenery{memory};
    std::uint64_t scenery_sum = 0;
    /// Ids of scenery to send: what has just changed, and what the peer has yet to catch up on.
    std::pmr::deque<std::uint64_t> news{memory};
    std::pmr::deque<std::uint64_t> old{memory};
    bool needs_survey = true;  ///< `old` must be made again.
    /// For each kind of scenery, how many tunings the peer has been told of.
    std::pmr::vector<std::uint32_t> tunings{memory};
  };

  /// Why something is refused.
  struct Fault {
    Fault(Refusal kind, const auto&... words) : reason(kind), why(error_of(words...).message) {}

    Refusal reason;
    std::string why;
  };
  using Verdict = std::optional<Fault>;

  Result<Peer*> find_peer(PeerId id);
  BodyLedger& ledger_of(const WorldBody& body) {
    return ledgers_.try_emplace(body.stable_id(), world.memory()).first->second;
  }
  wire::BodyStatus status_of(const WorldBody& body);
  /// Calls `use` with each peer that is in step with a body, and its view.
  template <typename Use>
  void for_each_viewer(std::uint64_t target, const Use& use) {
    for (auto& [id, peer] : peers_) {
      PeerView* view = find_in(peer.views, target);
      if (view != nullptr && view->is_in_step) use(peer, *view);
    }
  }
  void broadcast(std::uint64_t target, wire::Record record);
  /// Does nothing unless a peer owns the body and is in step with it.
  void write_to_owner(const WorldBody& body, wire::Record record);
  /// Sends on a command that has been applied. `source` says who began its episode.
  void relay(const WorldBody& body, const Command& command, const OpenEpisode& source,
             std::uint32_t answers);
  /// Applies a version of another peer's episode. If `source.episode` is 0, the episode is new.
  void enact(const WorldBody& body, const Action& action, bool last, const OpenEpisode& source,
             std::uint32_t answers);
  /// Ends the episodes whose reporters have gone, or gone quiet.
  void end_abandoned_episodes();
  void turn_away(Peer& peer, const Fault& fault);
  /// Whether the peer owns the body, or did until so lately that its reports still count.
  bool may_report_for(PeerId peer, const WorldBody& body);
  void share_scenery(std::span<const SceneryCommand> commands) override;
  void share_impact(const wire::ImpactMessage& impact) override { pass_on(impact, self()); }
  void pass_on(const wire::ImpactMessage& impact, PeerId sender);

  // In authority_hand_overs.cpp.
  void hand_over(const WorldBody& body, PeerId owner);
  bool decides_dent(const WorldBody& body, const WorldBody* other) override;
  bool has_heard_of_wall(const WorldBody& body, Vec3 push) override;
  bool stands_in(const WorldBody& body, const WorldBody* other) const override;
  /// Whether the body's other owner has just told of this blow.
  bool repeats_wall_blow(const WorldBody& body, const WallBlow& blow);
  /// For a while, only `source.reporter` may report this collision.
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
  /// False, with a refusal in these words, unless the body exists and the peer owns it.
  bool require_owner(const Peer& peer, const WorldBody* body, std::string_view why);

  // In authority_reports.cpp.
  void take(Peer& peer, const wire::DamageReport& report);
  void take(Peer& peer, const wire::SceneryBatch& batch);
  /// `other` is the body that made the dent, or null.
  Verdict check_right(const Peer& peer, const WorldBody& body, const WorldBody* other,
                      const wire::DamageReport& report);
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
  void take(Peer& peer, const wire::CollisionClaim& encounter);
  void take(Peer& peer, const wire::CollisionRuling& ruling);
  void ask_for_ruling(Trial& trial) override;
  /// Takes the judge's ruling. An upheld trial may have to wait for the blow that led to it.
  void weigh(Trial& trial, const wire::CollisionRuling& ruling);
  void rule_if_ready(Trial& trial);
  void rule(Trial& trial, bool is_upheld);
  /// Ends the episodes that have waited for the ruling, with this share of their depths.
  void settle_episodes(const Trial& trial, float share);
  void rule_on_unanswered();
  /// The trial's reporter is leaving. If that is half-way through the blow, the dents are deepened
  /// until they hold the energy of the encounter, and spring back.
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
