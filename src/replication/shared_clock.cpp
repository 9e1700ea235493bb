#include "replication/shared_clock.h"

#include <algorithm>

namespace crumple {
namespace {

constexpr std::size_t first_pings = 3;
constexpr double ping_interval = 1.0;  ///< s.
/// s by which two bounds may cross before they show that a clock has jumped, as after a stall.
constexpr double crossing_slack = 0.02;

}  // namespace

std::optional<wire::Ping> SharedClock::ping(double now, bool is_needed) {
  const bool is_due = answers_ < first_pings || (is_needed && now >= answered_at_ + ping_interval);
  if (asked_at_ || !is_due) return std::nullopt;
  asked_at_ = now;
  return wire::Ping{round_trip()};
}

void SharedClock::take(const wire::Pong& pong, double now) {
  if (!asked_at_) return;
  std::shift_right(latest_.begin(), latest_.end(), 1);
  best_ = latest_[0] = {pong.sent - now, pong.received - *asked_at_};
  asked_at_.reset();
  answered_at_ = now;
  slowest_ = pong.slowest_round_trip;
  ++answers_;
  for (const Bounds& older : std::span(latest_).first(std::min(answers_, latest_.size()))) {
    const Bounds both{std::max(best_.low, older.low), std::min(best_.high, older.high)};
    if (both.low > both.high + crossing_slack) break;
    best_ = both;
  }
}

std::optional<double> SharedClock::lead() const {
  if (answers_ == 0) return std::nullopt;
  return 0.5 * (best_.low + best_.high);
}

}  // namespace crumple
