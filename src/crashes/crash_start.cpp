// Decides which of a step's blows the metal absorbs.

#include "base/poses.h"
#include "crashes/crash_system.h"
#include "crush/impact_face.h"

namespace crumple {
namespace {

/// What a blow leaves with less than this share of its speed has something behind it.
constexpr float held_share = 0.1F;

/// m/s at which a steady force crushes. Faster, the mass behind it would carry it too far.
constexpr float squeezing_speed = 0.1F;
constexpr float any_speed = std::numeric_limits<float>::max();

}  // namespace

void CrashSystem::weigh(const Patch& patch) {
  const WorldBody& body = *world_.bodies.find(patch.own.body);
  if (!world_.can_fold(&body)) return;
  const bool is_folding = world_.log.is_folding(body);
  if (is_folding && joins_a_crash(patch)) return;
  rewinder_.fall_with(body);
  const float least = std::max(body.profile().min_delta_v, 0.2F);
  if (patch.closing_speed() <= least || !frame_.has_presses_left() || cooldowns_.covers(patch) ||
      squeezes_.accounts_for(patch))
    return;
  // A body that is folding between two things must give way to both, whoever reports each dent.
  const bool is_reported_by_peer = !world_.log.may_dent(body, patch);
  if (is_reported_by_peer &&
      (!is_folding || world_.scenery.spares(patch.own.body, patch.other.body)))
    return;

  const std::optional<RigidBodyState> own = world_.physics.state(patch.own.body);
  const std::optional<RigidBodyState> other = world_.physics.state(patch.other.body);
  if (!own || !other || is_loose_thing(other->kind) ||
      own->inverse_mass + other->inverse_mass == 0.0F) {
    return;
  }
  const Loss loss = loss_at(patch, *own, *other, body.mass, world_.seconds());
  if (loss.speed() < 0.01F) return;
  bool is_held = false;
  if (other->inverse_mass > 0.0F && world_.bodies.find(patch.other.body) == nullptr) {
    const bool is_tree = other->kind == BodyKind::tree;
    const float kept = glm::dot(other->velocity_at(patch.other.point), patch.push);
    is_held =
        ((is_tree || loss.backing > 0.0F) && std::abs(kept) < held_share * patch.closing_speed()) ||
        stands_against_the_world(world_.physics, patch, *other);
    // A trunk that gives way does so on a joint, which its mass says nothing of.
    // Nothing but the car holds a trunk that has fallen on it, so the engine must keep them apart.
    if (is_tree && (!is_held || world_.scenery.is_toppling(patch.other.body))) return;
  }

  const std::optional<SolverBody> first = rewinder_.rewound(patch.own, false);
  std::optional<SolverBody> second = rewinder_.rewound(patch.other, is_held);
  if (!first || !second) return;
  rewinder_.refine(*second, *first, *own, *other);
  const float share =
      first->state.inverse_mass / (first->state.inverse_mass + second->state.inverse_mass);
  if (share <= lightest_share || patch.closing_speed() * share <= least) return;
  const Crash* crash = begin(patch, {*first, *second}, {});
  if (crash == nullptr || !is_reported_by_peer) return;
  for (const FoldingDent& fold : crash->folds) DamageLog::cancel(*fold.dent);
}

/// The metal gives way on both sides.
void CrashSystem::begin_squeeze(const Squeeze& squeeze) {
  const WorldBody& body = *world_.bodies.find(squeeze.pressed.own.body);
  if (!frame_.has_presses_left() || !crashes_.of(body.rigid_body).empty() ||
      !world_.log.may_dent(body, squeeze.pressed))
    return squeezes_.resume(body.rigid_body);
  rewinder_.fall_with(body);
  const auto give_way = [&](Patch patch, Vec3 way, float speed) {
    std::optional<SolverBody> first = rewinder_.rewound(patch.own, !squeeze.backed);
    std::optional<SolverBody> second = rewinder_.rewound(patch.other, false);
    if (!first || !second || !world_.log.may_dent(body, patch)) return;
    if (!squeeze.backed) first->kind = SolverBody::Kind::pinned;
    // A copy is moved by its corrections, which are no force. It stands on its wheels.
    if (world_.bodies.is_remote(second->id)) {
      second->kind = SolverBody::Kind::ghost;
      second->is_rewound = false;
      second->state.linear_velocity = second->state.angular_velocity = Vec3(0.0F);
      second->state.inverse_inertia = Mat3(0.0F);
    }
    // Bodies at rest have only noise for a velocity, and the metal folds the way it is driven.
    patch.approach = way * squeezing_speed;
    begin(patch, {*first, *second}, speed);
  };
  const Vec3 way = squeeze.backed ? -squeeze.backed->push : -upwards;
  give_way(squeeze.pressed, way, squeeze.is_driven ? any_speed : squeezing_speed);
  if (squeeze.backed) give_way(*squeeze.backed, -way, any_speed);
}

/// Begins the crash against what stands behind the face of another, once the body reaches it.
/// An engine that keeps only a few points for each pair may report no contact there.
void CrashSystem::reach_behind(Crash& crash) {
  const ImpactFace& impact = crash.solver.impact_face();
  const WorldBody* body = world_.bodies.find(crash.bodies[0]->id);
  if (!impact.behind || crash.has_reached_behind || crash.solver.is_finished() ||
      !frame_.has_presses_left() || body == nullptr)
    return;
  const RigidBodyState& own = world_.start_of(*body);
  const Pose level = crash.bodies[1]->state.pose;
  const Vec3 normal = crash.push();
  const WorldPoint behind = level.to_world(*impact.behind);
  const WorldPoint nose = own.pose.to_world(crash.solver.touched());
  const Vec3 velocity = own.velocity_at(nose);
  if (glm::dot(Vec3(nose - behind) + velocity * world_.seconds(), normal) > 0.0F) return;
  crash.has_reached_behind = true;

  const std::optional<RayHit> met =
      world_.physics.cast_world_ray({behind + WorldPoint(normal * 0.05F), -normal, 0.1F,
                                     KindMask::of(BodyKind::world), body->rigid_body});
  if (!met || met->body != crash.bodies[1]->id || glm::dot(met->normal, normal) <= 0.0F) return;
  const Patch patch{
      {body->rigid_body, nose, crash.solver.touched(), own.pose.direction_to_body(met->normal),
       velocity},
      {met->body, met->point, level.to_body(met->point), level.direction_to_body(-met->normal)},
      met->normal,
      -velocity,
      impact.friction};
  const std::optional<SolverBody> first = rewinder_.rewound(patch.own, false);
  const std::optional<SolverBody> second = rewinder_.rewound(patch.other, false);
  if (first && second && !joins_a_crash(patch)) begin(patch, {*first, *second}, {});
}

/// The collision keeps its old shape while the metal folds, so it also meets what is behind the
/// face. True if a crash that is under way accounts for the patch.
bool CrashSystem::joins_a_crash(const Patch& patch) {
  for (Crash* crash : crashes_.of(patch.own.body)) {
    const CrushSolver& solver = crash->solver;
    const RigidBodyState& second = crash->bodies[1]->state;
    const bool is_known = crash->is_against(patch.own.body, patch.other.body);
    const bool is_first = crash->bodies[0]->id == patch.own.body;
    if (is_known && (solver.side_count() == 2 || !is_first)) return true;
    if (!is_first || !solver.covers(second.pose.to_body(patch.other.point))) continue;
    if (is_known) {
      if (yielding_pair_of({}, {}, solver, second.pose).is_before_face(patch.other.point)) continue;
      return true;
    }
    const std::optional<RigidBodyState> other = world_.physics.state(patch.other.body);
    if (!other || !is_at_a_standstill(*other) || !is_at_a_standstill(second)) continue;
    if (!is_hidden_by(solver, second.pose, world_.physics, patch, other->pose)) continue;
    crash->alike.push_back(patch.other.body);
    if (const std::optional<SolverBody> own = rewinder_.rewound(patch.own, false))
      rewinder_.keep(*own);
    return true;
  }
  return false;
}

void CrashSystem::begin_crashes() {
  if (world_.seconds() == 0.0F || world_.seconds() > longest_crash_step) return;
  rewinder_.begin_step();
  for (const Squeeze& squeeze : squeezes_.find()) begin_squeeze(squeeze);
  for (const Patch& patch : frame_.patches()) weigh(patch);
  for (Crash& crash : crashes_.all()) reach_behind(crash);
  rewinder_.spread();
}

bool CrashSystem::absorbs(const Patch& patch) const {
  return crashes_.is_folding_against(patch) || squeezes_.accounts_for(patch) ||
         (cooldowns_.covers(patch) && world_.can_fold(world_.bodies.find(patch.own.body)));
}

}  // namespace crumple
