// When a crash is over, and when its bodies are the engine's again.

#include "base/poses.h"
#include "body/crush_law.h"
#include "crashes/crash_system.h"
#include "crush/impact_face.h"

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
/// The cosine of the turn beyond which the columns no longer stand between the bodies.
constexpr float least_alignment = 0.6F;
/// Radians a second of one body against the other, and the m by which their hulls may then be out.
constexpr float fast_swing = 1.5F;
constexpr float rough_hull = 0.3F;

bool is_spent(const Crash& crash) {
  return crash.solver.is_spent(*crash.bodies[0], *crash.bodies[1]);
}

/// Whether one of the crash's dents is about as deep as peers accept of one episode.
bool has_filled_an_episode(const BodyTable& bodies, const Crash& crash) {
  return std::ranges::any_of(crash.folds, [&](const FoldingDent& fold) {
    if (fold.dent->action() == nullptr) return false;
    const Body& body = bodies.find(fold.dent->body())->damage;
    DentAction hardest = *fold.dent->action();
    hardest.speed = std::numeric_limits<std::uint16_t>::max();
    return fold.dent->event.depth >
           0.8F * deepest_dent(body.definition(), hardest, body.damage_scale());
  });
}

/// Metal that other dents have packed may take less of a press than it was given. The body is then
/// eased out of the wall, since an engine may push what is deep in a thin wall out at the back.
/// False once the body is out.
bool ease_out_of_wall(const CrashView& world, const Crash& crash) {
  SolverBody& own = *crash.bodies[0];
  const RigidBodyState& wall = crash.bodies[1]->state;
  const WorldBody* body = world.bodies.find(own.id);
  if (body == nullptr || own.kind != SolverBody::Kind::engine || !is_at_a_standstill(wall))
    return false;
  const Pose relative = relative_to(wall.pose, own.from.pose);
  float deepest = 0.0F;
  for (const Block& block : world.collision.blocks(*body)) {
    for (const Vec3 point : block.points)
      deepest = std::max(deepest, crash.solver.depth_in_wall(Vec3(relative.to_world(point))));
  }
  if (deepest < sunk_in_wall) return false;
  move_by(own.from,
          WorldPoint(crash.push() * std::min(deepest, easing_out_speed * world.seconds())));
  world.physics.set_pose(own.id, own.from.pose);
  return true;
}

}  // namespace

bool CrashSystem::has_finished_folding(const Crash& crash) {
  if (!crash.solver.is_squeeze()) return crash.age > longest_fold || is_spent(crash);
  // One force goes through all the squeezes of a body, so they end together.
  bool are_spent = true;
  for (const SolverBody* body : crash.bodies) {
    if (world_.bodies.find(body->id) == nullptr) continue;
    for (const Crash* each : crashes_.of(body->id)) {
      if (!each->solver.is_squeeze() || each->solver.is_finished()) continue;
      if (each->age > longest_squeeze || has_filled_an_episode(world_.bodies, *each)) {
        for (const SolverBody* squeezed : crash.bodies) squeezes_.resume(squeezed->id);
        return true;
      }
      are_spent = are_spent && is_spent(*each);
    }
  }
  return are_spent;
}

bool CrashSystem::can_hand_back(Crash& crash) const {
  if (!crash.solver.is_finished()) return false;
  const SolverBody& first = *crash.bodies[0];
  const SolverBody& second = *crash.bodies[1];
  // Bodies that swing together need the engine at once, and take the first rough hulls.
  const bool is_swinging =
      crash.solver.side_count() == 2 &&
      glm::distance(first.state.angular_velocity, second.state.angular_velocity) > fast_swing;
  bool is_ready = true;
  for (const FoldingDent& fold : crash.folds) {
    const WorldBody& body = *world_.bodies.find(fold.dent->body());
    const bool is_folding = world_.log.is_folding(body);
    if (is_folding) crash.age = 0.0F;
    is_ready = is_ready && !is_folding && !world_.collision.is_behind(body) &&
               world_.collision.urgency(body) <= (is_swinging ? rough_hull : 0.0F);
  }
  // The game may take a while to move a ghost's body as the crash would have.
  const bool has_ghost =
      first.kind == SolverBody::Kind::ghost || second.kind == SolverBody::Kind::ghost;
  is_ready = is_ready && !ease_out_of_wall(world_, crash);
  return (is_ready && !(has_ghost && world_.physics.overlap(first.id, second.id))) ||
         crash.age > longest_wait || crash.solver.alignment(first, second) < least_alignment;
}

/// Ends the crashes whose bodies have gone, or have lost the dents that they were revising.
void CrashSystem::drop_abandoned() {
  for (Crash& crash : crashes_.all()) {
    for (const FoldingDent& fold : crash.folds) {
      const WorldBody* body = world_.bodies.find(fold.dent->body());
      if (body == nullptr || body->damage.epoch() != fold.dent->epoch()) crash.is_abandoned = true;
    }
    if (crash.is_abandoned && !crash.solver.is_finished()) commit_folds(crash, true);
  }
  crashes_.remove_if([](const Crash& crash) { return crash.is_abandoned; });
}

void CrashSystem::end_crashes(const WorldBody& body) {
  crashes_.abandon_those_of(body.rigid_body);
  steering_.drop(body.rigid_body);
}

void CrashSystem::call_off(RigidBodyId first, RigidBodyId second, double since) {
  for (Crash* crash : crashes_.of(first)) {
    if (!crash->is_against(first, second) || crash->folds.front().dent->event.time < since)
      continue;
    crash->is_abandoned = true;
    for (const FoldingDent& fold : crash->folds) DamageLog::cancel(*fold.dent);
  }
  for (const RigidBodyId body : {first, second}) {
    if (world_.bodies.find(body) != nullptr) squeezes_.resume(body);
    if (world_.bodies.is_remote(body)) steering_.drop(body);
  }
}

const char* CrashSystem::fault_of(const WorldBody& body) const {
  const bool folds = std::ranges::any_of(crashes_.of(body.rigid_body), [&](const Crash* crash) {
    const auto is_its = [&](const FoldingDent& fold) { return fold.dent->body() == body.id; };
    return !crash->solver.is_finished() && std::ranges::any_of(crash->folds, is_its);
  });
  return folds == world_.log.is_folding(body) ? nullptr : "the log is wrong on whether it folds";
}

}  // namespace crumple
