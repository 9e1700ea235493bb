#pragma once

#include "net/records.h"

namespace crumple {

/// What a client knows of the authority's clock. Each ping bounds the difference from both sides,
/// so one that was held up on its way does no harm.
class SharedClock {
 public:
  /// A ping, if one is due at `now`. After the first few, only while `is_needed`.
  std::optional<wire::Ping> ping(double now, bool is_needed);
  void take(const wire::Pong& pong, double now);

  /// s by which the authority's clock is ahead. Nothing until the first answer.
  std::optional<double> lead() const;
  /// s that news takes to come from the furthest other client, by way of the authority.
  double longest_latency() const { return 0.5 * (round_trip() + std::max(round_trip(), slowest_)); }

 private:
  struct Bounds {
    double low = 0.0;
    double high = 0.0;
  };

  double round_trip() const { return std::max(best_.high - best_.low, 0.0); }

  std::array<Bounds, 6> latest_{};  ///< The newest first.
  Bounds best_;
  std::size_t answers_ = 0;
  std::optional<double> asked_at_;
  double answered_at_ = 0.0;
  double slowest_ = 0.0;
};

}  // namespace crumple
