// A client's part in teleports, and in the trial of each collision between two owners.

#include "replication/client.h"

namespace crumple {
namespace {

/// s for which the mark of a spawn waits for the body to become this client's.
constexpr double longest_spawn_wait = 2.0;

}  // namespace

void Client::copy_marked(const WorldBody& body) {
  const auto spawn = spawns_.find(body.stable_id());
  // Once its snapshot has come, the body is known to be a copy.
  if (spawn != spawns_.end() && replica_of(body) == nullptr) spawn->second = step_time();
}

void Client::share_spawn(const WorldBody& body) {
  const auto spawn = spawns_.extract(body.stable_id());
  const std::optional<double> marked_at = spawn ? spawn.mapped() : std::nullopt;
  if (marked_at && step_time() < *marked_at + longest_spawn_wait) teleported(body);
}

/// The time matters only while one of its bodies may hit another's, so a parked game is silent.
void Client::keep_time() {
  if (!has_peers()) return;
  const bool is_needed =
      trials_.has_moved() && std::ranges::any_of(replicas_, [&](const auto& entry) {
        return entry.second.owner != self_;
      });
  if (const std::optional<wire::Ping> ping = clock_.ping(now(), is_needed)) {
    write(*ping);
    trials_.clear_moved();
  }
}

void Client::take(const wire::CollisionClaim& encounter) {
  if (trials_.outcome_of({encounter.own, encounter.other}) != Trial::Outcome::open)
    trials_.open(encounter, {});
  if (!encounter.is_asked) return;
  const wire::CollisionRuling ruling = trials_.ruling_on(encounter);
  write(ruling);
  // The authority will say the same, so the shove need not wait. Void dents must go first.
  if (ruling.is_upheld && ruling.share == 1.0F && !ruling.knock && !encounter.knock) take(ruling);
}

void Client::take(const wire::CollisionRuling& ruling) {
  Trial* trial = trials_.find(ruling.own, ruling.other);
  if (trial == nullptr || !trial->is_open()) return;
  trial->share = ruling.share;
  close_trial(*trial, ruling.is_upheld);
  if ((ruling.is_upheld && ruling.share == 1.0F) || trial->reporter != self_) return;
  // Reports that are still on their way will be denied, and must free no part meanwhile.
  for (auto& [target, replica] : replicas_) {
    for (const Prediction& own : replica.pending) {
      if (own.knock != trial->name() && !trial->is_of(target, own.other)) continue;
      abandon_episode(replica, own.first);
      replica.needs_replay = true;
    }
  }
}

}  // namespace crumple
