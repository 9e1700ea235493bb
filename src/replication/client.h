#pragma once

#include <unordered_set>

#include "body/action_traits.h"
#include "replication/network_state.h"
#include "replication/shared_clock.h"

namespace crumple {

/// Shows its own damage at once, reports it, and converges on what the authority confirms.
class Client final : public Network::State {
 public:
  using State::State;

  // In client.cpp.
  void join();
  void leave();
  void write_messages(float seconds, bool is_dirt_due) override;
  bool is_idle() const override;
  JoinState state() const override { return state_; }
  PeerId self() const override { return self_; }
  PeerId owner(const WorldBody& body) const override;
  void added(const WorldBody& body) override;
  void removed(const WorldBody& body) override;

  // In client_receiving.cpp.
  void receive(PeerId from, ByteSpan message) override;

  // In client_prediction.cpp.
  void set_judging_fittings(bool is_judging) override { is_judging_fittings_ = is_judging; }
  void decided(const WorldBody& body, const Command& command, RigidBodyId hitter) override;

 private:
  /// A report that has not been answered.
  struct Prediction {
    std::uint32_t number = 0;
    std::uint32_t first = 0;
    std::uint64_t other = 0;
    wire::CollisionRef knock{};
    Command command{};      ///< As it was last applied here.
    bool is_stale = false;  ///< The authority will refuse the report, so it is not shown.
  };

  /// An episode that this client began, and may still revise.
  struct OpenEpisode {
    std::uint32_t first = 0;
    std::uint32_t shown = 0;      ///< Its number on the body here, or 0.
    std::uint32_t confirmed = 0;  ///< The authority's, once that has answered.
    Action reported{};
    bool is_open = true;  ///< The world may still revise it.
  };

  /// A body of which a snapshot has come. The world's own body is `confirmed` with `pending` on
  /// top.
  struct Replica {
    Replica(const WorldBody& shown, Memory memory)
        : body(shown), pending(memory), episodes(memory), dirt(memory) {}

    const WorldBody& body;
    PeerId owner{};
    std::uint32_t rinses = 0;
    std::optional<Body> confirmed;  ///< From when this client may first change the body.
    std::pmr::deque<Prediction> pending;
    std::pmr::vector<OpenEpisode> episodes;
    bool needs_replay = false;
    bool awaits_snapshot = false;  ///< The client has asked for one, so it skips hash checks.
    KnownDirt dirt;                ///< The authority's.
    /// The body's, when its dirt was last sent. Nothing if the dirt must be sent, changed or not.
    std::optional<std::uint64_t> dirt_revision;
  };

  Replica* replica_of(const WorldBody& body) { return find_in(replicas_, body.stable_id()); }
  Body& confirmed_of(Replica& replica) const {
    return replica.confirmed ? *replica.confirmed : world.damage_of(replica.body);
  }
  void ask_for(const WorldBody& body);
  /// Does nothing outside a game.
  void write(auto&& record) {
    if (channel_) channel_->write(std::forward<decltype(record)>(record));
  }
  /// The authority takes nothing from a client that has yet to prove the password.
  void write_once_in(wire::Record record);
  void share_scenery(std::span<const SceneryCommand> commands) override;
  void share_impact(const wire::ImpactMessage& impact) override;
  /// One of its own bodies that is well within reach of a point, or null.
  const WorldBody* own_vehicle_near(WorldPoint point, float radius);

  // Teleports and encounters, in client_trials.cpp.
  bool has_peers() const override { return self_ && state_ != JoinState::turned_away; }
  std::optional<double> clock_lead() const override { return clock_.lead(); }
  double longest_latency() const override { return clock_.longest_latency(); }
  void share(const wire::Teleport& teleport) override { write(teleport); }
  void ask_for_ruling(Trial& trial) override { write(trial.encounter); }
  void share(const wire::PushMessage& lean) override { write(lean); }
  void take(Replica& replica, const wire::PushMessage& lean) { receive_lean(replica.body, lean); }
  void copy_marked(const WorldBody& body) override;
  /// The body has become this client's. If its spawn has just been marked, others are told now.
  void share_spawn(const WorldBody& body);
  void keep_time();
  void take(const wire::Pong& pong) { clock_.take(pong, step_time()); }
  void take(Replica& replica, const wire::Teleport& teleport) { notice(replica.body, teleport); }
  void take(const wire::CollisionClaim& encounter);
  void take(const wire::CollisionRuling& ruling);

  // In client_prediction.cpp.
  bool decides_dent(const WorldBody& body, const WorldBody* other) override;
  void take(Replica& replica, const wire::CommandMessage& message);
  void take(Replica& replica, const wire::ReportDenial& denial);
  /// Forgets the predictions up to a report, and returns that report's if it was the oldest.
  static std::optional<Prediction> take_answered(Replica& replica, std::uint32_t number);
  /// The confirmed state has started afresh, so nothing that is on its way will count.
  static void abandon_predictions(Replica& replica);
  /// Stops showing an episode, and revising it.
  static void abandon_episode(Replica& replica, std::uint32_t first);
  void replay(Replica& replica, bool is_quiet = false);

  // In client_receiving.cpp.
  void take(const wire::Challenge& challenge);
  void take(const wire::Welcome& welcome);
  void take(const wire::Refused& refused);
  void take(const wire::Snapshot& snapshot);
  void take(const wire::SceneryBatch& batch);
  void take(const wire::ResyncRequest& resync);
  void take(const wire::SceneryTuning& retune);
  void take(const wire::HashCheck& check);
  void take(const wire::ImpactMessage& impact) { play(impact); }
  void take(Replica& replica, const wire::BodyStatus& status);
  void take(Replica& replica, const wire::DirtUpdate& update);
  void take(Replica& replica, const wire::WashRequest& request);
  void take(Replica& replica, const wire::PartRestMessage& rest);
  void take_record(ByteSpan bytes);
  Result<void> adopt_definition(const WorldBody& body, const wire::Snapshot& snapshot);
  void adopt_status(Replica& replica, const wire::BodyStatus& status);

  JoinState state_ = JoinState::alone;
  PeerId self_{};
  std::optional<Channel> channel_;
  std::pmr::map<std::uint64_t, Replica> replicas_{world.memory()};
  /// Bodies that were added in this game and were never this client's, and when each was marked.
  std::pmr::map<std::uint64_t, std::optional<double>> spawns_{world.memory()};
  std::uint32_t last_report_ = 0;
  /// Changes of scenery that the authority has not sent since it last began afresh.
  std::pmr::unordered_set<std::uint64_t> unconfirmed_scenery_{world.memory()};
  bool awaits_resync_ = false;
  bool has_proved_ = false;  ///< A client answers one challenge on a connection.
  bool is_judging_fittings_ = false;
  std::pmr::vector<KeptRecord> unsent_{world.memory()};  ///< Until the client is let in.
  SharedClock clock_;
};

}  // namespace crumple
