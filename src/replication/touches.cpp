// What a touch between bodies means on a network: who decides it, and who must hear of it.

#include "replication/network_state.h"

namespace crumple {

void Network::State::part_hit_copy(const WorldBody& body, const WorldBody& copy, Vec3 point) {
  if (has_peers() && !passing_.has(body, copy)) trials_.touch(body, copy, {.part = point});
}

bool Network::State::may_dent(const WorldBody& body, const Patch& patch) {
  const WorldBody* other = world.bodies.find(patch.other.body);
  if (other != nullptr && passing_.has(body, *other)) return false;
  if (has_peers() && !stands_in(body, other) && locks_.is_left_to_others(body, other)) return false;
  if (!trials_.note_knock_on(patch)) return false;
  if (other != nullptr && body.is_remote != other->is_remote && has_peers()) {
    if (body.is_remote) trials_.touch(*other, body, {.push = -patch.push});
    if (other->is_remote) trials_.touch(body, *other, {.push = patch.push});
    // An authority may have ruled at once.
    if (passing_.has(body, *other)) return false;
  }
  return decides_dent(body, other) &&
         (other != nullptr || !has_heard_of_wall(body, patch.own.local_push));
}

bool Network::State::judges_slides(const WorldBody& body) const {
  return !body.is_remote || stands_in(body, nullptr);
}

bool Network::State::may_scrape(const WorldBody& body, const WorldBody* other, float seconds) {
  const bool is_along_a_copy = other != nullptr && other->is_remote && has_peers();
  if (body.is_remote) return stands_in(body, is_along_a_copy ? other : nullptr);
  if (!is_along_a_copy) return true;
  if (!passing_.has(body, *other)) trials_.touch(body, *other, {seconds});
  return !passing_.has(body, *other);
}

bool Network::State::is_already_reported(const WorldBody& body, RigidBodyId other,
                                         const DentAction& dent) {
  const WorldBody* hitter = world.bodies.find(other);
  if (hitter == nullptr) return has_heard_of_wall(body, unpack_direction(dent.direction));
  return !locks_.is_unlocked({body.stable_id(), hitter->stable_id()}, self());
}

void Network::State::report_lean(const WorldBody& presser, const WorldBody& copy, float force) {
  share(wire::PushMessage{copy.stable_id(), presser.stable_id(),
                          static_cast<std::uint32_t>(std::min(force, 1e9F))});
}

void Network::State::receive_lean(const WorldBody& body, const wire::PushMessage& lean) {
  const WorldBody* presser = world.bodies.find_stable(lean.presser);
  if (presser == nullptr) return;
  // The presser's owner says that the two touch. That needs no trial, and outweighs its ruling.
  locks_.note_lean({lean.target, lean.presser});
  trials_.forget_ruling({lean.target, lean.presser});
  if (!presser->is_remote || body.is_remote) return;
  passing_.remove_pair(body, *presser);
  world.requests.hear_lean(body, *presser, static_cast<float>(lean.force));
}

void Network::State::close_trial(Trial& trial, bool is_upheld) {
  trials_.close(trial, is_upheld);
  if (!is_upheld) locks_.withdraw({trial.encounter.own, trial.encounter.other}, trial.reporter);
  remote_.resume(trial);
}

}  // namespace crumple
