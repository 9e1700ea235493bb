// When a crash is over, and when its bodies are the engine's again.

#include "base/poses.h"
#include "body/depth_bound.h"
#include "crush/anvil.h"
#include "world/crushes.h"
#include "world/squeezes.h"

namespace crumple {
namespace {

/// s that metal may fold, and that a pair may then wait for its collision.
constexpr float longest_fold = 0.6F;
constexpr float longest_wait = 0.5F;
/// s that a squeeze may last before it is shown whole and begun again.
constexpr float longest_squeeze = 5.0F;
/// m that the new collision may be left in a wall, and the m/s at which it is brought out.
constexpr float sunk_in_wall = 0.1F;
constexpr float easing_out_speed = 2.0F;
/// The cosine of the turn beyond which a bed no longer stands between its bodies.
constexpr float least_alignment = 0.6F;
/// Radians a second of one body against the other, and the m by which their hulls may then be out.
constexpr float fast_swing = 1.5F;
constexpr float rough_hull = 0.3F;

bool is_spent(const Crushes& crushes, const Crush& crush) {
  return crush.bed.is_spent(*crushes.find_mover(crush.bodies[0]),
                            *crushes.find_mover(crush.bodies[1]));
}

/// Whether one of its dents is about as deep as its body's peers accept of one episode.
bool has_filled_an_episode(World::State& world, const Crush& crush) {
  return std::ranges::any_of(crush.dents, [&](const FoldedDent& dent) {
    if (!dent.command) return false;
    const Body& body = world.find(dent.event.dented.body)->body;
    DentAction hardest = std::get<DentAction>(dent.command->action);
    hardest.speed = std::numeric_limits<std::uint16_t>::max();
    return dent.event.depth > 0.8F * deepest_dent(body.definition(), hardest, body.damage_scale());
  });
}

/// One force goes through all the squeezes of a body, so they end together.
bool is_squeeze_over(World::State& world, const Crush& crush) {
  bool are_spent = true;
  for (const RigidBodyId body : crush.bodies) {
    if (world.find(body) == nullptr) continue;
    for (const Crush* each : world.crushes->of(body)) {
      if (!each->bed.is_squeeze() || each->bed.is_set()) continue;
      if (each->age > longest_squeeze || has_filled_an_episode(world, *each)) {
        for (const RigidBodyId squeezed : crush.bodies) world.squeezes->resume(squeezed);
        return true;
      }
      are_spent = are_spent && is_spent(*world.crushes, *each);
    }
  }
  return are_spent;
}

/// Metal that other dents have packed may take less of a press than it was given. The body is then
/// eased out of the wall, since an engine may push what is deep in a thin one out at its back.
/// False once it is out.
bool ease_out_of_wall(World::State& world, const Crush& crush) {
  Mover& own = *world.crushes->find_mover(crush.bodies[0]);
  const RigidBodyState& wall = world.crushes->find_mover(crush.bodies[1])->state;
  const Member* member = world.find(own.body);
  if (member == nullptr || !member->blocks || own.kind != Mover::Kind::engine ||
      !is_at_a_standstill(wall))
    return false;
  const Pose relative = relative_to(wall.pose, own.from.pose);
  float deepest = 0.0F;
  for (const Block& block : member->blocks->blocks()) {
    for (const Vec3 point : block.points)
      deepest = std::max(deepest, crush.bed.depth_in_wall(Vec3(relative.to_world(point))));
  }
  if (deepest < sunk_in_wall) return false;
  const WorldPoint shift(wall.pose.rotation * crush.bed.anvil().normal *
                         std::min(deepest, easing_out_speed * world.step));
  own.from.pose.position += shift;
  own.from.centre_of_mass += shift;
  world.physics.set_pose(own.body, own.from.pose);
  return true;
}

}  // namespace

bool has_finished_folding(World::State& world, const Crush& crush) {
  if (crush.bed.is_squeeze()) return is_squeeze_over(world, crush);
  return crush.age > longest_fold || is_spent(*world.crushes, crush);
}

bool can_hand_back(World::State& world, Crush& crush) {
  if (!crush.bed.is_set()) return false;
  const Mover& first = *world.crushes->find_mover(crush.bodies[0]);
  const Mover& second = *world.crushes->find_mover(crush.bodies[1]);
  // Bodies that swing together need the engine at once, and take the first rough hulls.
  const bool is_swinging =
      crush.bed.side_count() == 2 &&
      glm::distance(first.state.angular_velocity, second.state.angular_velocity) > fast_swing;
  bool is_ready = true;
  for (const FoldedDent& dent : crush.dents) {
    const Member& member = *world.find(dent.event.dented.body);
    if (member.is_folding) crush.age = 0.0F;
    is_ready = is_ready && !member.is_folding &&
               member.followed_revision == member.shape_revision() &&
               !(member.blocks && member.blocks->urgency() > (is_swinging ? rough_hull : 0.0F));
  }
  // The game may take a while to move a ghost's body as the crash would have.
  const bool has_ghost = first.kind == Mover::Kind::ghost || second.kind == Mover::Kind::ghost;
  is_ready = is_ready && !ease_out_of_wall(world, crush);
  return (is_ready && !(has_ghost && world.physics.overlap(first.body, second.body))) ||
         crush.age > longest_wait || crush.bed.alignment(first, second) < least_alignment;
}

}  // namespace crumple
