#pragma once

#include "replication/endpoint.h"

namespace crumple {

/// Both owners see their collision, and only one may report it. This keeps, for each pair of stable
/// ids, who is reporting it and what this world knows of it. The id 0 stands for the level.
class ReportLocks {
 public:
  /// Two stable ids, either way round.
  using Pair = std::pair<std::uint64_t, std::uint64_t>;
  /// What another peer's report of the pair's collision is worth as a shove.
  struct Shove {
    std::array<DentAction, 2> dents{};  ///< The latest. That of the lower id is first.
    float impulse = 0.0F;               ///< N s that they have been worth so far.
  };

  explicit ReportLocks(const Endpoint& peer) : peer_(peer) {}

  /// Whether `reporter` may report the pair's collision, since no other peer is doing so.
  bool is_unlocked(Pair pair, PeerId reporter) const;
  void lock(Pair pair, PeerId reporter);
  /// The collision that `reporter` reported never happened.
  void withdraw(Pair pair, PeerId reporter);

  /// This world has dented one of the pair itself, so it needs no event and no push from another.
  void feel(Pair pair) { open(pair).felt_until = peer_.now() + lock_time; }
  bool has_felt(Pair pair) const { return peer_.now() < find(pair).felt_until; }
  /// Whether this world's engine has lately had the body hit one of its own, near the point.
  bool has_felt(const WorldBody& body, WorldPoint point) const;

  /// One of the two is known to be leaning on the other.
  void note_lean(Pair pair) { open(pair).leans_until = peer_.now() + lock_time; }
  bool is_leaning(Pair pair) const { return peer_.now() < find(pair).leans_until; }

  /// Whether only copies are in the collision, or were when it began. In a body that has changed
  /// hands since, what is left of the blow must not go before its owner's report of the whole.
  bool is_left_to_others(const WorldBody& body, const WorldBody* other);
  /// The body's next blow on a wall is not the one that its copy was in.
  void forget_wall(const WorldBody& body);

  Shove& shove_of(Pair pair) { return open(pair).shove; }
  void expire();

 private:
  /// s for which a report holds its pair. The other owner sees the collision a round trip later.
  static constexpr double lock_time = 1.0;

  /// Times are s on the network clock.
  struct Lock {
    Pair pair;  ///< The lower id is first.
    PeerId reporter{};
    double until = 0.0;
    double felt_until = 0.0;
    double others_until = 0.0;     ///< See `is_left_to_others`.
    WorldPoint others_place{0.0};  ///< Of the body, when `others_until` was last extended.
    double leans_until = 0.0;
    Shove shove{};
  };

  /// Gives an expired lock if the pair has none.
  const Lock& find(Pair pair) const;
  Lock& open(Pair pair);

  const Endpoint& peer_;
  std::pmr::vector<Lock> locks_{peer_.world.memory()};
};

/// s without a new version after which a blow is over.
inline constexpr double blow_pause = 0.1;

}  // namespace crumple
