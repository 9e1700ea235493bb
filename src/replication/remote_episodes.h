#pragma once

#include "replication/trials.h"

namespace crumple {

/// Follows the dents that other peers decide. Gives each dent one event here, and shoves this
/// world's body if the engine here never felt the blow.
class RemoteEpisodes {
 public:
  RemoteEpisodes(Endpoint& peer, ReportLocks& locks, Trials& trials)
      : peer_(peer), world_(peer.world), locks_(locks), trials_(trials) {}

  /// Another peer's command has been applied here. `other` is the stable id of the hitter, or 0.
  void follow_command(const WorldBody& body, const Command& command, std::uint64_t other);
  /// The body is repaired or replaced, so its blows that have had no event yet get none.
  void forget(const WorldBody& body);
  /// Passes on the shoves that have waited for the ruling.
  void resume(const Trial& trial);
  void age();

 private:
  struct RemoteEpisode {
    BodyId body;
    std::uint32_t episode = 0;
    std::uint64_t other = 0;
    DentAction dent{};
    double began = 0.0;              ///< s on the world's clock.
    double heard_at = 0.0;           ///< s on the network's.
    std::uint64_t intact_panes = 0;  ///< When it began.
    float told_depth = 0.0F;         ///< m, in its event.
    bool is_told = false;            ///< It has had its event.
    bool is_felt = false;            ///< The engine here had the collision too.
    bool has_shoved = false;
  };

  void queue_event(RemoteEpisode& heard);
  void pass_on_impulse(RemoteEpisode& heard);
  void shove(const WorldBody& body, const WorldBody& hitter, ReportLocks::Shove& worth);
  /// Whether the episode may be, or follow from, a collision that is on trial.
  bool is_in_doubt(const RemoteEpisode& heard) const;

  Endpoint& peer_;
  const NetworkView& world_;
  ReportLocks& locks_;
  Trials& trials_;
  std::pmr::vector<RemoteEpisode> episodes_{world_.memory()};
};

/// Where the blow that made a dent acts on the body.
WorldPoint centre_of_push(const RigidBodyState& state, const DentAction& dent);

}  // namespace crumple
