#include "replication/report_locks.h"

#include "replication/wall_blows.h"

namespace crumple {

const ReportLocks::Lock& ReportLocks::find(Pair pair) const {
  static const Lock expired{};
  if (pair.first > pair.second) std::swap(pair.first, pair.second);
  const auto found = std::ranges::find(locks_, pair, &Lock::pair);
  return found == locks_.end() ? expired : *found;
}

ReportLocks::Lock& ReportLocks::open(Pair pair) {
  if (pair.first > pair.second) std::swap(pair.first, pair.second);
  const auto found = std::ranges::find(locks_, pair, &Lock::pair);
  return found == locks_.end() ? locks_.emplace_back(Lock{pair}) : *found;
}

bool ReportLocks::is_unlocked(Pair pair, PeerId reporter) const {
  const Lock& known = find(pair);
  return known.until <= peer_.now() || known.reporter == reporter;
}

void ReportLocks::lock(Pair pair, PeerId reporter) {
  Lock& held = open(pair);
  held.reporter = reporter;
  held.until = peer_.now() + lock_time;
}

void ReportLocks::withdraw(Pair pair, PeerId reporter) {
  Lock& held = open(pair);
  const bool is_own = reporter == peer_.self();
  // A client knows of a reporter only whether it is itself.
  if (peer_.is_authority() ? held.reporter == reporter : !is_own) held.until = 0.0;
  if (is_own) held.felt_until = 0.0;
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

bool ReportLocks::is_left_to_others(const WorldBody& body, const WorldBody* other) {
  const Pair pair{body.stable_id(), other != nullptr ? other->stable_id() : 0};
  const WorldPoint place = peer_.world.start_of(body).centre_of_mass;
  if (body.is_remote && (other == nullptr || other->is_remote)) {
    Lock& held = open(pair);
    held.others_until = peer_.now() + 1.5 * peer_.longest_latency() + blow_pause;
    held.others_place = place;
  }
  const Lock& known = find(pair);
  return peer_.now() < known.others_until &&
         (other != nullptr ||
          glm::distance(place, known.others_place) <= one_wall_blow(body.damage));
}

void ReportLocks::forget_wall(const WorldBody& body) {
  std::erase_if(locks_, [&](const Lock& each) { return each.pair == Pair{0, body.stable_id()}; });
}

void ReportLocks::expire() {
  std::erase_if(locks_, [&](const Lock& each) {
    return peer_.now() >=
           std::max({each.until, each.felt_until, each.others_until, each.leans_until});
  });
}

}  // namespace crumple
