// Steps the crashes that are under way.

#include "base/poses.h"
#include "crashes/crash_system.h"
#include "crush/impact_face.h"

namespace crumple {
namespace {

/// m of sliding after which a barrier is measured further.
constexpr float widening_slide = 0.3F;
/// With more crashes than this at once, each is dented only so many s apart, and at its end.
constexpr int crowd = 4;
constexpr float crowded_interval = 0.03F;

}  // namespace

/// The metal slides along a barrier as it folds, and comes to pieces that were out of reach.
void CrashSystem::follow_barrier(Crash& crash) const {
  CrushSolver& solver = crash.solver;
  const auto [first, second] = crash.bodies;
  if (solver.side_count() == 2 || !is_at_a_standstill(second->state)) return;
  const Pose& pose = second->state.pose;
  const Vec3 middle = pose.to_body(first->state.pose.to_world(solver.centre()));
  if (glm::length(across(middle - crash.widened_at, solver.impact_face().normal)) < widening_slide)
    return;
  crash.widened_at = middle;
  const float reach = glm::length(solver.side(0).dents_at_start.grid().bounds.size());
  ImpactFace impact =
      bent_impact_face(world_.physics, first->id, pose, solver.impact_face(), middle);
  impact.face =
      widened_face(world_.physics, first->id, second->id, pose, impact, middle, reach, crash.alike);
  solver.set_impact_face(impact);
}

/// Starts each body afresh from the engine's state. A body that has gone, or has been put
/// elsewhere, leaves its crashes.
void CrashSystem::renew_bodies() {
  for (auto& [body, its_crashes] : crashes_.entries()) {
    const std::optional<RigidBodyState> now = world_.physics.state(body.id);
    const bool is_moved =
        now && (body.kind == SolverBody::Kind::engine || body.kind == SolverBody::Kind::pinned) &&
        glm::distance(now->centre_of_mass, body.state.centre_of_mass) > furthest_nudge;
    if (!now || now->is_absent || is_moved || world_.seconds() > longest_crash_step)
      crashes_.abandon_those_of(body.id);
    body = {body.id, body.kind, now.value_or(body.from), body.state};
  }
}

std::span<const YieldingPair> CrashSystem::before_step() {
  // A step that is taken again cannot fold metal again, so what crashes is solid in it.
  if (frame_.is_resimulating()) return world_.log.network().passing_pairs();
  steering_.hold_back();
  cooldowns_.expire(world_.time());
  const std::span<const YieldingPair> passing = world_.log.network().passing_pairs();
  renew_bodies();
  drop_abandoned();
  crashes_.remove_if([&](Crash& crash) { return can_hand_back(crash); });
  crashes_.drop_idle_bodies();

  pairs_.assign(passing.begin(), passing.end());
  squeezes_.let_go(pairs_);
  for (Crash& crash : crashes_.all()) {
    follow_barrier(crash);
    const auto [first, second] = crash.bodies;
    const YieldingPair pair =
        yielding_pair_of(first->id, second->id, crash.solver, second->state.pose);
    pairs_.push_back(pair);
    for (const RigidBodyId other : crash.alike) pairs_.emplace_back(pair).other = other;
  }
  return pairs_;
}

void CrashSystem::gather() {
  seams_.smooth();
  squeezes_.read_forces();
}

void CrashSystem::add_slides() {
  for (const Crash& crash : crashes_.all()) {
    if (!crash.solver.bears()) continue;
    const auto [first, second] = crash.bodies;
    const WorldPoint point = first->state.pose.to_world(crash.solver.centre());
    const Vec3 push = crash.push();

    const Vec3 approach = first->state.velocity_at(point) - second->state.velocity_at(point);
    frame_.add_contact({side_of(first->id, first->state, point, push),
                        side_of(second->id, second->state, point, -push), -push, 0.0F,
                        across(approach, push), crash.solver.impact_face().friction});
  }
}

/// Starts the body where the engine's step did, and on the course that the step gave it. False if
/// the body has gone.
bool CrashSystem::follow_engine(SolverBody& body) const {
  const std::optional<RigidBodyState> now = world_.read_motion(body.id);
  const bool is_squeezing = crashes_.is_squeezing(body.id);
  const float seconds = world_.seconds();
  if (is_squeezing && body.kind == SolverBody::Kind::ghost) squeezes_.drive(body);
  if (!now || body.is_rewound || body.kind != SolverBody::Kind::engine) return now.has_value();
  body.state = *now;
  body.state.pose = body.from.pose;
  body.state.centre_of_mass = body.from.centre_of_mass;
  if (is_squeezing) {
    body.state.linear_velocity = body.from.linear_velocity;
    body.state.angular_velocity = body.from.angular_velocity;
    body.pull = (now->linear_velocity - body.from.linear_velocity) / seconds;
    body.twist = (now->angular_velocity - body.from.angular_velocity) / seconds;
    return true;
  }
  body.drift =
      Vec3(now->centre_of_mass - body.from.centre_of_mass) / seconds - now->linear_velocity;
  body.turning = turn_of(now->pose.rotation * glm::conjugate(body.from.pose.rotation)) / seconds -
                 now->angular_velocity;
  return true;
}

void CrashSystem::step_islands() {
  links_.clear();
  linked_.clear();
  for (Crash& crash : crashes_.all()) {
    links_.push_back({&crash.solver, crash.bodies});
    linked_.push_back(&crash);
  }
  std::pmr::vector<CrushSample>& samples = world_.events.crush_samples;
  for (const IslandSolver::Sample& each : islands_.step(world_.physics, links_, world_.seconds())) {
    const Crash& crash = *linked_[each.link];
    const double time = world_.time() + each.offset;
    for (std::size_t side = 0; side < crash.folds.size(); ++side) {
      DentEvent& event = crash.folds[side].dent->event;
      if (each.is_first) event.time = time;
      samples.push_back({event.dented.body, event.other.rigid_body, event.time, time + each.seconds,
                         each.seconds,
                         each.push.impulse / (crash.solver.side(side).mass * each.seconds),
                         each.depths[side], each.push.closing});
    }
  }
  std::ranges::sort(samples, {}, [](const CrushSample& sample) {
    return std::tuple(sample.time, sample.body.value, sample.other.value, sample.began);
  });
}

void CrashSystem::commit_dents() {
  int folding = 0;
  // Three passes, because the squeezes of one body end together, by the ages of all of them.
  for (Crash& crash : crashes_.all()) crash.age += world_.seconds();
  for (Crash& crash : crashes_.all()) {
    if (crash.solver.is_finished()) continue;
    crash.is_over = has_finished_folding(crash);
    ++folding;
  }
  for (Crash& crash : crashes_.all()) {
    CrushSolver& solver = crash.solver;
    if (solver.is_finished()) continue;
    if (crash.is_over || folding <= crowd || crash.age >= crash.shown_at + crowded_interval) {
      commit_folds(crash, crash.is_over);
      crash.shown_at = crash.age;
    } else {
      ++world_.counters.folds_deferred;
    }
    if (!crash.is_over) continue;
    solver.finish();
    const auto [first, second] = crash.bodies;
    // The contact existed only in the engine's discarded step. The body's other crash may yet bring
    // the contact about, so this crash ends with no cooldown.
    if (!solver.has_touched() && !solver.is_squeeze() && solver.side_count() == 1 &&
        crashes_.of(first->id).size() > 1) {
      crash.is_abandoned = true;
      continue;
    }
    cooldowns_.start(crash, world_.time(),
                     world_.bodies.is_remote(first->id) || world_.bodies.is_remote(second->id));
    crash.age = 0.0F;
  }
}

void CrashSystem::solve() {
  if (crashes_.all().empty() || world_.seconds() == 0.0F) return;
  for (auto& [body, its_crashes] : crashes_.entries()) {
    if (!follow_engine(body)) crashes_.abandon_those_of(body.id);
  }
  drop_abandoned();
  step_islands();
  for (auto& [body, its_crashes] : crashes_.entries()) {
    // A body that a crash has only knocked on takes the step again too.
    if (its_crashes.empty()) body.advance(world_.seconds());
    if (body.is_pushed || body.is_rewound || body.kind == SolverBody::Kind::pinned)
      world_.write_motion(body);
  }
  commit_dents();
}

}  // namespace crumple
