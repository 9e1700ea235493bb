#include "systems/dent_judge.h"

#include "base/packing.h"
#include "contact/probe.h"
#include "crush/impact_face.h"

namespace crumple {
namespace {

/// Length units. A dent that others have made to within this is not made again.
constexpr std::uint16_t least_remainder = 5;

/// A car that strikes a wall with one end of its side swings round and strikes with the other.
/// If the first press reaches that end too, it is all one collision.
bool covers(const Blow& blow, const Patch& patch) {
  if (!blow.episode.is_like(patch)) return false;
  if (blow.episode.is_near(patch)) return true;
  const DentAction* press = blow.dent->action();
  if (press == nullptr) return false;
  const Vec3 push = unpack_direction(press->direction);
  const Vec3 offset = patch.own.local_point - blow.dent->event.body_point;
  const auto is_within = [&](Vec3 axis, std::size_t edge) {
    const float along = glm::dot(offset, axis);
    return std::abs(along) < unpack_length(press->face.distances[along > 0.0F ? edge : edge + 1]);
  };
  const Vec3 tangent = unpack_direction(press->face.tangent);
  return is_within(tangent, 0) && is_within(glm::cross(push, tangent), 2) &&
         glm::dot(offset, push) < 1.5F * blow.dent->event.depth;
}

std::uint16_t remaining(std::uint16_t depth, const Blow& blow) {
  return static_cast<std::uint16_t>(std::max(depth - blow.done_by_others, 0));
}

bool can_dent(const WorldBody& body, float speed) {
  return body.takes_damage() && speed > body.profile().min_delta_v;
}

}  // namespace

void DentJudge::forget_repaired() {
  world_.bodies.for_each([&](const WorldBody& body) {
    std::erase_if(of(body), [&](const Blow& blow) {
      const std::optional<Command>& command = blow.dent->command();
      const bool is_stale = command && command->epoch != body.damage.epoch();
      if (is_stale) log_.report(*blow.dent);
      return is_stale;
    });
  });
}

void DentJudge::weigh(const Patch& patch) {
  const WorldBody& body = *world_.bodies.find(patch.own.body);
  std::pmr::vector<Blow>& blows = of(body);
  const double time = world_.time();
  auto open = std::ranges::find_if(blows, [&](const Blow& blow) { return covers(blow, patch); });
  if (open != blows.end() && open->episode.is_new_blow(patch, time, open->dent->event.depth)) {
    close(body, *open);
    blows.erase(open);
    open = blows.end();
  }
  const bool is_new = open == blows.end();
  if (is_new && (!can_dent(body, patch.closing_speed()) || !log_.may_dent(body, patch))) return;

  const std::optional<RigidBodyState> own = world_.physics.state(patch.own.body);
  const std::optional<RigidBodyState> other = world_.physics.state(patch.other.body);
  if (!own || !other) return;
  if (is_new) blows.push_back({Episode(patch, time), log_.open(body, OpenDent::Source::contact)});
  Blow& blow = is_new ? blows.back() : *open;
  blow.episode.add(loss_of(body, patch, *own, *other), time);
  if (blow.episode.is_under_way(time)) blow.dent->closing_at = time;
  if (blow.dent->command()) {
    revise(body, blow, false);
  } else if (!blow.dent->is_void() && can_dent(body, blow.episode.delta_v())) {
    begin(body, blow, patch, *own, *other);
  }
}

void DentJudge::conclude() {
  const double time = world_.time();
  world_.bodies.for_each([&](const WorldBody& body) {
    for (Blow& blow : of(body)) {
      if (!blow.episode.is_under_way(time)) log_.report(*blow.dent);
      if (blow.episode.has_ended(time)) close(body, blow);
    }
    std::erase_if(of(body), [&](const Blow& blow) { return blow.episode.has_ended(time); });
  });
  dented_ = nullptr;
  before_.reset();
}

void DentJudge::call_off(const WorldBody& body, RigidBodyId other, double since) {
  std::erase_if(of(body), [&](const Blow& blow) {
    return blow.dent->event.other.rigid_body == other && blow.episode.began() >= since;
  });
}

Loss DentJudge::loss_of(const WorldBody& body, const Patch& patch, const RigidBodyState& own,
                        const RigidBodyState& other) const {
  const WorldBody* hitter = world_.bodies.find(patch.other.body);
  // The engine does not slow a kinematic body that stands in for a free one.
  const auto stands_in = [](const WorldBody* each, const RigidBodyState& state) {
    return each != nullptr && each->true_motion && state.inverse_mass == 0.0F;
  };
  if (!stands_in(&body, own) && !stands_in(hitter, other))
    return loss_at(patch, own, other, body.mass, world_.seconds());
  return plastic_loss(patch, body.true_state(own),
                      hitter != nullptr ? hitter->true_state(other) : other);
}

void DentJudge::begin(const WorldBody& body, Blow& blow, const Patch& patch,
                      const RigidBodyState& own, const RigidBodyState& other) {
  Hit hit{touched_point(world_.physics, patch.own, own.pose), patch.own.local_push,
          blow.episode.delta_v(), own.pose.direction_to_body(across(patch.approach, patch.push))};
  if (frame_.has_presses_left())
    hit.face =
        measure_whole_face(world_.physics, patch, own.pose, other, body.diagonal(), memory());
  const Vec3 touched = hit.point;
  if (dented_ == &body && before_) {
    const Vec3 rest = before_->unwarp(touched);
    const Vec3 moved = body.lattice().warp(rest) - before_->warp(rest);
    hit.point += moved;
    blow.done_by_others = pack_length(std::max(glm::dot(moved, hit.direction), 0.0F));
  }
  Result<DentAction> action = body.damage.decide(hit);
  if (!action) {
    ++world_.counters.contacts_outside_lattice;
    return DamageLog::cancel(*blow.dent);
  }
  if (action->depth == 0) return;
  action->depth = remaining(action->depth, blow);
  if (action->depth < least_remainder && blow.done_by_others > 0)
    return DamageLog::cancel(*blow.dent);

  if (!frame_.has_presses_left()) ++world_.counters.presses_over_budget;
  if (hit.face) frame_.spend_presses(1);
  ++(hit.face ? world_.counters.presses : world_.counters.point_hits);
  blow.dent->event = {body.party(own.kind), log_.party_of(patch.other.body),
                      blow.episode.began(), patch.other.point,
                      patch.push,           touched};
  commit(body, blow, action.value(), false);
}

void DentJudge::revise(const WorldBody& body, Blow& blow, bool last) {
  const DentAction before = *blow.dent->action();
  DentAction harder = body.damage.with_speed(before, blow.episode.delta_v());
  harder.depth = remaining(harder.depth, blow);
  // A damage scale that has dropped since the blow must not undo it.
  const bool grew = harder.speed > before.speed && harder.depth >= before.depth;
  if (grew || last) commit(body, blow, grew ? harder : before, last);
}

void DentJudge::commit(const WorldBody& body, Blow& blow, const DentAction& action, bool last) {
  if (!last && std::exchange(dented_, &body) != &body)
    before_.emplace(body.lattice().grid(), world_.memory()) = body.lattice();
  if (!log_.commit(*blow.dent, action, last)) return;
  DentEvent& event = blow.dent->event;
  event.delta_v = blow.episode.delta_v();
  event.energy = blow.episode.energy();
  event.depth = unpack_length(action.depth) + unpack_length(blow.done_by_others);
}

void DentJudge::close(const WorldBody& body, Blow& blow) {
  log_.report(*blow.dent);
  if (blow.dent->command()) revise(body, blow, true);
}

const char* DentJudge::fault_of(const WorldBody& body) const {
  const auto has_ended = [&](const Blow& blow) {
    return blow.episode.has_ended(frame_.judged_at());
  };
  return std::ranges::any_of(of(body), has_ended) ? "an episode is open past its end" : nullptr;
}

}  // namespace crumple
