#include "world/reins.h"

#include "world/crushes.h"

namespace crumple {
namespace {

/// s by which the other owner's version of a crash may outlast this world's.
constexpr double longer_crash = 0.4;
/// m/s at which a copy may still be steered up to the other body.
constexpr float gentle_speed = 0.2F;

/// While its metal folds, or the other's, the crash alone moves it.
void undo_steering(World::State& world, const Crushes::Rider& rider) {
  const auto is_folding = [](const Crush* crush) {
    return !crush->bed.is_set() && !crush->is_abandoned;
  };
  const Mover& mover = rider.mover;
  Member* member = world.find(mover.body);
  if (member == nullptr || !member->is_remote || mover.kind != Mover::Kind::engine ||
      std::ranges::none_of(rider.crushes, is_folding))
    return;
  world.physics.set_velocity(mover.body, mover.state.linear_velocity, mover.state.angular_velocity);
  member->stepped_from.linear_velocity = mover.state.linear_velocity;
  member->stepped_from.angular_velocity = mover.state.angular_velocity;
}

}  // namespace

bool Reins::pull(World::State& world, const Rein& rein) {
  Member* copy = world.find(rein.copy);
  const Member* own = world.find(rein.own);
  if (world.time > rein.until || copy == nullptr || own == nullptr || !copy->is_remote ||
      own->is_remote)
    return false;
  RigidBodyState& state = copy->stepped_from;
  if (state.inverse_mass == 0.0F ||
      glm::distance(state.centre_of_mass, rein.ended.centre_of_mass) > Crushes::furthest_nudge)
    return false;
  const float allowed =
      std::max(glm::dot(rein.ended.linear_velocity, rein.way),
               glm::dot(own->stepped_from.linear_velocity, rein.way) + gentle_speed);
  const float excess = glm::dot(state.linear_velocity, rein.way) - allowed;
  if (excess > 0.0F) {
    state.linear_velocity -= rein.way * excess;
    world.physics.set_velocity(rein.copy, state.linear_velocity, state.angular_velocity);
  }
  return true;
}

void Reins::hold_back(World::State& world) {
  if (!world.replication) return;
  for (const Crushes::Rider& rider : world.crushes->riders) undo_steering(world, rider);
  std::erase_if(reins_, [&](const Rein& rein) { return !pull(world, rein); });
}

void Reins::drop(RigidBodyId body) {
  std::erase_if(reins_, [&](const Rein& rein) { return rein.copy == body || rein.own == body; });
}

void Reins::note_motion(World::State& world) {
  if (!world.replication) return;
  for (const Crush& crush : world.crushes->all) {
    const Member* first = world.find(crush.bodies[0]);
    const Member* second = world.find(crush.bodies[1]);
    if (first == nullptr || second == nullptr || first->is_remote == second->is_remote ||
        crush.bed.is_set() || crush.is_abandoned)
      continue;
    const Vec3 push =
        world.crushes->find_mover(crush.bodies[1])->state.pose.rotation * crush.bed.anvil().normal;
    const Rein rein{(first->is_remote ? first : second)->rigid_body,
                    (first->is_remote ? second : first)->rigid_body,
                    first->is_remote ? -push : push,
                    world.time + world.replication->longest_way() + longer_crash};
    std::erase_if(reins_,
                  [&](const Rein& each) { return each.copy == rein.copy && each.own == rein.own; });
    reins_.push_back(rein);
  }
  for (Rein& rein : reins_) rein.ended = world.physics.state(rein.copy).value_or(RigidBodyState{});
}

}  // namespace crumple
