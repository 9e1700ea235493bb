#include "replication/report_locks.h"

#include "replication/wall_blows.h"

namespace crumple {
namespace {

/// s for which a report holds its pair. The other owner sees the collision a round trip later.
constexpr double lock_time = 1.0;

}  // namespace

const ReportLocks::Lock* ReportLocks::find(std::uint64_t first, std::uint64_t second) const {
  const std::pair<std::uint64_t, std::uint64_t> pair = std::minmax(first, second);
  const auto found = std::ranges::find(locks_, pair, &Lock::pair);
  return found == locks_.end() ? nullptr : &*found;
}

ReportLocks::Lock& ReportLocks::open(std::uint64_t first, std::uint64_t second) {
  if (const Lock* known = find(first, second)) return const_cast<Lock&>(*known);
  return locks_.emplace_back(Lock{std::minmax(first, second)});
}

bool ReportLocks::is_unlocked(std::uint64_t first, std::uint64_t second, PeerId reporter) const {
  const Lock* known = find(first, second);
  return known == nullptr || known->until <= peer_.now() || known->reporter == reporter;
}

void ReportLocks::lock(std::uint64_t first, std::uint64_t second, PeerId reporter) {
  Lock& held = open(first, second);
  held.reporter = reporter;
  held.until = peer_.now() + lock_time;
}

void ReportLocks::withdraw(std::uint64_t first, std::uint64_t second, PeerId reporter) {
  Lock& held = open(first, second);
  const bool is_own = reporter == peer_.self();
  // A client knows of a reporter only whether it is itself.
  if (peer_.is_authority() ? held.reporter == reporter : !is_own) held.until = 0.0;
  if (is_own) held.felt_until = 0.0;
}

void ReportLocks::feel(std::uint64_t first, std::uint64_t second) {
  open(first, second).felt_until = peer_.now() + lock_time;
}

bool ReportLocks::has_felt(std::uint64_t first, std::uint64_t second) const {
  const Lock* known = find(first, second);
  return known != nullptr && known->felt_until > peer_.now();
}

bool ReportLocks::has_felt(const WorldBody& body, WorldPoint point) const {
  const std::uint64_t target = body.stable_id();
  return std::ranges::any_of(locks_, [&](const Lock& each) {
    const auto [first, second] = each.pair;
    if (each.felt_until <= peer_.now() || (first != target && second != target)) return false;
    const WorldBody* own = peer_.world.bodies.find_stable(first == target ? second : first);
    return own != nullptr && peer_.is_near(*own, point, 0.0F);
  });
}

void ReportLocks::note_lean(std::uint64_t first, std::uint64_t second) {
  open(first, second).leans_until = peer_.now() + lock_time;
}

bool ReportLocks::is_leaning(std::uint64_t first, std::uint64_t second) const {
  const Lock* known = find(first, second);
  return known != nullptr && peer_.now() < known->leans_until;
}

bool ReportLocks::is_left_to_others(const WorldBody& body, const WorldBody* other) {
  const std::uint64_t first = body.stable_id();
  const std::uint64_t second = other != nullptr ? other->stable_id() : 0;
  const WorldPoint place = peer_.world.start_of(body).centre_of_mass;
  if (body.is_remote && (other == nullptr || other->is_remote)) {
    Lock& held = open(first, second);
    held.others_until = peer_.now() + 1.5 * peer_.longest_latency() + blow_pause;
    held.others_place = place;
  }
  const Lock* known = find(first, second);
  return known != nullptr && peer_.now() < known->others_until &&
         (other != nullptr ||
          glm::distance(place, known->others_place) <= one_wall_blow(body.damage));
}

void ReportLocks::forget_wall(const WorldBody& body) {
  if (const Lock* known = find(body.stable_id(), 0))
    locks_.erase(locks_.begin() + (known - locks_.data()));
}

void ReportLocks::expire() {
  std::erase_if(locks_, [&](const Lock& each) {
    return peer_.now() >=
           std::max({each.until, each.felt_until, each.others_until, each.leans_until});
  });
}

}  // namespace crumple
