#include "world/true_motion.h"

#include <glm/gtc/quaternion.hpp>

#include "base/message.h"
#include "base/shape_checks.h"
#include "body/inside.h"
#include "body/lattice.h"
#include "world/crushes.h"
#include "world/reins.h"
#include "world/squeezes.h"

namespace crumple {

RigidBodyState true_state(const Member* member, RigidBodyState state) {
  if (member == nullptr || state.inverse_mass > 0.0F) return state;
  const TrueMotion motion = member->true_motion.value_or(
      TrueMotion{member->mass, state.linear_velocity, state.angular_velocity});
  const Vec3 inertia =
      inertia_of(Inside::lattice(member->body).grid().skin_bounds.size(), motion.mass);
  const Mat3 axes = glm::mat3_cast(state.pose.rotation);
  state.linear_velocity = motion.linear_velocity;
  state.angular_velocity = motion.angular_velocity;
  state.inverse_mass = 1.0F / motion.mass;
  state.inverse_inertia =
      Mat3(axes[0] / inertia.x, axes[1] / inertia.y, axes[2] / inertia.z) * glm::transpose(axes);
  return state;
}

Vec3 unseen_velocity(const World::State& world, const Member* member, const Contact::Side& side) {
  if (member == nullptr || !member->true_motion) return Vec3(0.0F);
  const RigidBodyState state = world.physics.state(side.body).value_or(RigidBodyState{});
  return true_state(member, state).velocity_at(side.point) - state.velocity_at(side.point);
}

void end_crushes(World::State& world, const Member& member) {
  for (Crush* crush : world.crushes->of(member.rigid_body)) crush->is_abandoned = true;
  world.reins->drop(member.rigid_body);
}

void call_off_collision(World::State& world, RigidBodyId first, RigidBodyId second, double since) {
  for (Crush* crush : world.crushes->of(first)) {
    if (!is_against(*crush, first, second) || crush->dents.front().event.time < since) continue;
    crush->is_abandoned = true;
    for (FoldedDent& dent : crush->dents) {
      dent.is_void = true;
      dent.command.reset();
      dent.event.depth = 0.0F;
    }
  }
  for (const auto& [body, other] : {std::pair(first, second), {second, first}}) {
    Member* member = world.find(body);
    if (member == nullptr) continue;
    world.squeezes->resume(body);
    if (member->is_remote) world.reins->drop(body);
    std::erase_if(member->open_dents, [&, hitter = other](const OpenDent& dent) {
      return dent.event.other.rigid_body == hitter && dent.episode.began() >= since;
    });
  }
}

Result<void> World::mark_teleport(BodyId id) {
  Member* member = state_->find(id);
  if (member == nullptr) return no_such_body(id);
  end_crushes(*state_, *member);
  member->acceleration = Vec3(0.0F);
  if (state_->replication) state_->replication->teleported(*member);
  return {};
}

Result<void> World::set_true_motion(BodyId id, std::optional<TrueMotion> motion) {
  Member* member = state_->find(id);
  if (member == nullptr) return no_such_body(id);
  if (auto checked = check_mass(motion.value_or(TrueMotion{}).mass); !checked) return checked;
  if (motion && !(glm::length(motion->linear_velocity) <= 1e4F &&
                  glm::length(motion->angular_velocity) <= 1e4F)) {
    return error_of("the velocity is ", motion->linear_velocity, " and the spin ",
                    motion->angular_velocity, "; allowed: each up to 10000");
  }
  member->true_motion = motion;
  if (motion) member->mass = motion->mass;
  return {};
}

}  // namespace crumple
