#pragma once

#include "net/records.h"
#include "step/network_view.h"

namespace crumple {

struct Trial;

/// Returns the map's value for the key, or null.
template <typename Map>
auto* find_in(Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

/// This world as one peer of a game: who it is, its network clock, and what it tells the others and
/// its own game. Report locks, trials and remote episodes are given this, and not the whole
/// network.
class Endpoint : public Replication {
 public:
  explicit Endpoint(const NetworkView& view) : world(view), world_time_at_send_(view.time()) {}

  bool is_authority() const { return world.options.role != NetworkRole::client; }
  virtual PeerId self() const = 0;
  virtual PeerId owner(const WorldBody& body) const = 0;
  /// Whether there is another peer to hear of anything.
  virtual bool has_peers() const = 0;
  /// s by which the authority's clock is ahead of `now`, if that is known.
  virtual std::optional<double> clock_lead() const = 0;
  /// Sends the encounter of an open trial on its way to the peer that simulated the other body.
  virtual void ask_for_ruling(Trial& trial) = 0;
  /// Does here what the ruling means, but for the dents, which the authority ends or takes back.
  virtual void close_trial(Trial& trial, bool is_upheld) = 0;

  /// s: the sum of all that `send` has been given.
  double now() const { return now_; }
  /// `now`, and the steps that the world has taken since.
  double step_time() const { return now_ + world.time() - world_time_at_send_; }
  /// One of this world's times on the authority's clock, for a record.
  double shared_time(double time) const;

  const NetworkSettings& settings() const { return world.settings().network; }
  /// Whether a point is as near to a body as `share` of `network.reach` and its speed allow.
  bool is_near(const WorldBody& body, WorldPoint point, float radius, float share = 1.0F) const;

  void add_event(NetworkEvent event) { pending_events_.push_back(std::move(event)); }
  /// Counts a failed hash check and queues its event. With no body, the scenery has failed.
  void note_heal(PeerId peer, BodyId body = {}) {
    ++counters.heals;
    add_event({NetworkEvent::Kind::healed, peer, body});
  }
  void refuse(PeerId peer, Refusal reason, std::string_view why, const WorldBody* body = nullptr);
  std::span<const NetworkEvent> events() const { return events_; }

  const NetworkView world;
  NetworkCounters counters;

 protected:
  // The start and the end of a `send` of the game's.
  void advance_clock(float seconds);
  void publish_events(float seconds);

 private:
  double now_ = 0.0;
  double world_time_at_send_;
  std::size_t refusals_listed_ = 0;
  std::pmr::vector<NetworkEvent> pending_events_{world.memory()};
  std::pmr::vector<NetworkEvent> events_{world.memory()};
};

}  // namespace crumple
