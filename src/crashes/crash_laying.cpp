// Measures the face that a body has hit, and lays a crash's columns on it.

#include "contact/probe.h"
#include "crashes/crash_system.h"
#include "crush/impact_face.h"

namespace crumple {
namespace {

FoldingBody folding_of(const CrashView& world, const SolverBody& moved, Vec3 push,
                       std::optional<Vec3> tangent) {
  const WorldBody& body = *world.bodies.find(moved.id);
  // The collision of a body that is folding still has the dents from before that crash.
  const Lattice* dents = &body.lattice();
  for (const Crash* crash : world.crashes.of(moved.id)) {
    const std::size_t side = crash->bodies[0]->id == moved.id ? 0 : 1;
    const CrushSolver& solver = crash->solver;
    if (side < solver.side_count() && !solver.is_finished() && world.log.is_folding(body) &&
        solver.side(side).definition == body.definition())
      dents = &solver.side(side).dents_at_start;
  }
  const Pose& pose = moved.state.pose;
  const Vec3 inward = pose.direction_to_body(push);
  return {body.definition(),
          *dents,
          body.damage.damage_scale(),
          1.0F / (moved.kind == SolverBody::Kind::pinned ? moved.from : moved.state).inverse_mass,
          inward,
          tangent ? pose.direction_to_body(*tangent) : any_across(inward),
          world.memory()};
}

/// m² that a body shows to a push.
float outline_of(const CrashView& world, const Contact::Side& side) {
  const Vec3 size = world.bodies.find(side.body)->lattice().grid().skin_bounds.size();
  return glm::dot(glm::abs(side.local_push), size.x * size.y * size.z / size);
}

/// Nothing if the body is touched outside its lattice.
std::optional<Vec3> touched_on(const CrashView& world, const Contact::Side& side) {
  const Vec3 point = touched_point(world.physics, side, world.frame.state_of(side.body).pose);
  if (!world.bodies.find(side.body)->damage.decide({point, side.local_push})) return std::nullopt;
  return point;
}

/// An engine that does not sweep finds a contact up to a step late.
void back_off(const CrashView& world, std::array<SolverBody, 2>& bodies, Vec3 push, float overlap) {
  const auto is_free = [&](const SolverBody& body) { return world.crashes.of(body.id).empty(); };
  float closing = 0.0F;
  if (is_free(bodies[0])) closing -= glm::dot(bodies[0].state.linear_velocity, push);
  if (is_free(bodies[1])) closing += glm::dot(bodies[1].state.linear_velocity, push);
  if (overlap <= 0.0F || closing < 1.0F) return;
  const float seconds = std::min(overlap / closing, world.seconds());
  for (SolverBody& body : bodies) {
    if (is_free(body)) move_by(body.state, -WorldPoint(body.state.linear_velocity * seconds));
  }
}

}  // namespace

Crash* CrashSystem::begin(Patch patch, std::array<SolverBody, 2> bodies,
                          std::optional<float> squeeze_speed) {
  std::optional<Vec3> touched = touched_on(world_, patch.own);
  if (!touched) return nullptr;
  std::optional<Vec3> other_touched;
  const WorldBody* other = world_.bodies.find(patch.other.body);
  if (world_.can_fold(other) && world_.log.may_dent(*other, patch.reversed()))
    other_touched = touched_on(world_, patch.other);
  // The columns stand on the smaller face, which they then cover wholly.
  if (other_touched && outline_of(world_, patch.other) < 0.8F * outline_of(world_, patch.own)) {
    patch = patch.reversed();
    std::swap(bodies[0], bodies[1]);
    std::swap(touched, other_touched);
  }

  Memory memory = world_.memory();
  std::pmr::vector<RigidBodyId> alike(memory);
  const RigidBodyState& second = bodies[1].state;
  const float reach = world_.bodies.find(patch.own.body)->diagonal();
  ImpactFace impact =
      other_touched
          ? ImpactFace{*other_touched, second.pose.direction_to_body(fold_direction(patch))}
          : measure_impact_face(world_.physics, patch, second, reach, alike);
  impact.friction = patch.friction;
  const Vec3 push = second.pose.rotation * impact.normal;
  CrushSolver solver(
      folding_of(
          world_, bodies[0], push,
          other_touched ? std::nullopt : std::optional(second.pose.rotation * impact.face.tangent)),
      other_touched ? std::optional(folding_of(world_, bodies[1], -push, std::nullopt))
                    : std::nullopt,
      impact, touched.value_or(Vec3(0.0F)), memory);
  if (squeeze_speed) solver.squeeze_at(*squeeze_speed);
  const float overlap = solver.lay(world_.physics, bodies[0], bodies[1]);
  if (std::ranges::none_of(solver.columns(), [](const Column& each) { return each.cover > 0.0F; }))
    return nullptr;
  back_off(world_, bodies, push, overlap);
  solver.seat(bodies[0], bodies[1]);

  Crash& crash = world_.crashes.add({{&rewinder_.keep(bodies[0]), &rewinder_.keep(bodies[1])},
                                     std::move(alike),
                                     std::move(solver),
                                     std::pmr::vector<FoldingDent>(memory),
                                     patch.closing_speed(),
                                     impact.point});
  const std::array points{touched, other_touched};
  for (std::size_t side = 0; side < crash.solver.side_count(); ++side) {
    const WorldBody& body = *world_.bodies.find(bodies[side].id);
    crash.folds.push_back(
        {world_.log.open(body, OpenDent::Source::fold), Lattice(body.lattice().grid(), memory)});
    crash.folds.back().dent->event = {body.party(bodies[side].state.kind),
                                      world_.log.party_of(bodies[1 - side].id),
                                      world_.time(),
                                      patch.other.point,
                                      side == 0 ? push : -push,
                                      points[side].value_or(Vec3(0.0F))};
  }
  frame_.spend_presses(static_cast<int>(crash.folds.size()));
  return &crash;
}

}  // namespace crumple
