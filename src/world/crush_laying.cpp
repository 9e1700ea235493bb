#include "world/crush_laying.h"

#include "body/inside.h"
#include "contact/probe.h"
#include "crush/anvil.h"

namespace crumple {
namespace {

Folding folding_of(World::State& world, const Mover& mover, Vec3 push,
                   std::optional<Vec3> tangent) {
  const Member& member = *world.find(mover.body);
  const Lattice* dents = &Inside::lattice(member.body);
  for (const Crush* each : world.crushes->of(mover.body)) {
    const Crush& crush = *each;
    for (std::size_t side = 0; side < crush.bed.side_count() && member.is_folding; ++side) {
      const Folding& other = crush.bed.side(side);
      if (crush.bodies[side] == mover.body && other.definition == member.body.definition() &&
          !crush.bed.is_set()) {
        dents = &other.met;
      }
    }
  }
  const Pose& pose = mover.state.pose;
  const Vec3 inward = pose.direction_to_body(push);
  return {member.body.definition(),
          *dents,
          member.body.damage_scale(),
          1.0F / (mover.kind == Mover::Kind::pinned ? mover.from : mover.state).inverse_mass,
          inward,
          tangent ? pose.direction_to_body(*tangent) : any_across(inward),
          world.options.memory};
}

/// The area that a member shows to a push.
float outline_of(World::State& world, const Contact::Side& side) {
  const Vec3 size = Inside::lattice(world.find(side.body)->body).grid().skin_bounds.size();
  return glm::dot(glm::abs(side.local_push), size.x * size.y * size.z / size);
}

/// Nothing if it touches outside its lattice.
std::optional<Vec3> touched_on(World::State& world, const Contact::Side& side) {
  const Pose pose = world.physics.state(side.body).value_or(RigidBodyState{}).pose;
  const Vec3 point = touched_point(world.physics, side, pose);
  if (!world.find(side.body)->body.decide({point, side.local_push})) return std::nullopt;
  return point;
}

/// An engine that does not sweep finds a contact up to a step late.
void back_off(World::State& world, std::array<Mover, 2>& movers, Vec3 push, float overlap) {
  const auto is_free = [&](const Mover& mover) { return world.crushes->of(mover.body).empty(); };
  float closing = 0.0F;
  if (is_free(movers[0])) closing -= glm::dot(movers[0].state.linear_velocity, push);
  if (is_free(movers[1])) closing += glm::dot(movers[1].state.linear_velocity, push);
  if (overlap <= 0.0F || closing < 1.0F) return;
  for (Mover& mover : movers) {
    if (is_free(mover)) move_back(mover.state, std::min(overlap / closing, world.step));
  }
}

}  // namespace

int lay_crush(World::State& world, Rewinder& rewinder, Patch patch, std::array<Mover, 2> movers,
              std::optional<float> squeeze_speed) {
  std::optional<Vec3> touched = touched_on(world, patch.own);
  if (!touched) return 0;
  std::optional<Vec3> other_touched;
  Member* other_member = world.find(patch.other.body);
  if (can_fold(world, other_member) && world.may_dent(*other_member, patch.reversed()))
    other_touched = touched_on(world, patch.other);
  // The columns stand on the smaller face, which they then cover wholly.
  if (other_touched && outline_of(world, patch.other) < 0.8F * outline_of(world, patch.own)) {
    patch = patch.reversed();
    std::swap(movers[0], movers[1]);
    std::swap(touched, other_touched);
  }

  Memory memory = world.options.memory;
  std::pmr::vector<RigidBodyId> alike(memory);
  const RigidBodyState& second = movers[1].state;
  const float reach =
      glm::length(Inside::lattice(world.find(patch.own.body)->body).grid().bounds.size());
  Anvil anvil = other_touched
                    ? Anvil{*other_touched, second.pose.direction_to_body(fold_direction(patch))}
                    : measure_anvil(world.physics, patch, second, reach, alike);
  anvil.friction = patch.friction;
  const Vec3 push = second.pose.rotation * anvil.normal;
  Bed bed(folding_of(world, movers[0], push,
                     other_touched ? std::nullopt
                                   : std::optional(second.pose.rotation * anvil.face.tangent)),
          other_touched ? std::optional(folding_of(world, movers[1], -push, std::nullopt))
                        : std::nullopt,
          anvil, touched.value_or(Vec3(0.0F)), memory);
  if (squeeze_speed) bed.squeeze_at(*squeeze_speed);
  const float overlap = bed.lay(world.physics, movers[0], movers[1]);
  if (std::ranges::none_of(bed.columns(), [](const Column& each) { return each.cover > 0.0F; }))
    return 0;
  back_off(world, movers, push, overlap);
  bed.seat(movers[0], movers[1]);

  for (const Mover& mover : movers) rewinder.keep(mover);
  Crush& crush = world.crushes->add({{patch.own.body, patch.other.body},
                                     std::move(alike),
                                     std::move(bed),
                                     std::pmr::vector<FoldedDent>(memory),
                                     patch.closing_speed()});
  crush.widened_at = anvil.point;
  const std::array points{touched, other_touched};
  for (std::size_t side = 0; side < crush.bed.side_count(); ++side) {
    Member& member = *world.find(crush.bodies[side]);
    member.is_folding = true;
    const RigidBodyId other = crush.bodies[1 - side];
    crush.dents.push_back(
        {{member.party(movers[side].state.kind),
          world.party_of(other, world.physics.state(other).value_or(RigidBodyState{})), world.time,
          patch.other.point, side == 0 ? push : -push, points[side].value_or(Vec3(0.0F))},
         member.body.epoch(),
         std::nullopt,
         Lattice(Inside::lattice(member.body).grid(), memory)});
  }
  return static_cast<int>(crush.dents.size());
}

}  // namespace crumple
